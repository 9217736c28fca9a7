#include "info/tune.h"

#include <algorithm>
#include <bit>
#include <chrono>
#include <future>
#include <iomanip>
#include <iostream>
#include <limits>
#include <map>
#include <utility>

#include "info/check.h"
#include "launchers/tuned_shapes.h"

namespace bolt::cl::info {
namespace {

using namespace detail;
using namespace std::chrono_literals;
using Seconds = std::chrono::duration<double>;

/// A shape must gain this much to replace another, so that noise moves nothing.
constexpr double least_gain = 1.01;
constexpr Seconds never(std::numeric_limits<double>::infinity());

/// The values that the search tries for one row of the table, each in rising order.
struct Ladders {
  std::size_t row = 0;
  TileShape usual;
  std::vector<Index> threads;
  std::vector<Index> bytes;
  std::vector<Index> groups;

  TileShape poorest() const { return {threads.front(), bytes.front(), groups.front()}; }
};

/// Drops the steps that give the same tile as Bolt's own shape or an earlier step. No time can tell
/// them apart, and yet they would change the tiles of larger items.
void drop_repeats(const Target& target, const TunedRow& tuned, const Ladders& ladders,
                  std::vector<Index>& steps, Index TileShape::* member) {
  const auto tile_with = [&](Index step) {
    TileShapes shapes{{ladders.row, ladders.usual}};
    shapes[ladders.row].*member = step;
    Target trying = target;
    trying.tile_shapes = &shapes;
    return policy_or_single(trying, tuned.tiling, tuned.items).name();
  };
  const Index own = ladders.usual.*member;
  std::map<std::string, Index> distinct{{tile_with(own), own}};
  for (const Index step : steps) distinct.emplace(tile_with(step), step);
  steps.clear();
  for (const auto& [tile, step] : distinct) steps.push_back(step);
  std::ranges::sort(steps);
}

Ladders ladders_for(const Target& target, const TunedRow& tuned) {
  const std::vector<TableRow> rows = table_rows(*target.device);
  const auto row = std::ranges::find_if(rows, [&](const TableRow& each) {
    return each.tiling == tuned.tiling && std::cmp_less_equal(tuned.items.held, each.largest_item);
  });
  if (row == rows.end()) throw std::logic_error("a workload names a row that the table lacks");
  const auto [threads, bytes, groups] = row->measured;
  const auto ladder = [&](Index own, Index least, std::initializer_list<Index> eighths) {
    std::vector<Index> values;
    for (const Index each : eighths) {
      if (each <= 8 || tuned.may_grow) values.push_back(std::max(own * each / 8, least));
    }
    values.erase(std::unique(values.begin(), values.end()), values.end());
    return values;
  };
  // The kernels of rows with one group for each compute unit do not loop over tiles.
  Ladders ladders{static_cast<std::size_t>(row - rows.begin()), row->usual,
                  ladder(threads, row->least_threads, {2, 4, 8, 16}),
                  ladder(bytes, 1, {2, 3, 4, 6, 7, 8, 12, 16}),
                  groups > 1 ? ladder(groups, 1, {1, 2, 4, 6, 8, 12, 16}) : std::vector<Index>{1}};
  drop_repeats(target, tuned, ladders, ladders.threads, &TileShape::threads);
  drop_repeats(target, tuned, ladders, ladders.bytes, &TileShape::bytes);
  return ladders;
}

/// Long enough that launches count for little, with room for a few arrays and their scratch.
Index timed_count(const Target& target) {
  const std::size_t enough = target.device->type & CL_DEVICE_TYPE_CPU ? 1U << 20 : 1U << 26;
  return static_cast<Index>(std::bit_floor(
      std::min({enough, target.memory.bytes / 128, target.memory.max_allocation_bytes / 16})));
}

void use_shapes(control& ctl, TileShapes shapes) {
  Overrides overrides;
  overrides.tile_shapes = std::move(shapes);
  set_overrides(ctl, overrides);
}

/// Climbs along one ladder at a time. It works on the data of a trial that is in progress.
class Search {
 public:
  Search(control& ctl, const Workload& workload, const Trial::Call& call,
         const Trial::Call& restore)
      : ctl_(ctl), workload_(workload), call_(call), restore_(restore) {}

  /// The least of several runs, or `never` if the kernels do not build or run.
  Seconds time(const TileShapes& shapes) const try {
    use_shapes(ctl_, shapes);
    const auto time_once = [&]() -> Seconds {
      restore_();
      const auto start = std::chrono::steady_clock::now();
      call_();
      return std::chrono::steady_clock::now() - start;
    };
    // The first may build. A fast device then needs time to raise its clock, and a slow one few
    // runs.
    Seconds least = time_once();
    Seconds total(0);
    for (int runs = 0; runs < 3 || total < (runs < 12 ? 500ms : 20ms); ++runs) {
      const Seconds taken = time_once();
      least = std::min(least, taken);
      total += taken;
    }
    return least;
  } catch (const ::cl::Error&) {
    return never;
  }

  void improve(TileShapes& shapes, const Ladders& ladders) {
    const TileShape& best = shapes[ladders.row];
    const auto along = [&](const std::vector<Index>& values, Index TileShape::* member) {
      std::vector<TileShape> line(values.size(), best);
      for (std::size_t i = 0; i < values.size(); ++i) line[i].*member = values[i];
      take_fastest(shapes, ladders.row, line);
    };
    times_.clear();
    // Each round that changes the shape gains, so there are few.
    for (TileShape before{}; before != best;) {
      before = best;
      along(ladders.groups, &TileShape::groups_per_unit);
      along(ladders.bytes, &TileShape::bytes);
      along(ladders.threads, &TileShape::threads);
      if (before == best) take_fastest(shapes, ladders.row, diagonals(best, ladders));
    }
  }

