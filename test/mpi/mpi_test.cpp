// Runs under mpiexec with any number of ranks. Each rank makes all the data, and works on its part.
#include <algorithm>
#include <cmath>
#include <cstdint>
#include <numeric>
#include <stdexcept>

#include "bolt/mpi/algorithm.h"
#include "math/vectors.h"

// clang-format off
BOLT_FUNCTOR(Line, struct Line {
  unsigned slope, offset;
  bool operator==(const Line&) const = default;
};);
BOLT_FUNCTOR(Compose, struct Compose {
  Line operator()(Line f, Line g) const { return {g.slope * f.slope, g.slope * f.offset + g.offset}; }
};);
// clang-format on

namespace support {
namespace {

namespace mpi = bolt::mpi;

/// Who holds the items at first.
enum class Spread : std::uint8_t { uneven, first_rank_empty, all_on_first_rank };
constexpr std::array spreads{Spread::uneven, Spread::first_rank_empty, Spread::all_on_first_rank};

class Ranks : public testing::Test {
 protected:
  Ranks() { ctl.setForceRunMode(control::OpenCL); }

  /// The items from `start(rank)` up to `start(rank + 1)`.
  template <class T>
  std::vector<T> part_of(const std::vector<T>& all, const auto& start) const {
    const auto at = [&](int rank) {
      if (rank == 0) return all.begin();
      return rank == world.size() ? all.end() : all.begin() + start(rank);
    };
    return {at(world.rank()), at(world.rank() + 1)};
  }

  template <class T>
  std::vector<T> own(const std::vector<T>& all, Spread spread = Spread::uneven) const {
    return part_of(all, [&](int rank) {
      if (spread == Spread::all_on_first_rank) return std::ssize(all);
      const int before = spread == Spread::first_rank_empty ? rank - 1 : rank;
      return std::ssize(all) * before * before / world.size() / world.size();
    });
  }

  template <class T>
  std::vector<T> equal_share(const std::vector<T>& all) const {
    return part_of(all, [&](int rank) { return std::ssize(all) * rank / world.size(); });
  }

  bool is_last() const { return world.rank() + 1 == world.size(); }