 private:
  /// Fewer work-items may pay only with more items each, or with more groups, and the reverse.
  static std::vector<TileShape> diagonals(const TileShape& shape, const Ladders& ladders) {
    const auto nearest = [](const std::vector<Index>& values, Index wanted) {
      return std::ranges::min(values, {}, [&](Index each) { return std::abs(each - wanted); });
    };
    std::vector<TileShape> near;
    for (const Index wanted : {shape.threads / 2, shape.threads * 2}) {
      const Index threads = nearest(ladders.threads, wanted);
      near.push_back({threads, nearest(ladders.bytes, shape.bytes * shape.threads / threads),
                      shape.groups_per_unit});
      near.push_back({threads, shape.bytes,
                      nearest(ladders.groups, shape.groups_per_unit * shape.threads / threads)});
    }
    return near;
  }

  void take_fastest(TileShapes& shapes, std::size_t row, std::vector<TileShape> candidates) {
    TileShape& best = shapes[row];
    candidates.push_back(best);
    std::vector<TileShapes> untimed;
    for (const TileShape& each : candidates) {
      if (times_.emplace(each, never).second) untimed.emplace_back(shapes)[row] = each;
    }
    build_side_by_side(untimed);
    for (const TileShapes& each : untimed) times_[each.at(row)] = time(each);
    const TileShape fastest =
        std::ranges::min(candidates, {}, [&](const TileShape& each) { return times_[each]; });
    if (times_[fastest] * least_gain < times_[best]) best = fastest;
  }

  /// Builds take far longer than runs. Each of these calls has a little data of its own.
  void build_side_by_side(const std::vector<TileShapes>& tables) const {
    std::vector<std::future<void>> builds;
    builds.reserve(tables.size());
    for (const TileShapes& shapes : tables) {
      // A failure shows again when the shape is timed.
      builds.push_back(std::async(std::launch::async, [&] {
        control own(ctl_);
        use_shapes(own, shapes);
        Trial trial(own, long_count_of(target_of(own), workload_), 0,
                    [](const Trial::Call& call, const Trial::Call& /*restore*/) { call(); });
        workload_.run(trial);
      }));
    }
  }

  control& ctl_;
  const Workload& workload_;
  const Trial::Call& call_;
  const Trial::Call& restore_;
  /// For the row that is being improved.
  std::map<TileShape, Seconds> times_;
};

std::ostream& operator<<(std::ostream& out, Seconds time) {
  return out << std::right << std::setw(10) << std::fixed << std::setprecision(3)
             << time.count() * 1000;
}

void tune_rows(control& ctl, const Workload& workload, Start start, TileShapes& shapes) {
  std::cout << std::left << std::setw(26) << workload.name << std::flush;
  const Target target = target_of(ctl);
  std::vector<Ladders> rows;
  TileShapes usual = shapes;
  for (const TunedRow& tuned : workload.rows) {
    const Ladders& ladders = rows.emplace_back(ladders_for(target, tuned));
    usual[ladders.row] = ladders.usual;
    shapes[ladders.row] = start == Start::poor ? ladders.poorest() : ladders.usual;
  }
  const auto search_on = [&](const Trial::Call& call, const Trial::Call& restore) {
    Search search(ctl, workload, call, restore);
    std::cout << search.time(shapes) << std::flush;
    for (const Ladders& ladders : rows) search.improve(shapes, ladders);
    // The best row may have depended on another, which has changed since.
    if (rows.size() > 1) search.improve(shapes, rows.front());

    const Seconds of_usual = search.time(usual);
    Seconds of_best = search.time(shapes);
    if (start == Start::usual && of_best * least_gain >= of_usual) {
      shapes = usual;
      of_best = of_usual;
    }
    std::cout << of_best << of_usual << std::setw(8) << std::setprecision(2) << of_best / of_usual;
  };
  Trial trial(ctl, timed_count(target), 0, search_on);
  workload.run(trial);
  for (const Ladders& ladders : rows) {
    const TileShape shape = shapes[ladders.row];
    std::cout << "  " << shape.threads << '/' << shape.bytes << '/' << shape.groups_per_unit;
    if (shape == ladders.usual) shapes.erase(ladders.row);
  }
  std::cout << '\n';
}

}  // namespace

bool tune(std::span<const std::string> names, Start start) {
  const std::vector<const Workload*> chosen = workloads_named(names);
  control ctl = announce_device();
  const Target target = target_of(ctl);
  if (target.strategy == Strategy::cpu) {
    std::cout << "This strategy has no tiles, so there is nothing to tune.\n";
    return true;
  }
  TileShapes shapes = tuned_shapes(target);
  // A cache that is of no use should show now, and not after the search.
  store_tuned_shapes(target, shapes);

  std::cout << "Milliseconds for " << timed_count(target)
            << " items. A shape is work-items/bytes for each/groups for each compute unit.\n\n"
            << "Call                           Start      Best    Bolt's   Ratio  Shapes\n";
  for (const Workload* workload : chosen) {
    if (!workload->rows.empty()) tune_rows(ctl, *workload, start, shapes);
  }
  std::cout << '\n';
  use_shapes(ctl, shapes);
  if (!all_agree(ctl, chosen)) {
    std::cout << "The shapes were not kept.\n";
    return false;
  }
  store_tuned_shapes(target, shapes);
  std::cout << "The cache now has " << shapes.size() << " shapes that replace Bolt's own.\n";
  return true;
}

}  // namespace bolt::cl::info