  control ctl;
  const mpi::communicator world{MPI_COMM_WORLD, ctl};
};

TEST_F(Ranks, AReproducibleSumIsExact) {
  std::vector<float> all(1001, 1.0F);
  all.front() = 1e30F;
  all.back() = -1e30F;
  for (const Spread spread : spreads) {
    const std::vector<float> part = own(all, spread);
    EXPECT_EQ(mpi::reproducible_sum(world, part.begin(), part.end()), 999.0F);
  }
}

TEST_F(Ranks, SumsSpanAllRanks) {
  const Doubles a = small_numbers(10'000, 0);
  const Doubles b = small_numbers(10'000, 1);
  const double sum = math::glsum(a);
  const double dot = math::glsc2(a, b);
  const double weighted = math::glsc3(a, b, b);
  for (const Spread spread : spreads) {
    const std::vector list{to_device(own(a, spread)), to_device(own(b, spread))};
    EXPECT_EQ(mpi::glsum(world, list[0]), sum);
    EXPECT_EQ(mpi::glsc2(world, list[0], list[1]), dot);
    EXPECT_EQ(mpi::glsc3(world, list[0], list[1], list[1]), weighted);
    Doubles h(2);
    mpi::glsc3_many(world, h, list[0], list, list[1]);
    EXPECT_EQ(h, (Doubles{math::glsc3(a, a, b), weighted}));
  }
}

TEST_F(Ranks, ReduceCountsInitOnce) {
  for (const Doubles& all : {small_numbers(10'000, 0), Doubles()}) {
    for (const Spread spread : spreads) {
      const auto part = to_device(own(all, spread));
      EXPECT_EQ(mpi::reduce(world, part.begin(), part.end(), 0.5), 0.5 + math::glsum(all));
      EXPECT_EQ(mpi::transform_reduce(world, part.begin(), part.end(), bc::square<double>(), 0.5,
                                      bc::plus<double>()),
                0.5 + math::glsc2(all, all));
    }
  }
}

TEST_F(Ranks, AScanOfFloatsIsCutOnlyAsItIsStored) {
  ctl.setForceRunMode(control::SerialCpu);
  const mpi::communicator on_hosts(MPI_COMM_WORLD, ctl);
  const std::vector<double> all(100, 0.25);
  Ints expected(all.size());
  std::inclusive_scan(all.begin(), all.end(), expected.begin());
  const auto part = own(all);
  Ints sums(part.size());
  mpi::inclusive_scan(on_hosts, part.begin(), part.end(), sums.begin());
  EXPECT_EQ(sums, own(expected));
}

TEST_F(Ranks, ScansKeepTheOrderOfOperands) {
  const auto all = mapped(random_ints(10'000), [](int x) {
    return Line{static_cast<unsigned>(x) | 1U, static_cast<unsigned>(x)};
  });
  std::vector<Line> inclusive(all.size());
  std::vector<Line> exclusive(all.size());
  std::inclusive_scan(all.begin(), all.end(), inclusive.begin(), Compose());
  std::exclusive_scan(all.begin(), all.end(), exclusive.begin(), Line{3, 4}, Compose());
  for (const Spread spread : spreads) {
    auto part = to_device(own(all, spread));
    auto out = part;
    EXPECT_EQ(mpi::inclusive_scan(world, part.begin(), part.end(), out.begin(), Compose()),
              out.end());
    EXPECT_EQ(to_host(out), own(inclusive, spread));
    mpi::exclusive_scan(world, part.begin(), part.end(), part.begin(), Line{3, 4}, Compose());
    EXPECT_EQ(to_host(part), own(exclusive, spread));
  }
}

TEST_F(Ranks, SortByKeyIsStableAndBalanced) {
  for (const Ints& all :
       {random_ints(10'001), sorted_ints(999), Ints(5'000, 7), Ints{2, 1}, Ints()}) {
    const Ints positions = indices(all.size());
    Ints order = positions;
    std::ranges::stable_sort(order, {}, [&](int i) { return all[static_cast<std::size_t>(i)]; });
    const Ints sorted = mapped(order, [&](int i) { return all[static_cast<std::size_t>(i)]; });
    for (const Spread spread : spreads) {
      auto keys = to_device(own(all, spread));
      auto values = to_device(own(positions, spread));
      mpi::sort_by_key(world, keys, values);
      EXPECT_EQ(to_host(keys), equal_share(sorted));
      EXPECT_EQ(to_host(values), equal_share(order));
    }
  }
}

TEST_F(Ranks, SortPutsNansLast) {
  Doubles all = small_numbers(3'000, 0);
  for (std::size_t i = 0; i < all.size(); i += 2) all[i] = NAN;
  auto keys = to_device(own(all));
  mpi::sort(world, keys, bc::greater<double>());

  const auto numbered = [](double key) { return std::isnan(key) ? -100 : key; };
  Doubles expected = mapped(all, numbered);
  std::ranges::sort(expected, std::greater<>());
  EXPECT_EQ(mapped(to_host(keys), numbered), equal_share(expected));
}

TEST_F(Ranks, AnErrorOnOneRankIsRaisedOnAll) {
  const DeviceDoubles a(4, 1.0);
  DeviceDoubles b(is_last() ? 3 : 4, 1.0);
  EXPECT_REFUSAL(mpi::glsc2(world, a, b), "lengths differ");
  EXPECT_REFUSAL(mpi::reduce(world, a.begin() + (is_last() ? 5 : 0), a.end()),
                 "last is before first");
  EXPECT_REFUSAL(mpi::inclusive_scan(world, a.begin(), a.end(), b.begin()), "too short");
  EXPECT_EQ(to_host(b), Doubles(b.size(), 1.0));

  auto keys = to_device(Ints{3, 1, 2});
  bc::device_vector<int> values(is_last() ? 2 : 3);
  EXPECT_REFUSAL(mpi::sort_by_key(world, keys, values), "3 keys and 2 values");
  EXPECT_EQ(keys.size(), 3U);

  if (world.size() > 1) {
    Doubles h(is_last() ? 0 : 1);
    EXPECT_REFUSAL(mpi::glsc3_many(world, h, a, a, a), "j differs");
  }
  const auto fail = [&] {
    if (is_last()) throw std::domain_error("the program's own");
  };
  if (is_last()) {
    EXPECT_THROW(world.together(fail), std::domain_error);
  } else {
    EXPECT_REFUSAL(world.together(fail), std::to_string(world.size() - 1) + ": the program's own");
  }
  EXPECT_EQ(mpi::glsum(world, a), 4 * world.size()) << "the communicator must still work";
}

}  // namespace
}  // namespace support

int main(int argc, char** argv) {
  MPI_Init(&argc, &argv);
  testing::InitGoogleTest(&argc, argv);
  bolt::mpi::choose_device(MPI_COMM_WORLD);
  const int status = RUN_ALL_TESTS();
  MPI_Finalize();
  return status;
}
