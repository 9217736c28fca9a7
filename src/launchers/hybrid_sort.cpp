// The hybrid radix sort: splits from the top down, then batches finished in local memory.
#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <string>
#include <utility>

#include "execution/routes.h"
#include "kernels/grid/radix_plans.h"
#include "launchers/launchers.h"
#include "launchers/radix_guess.h"

namespace bolt::cl::detail {
namespace {

using accessors::BucketVerdict;
using accessors::RadixCensus;

/// Scratch that the levels share, and that grows if a later one needs more.
class Reused {
 public:
  cl_mem with_room(Call& call, Index count, std::size_t item_bytes) {
    if (count > room_) {
      room_ = count;
      buffer_ = call.scratch(count, item_bytes);
    }
    return buffer_;
  }

 private:
  cl_mem buffer_ = nullptr;
  Index room_ = 0;
};

/// The members of the kernels' `Level`, after its order.
struct LevelArguments {
  accessors::RadixLevel plan;
  cl_mem buckets;
  cl_mem lows;
  cl_mem curve;
  cl_mem bucket_of_span;
  cl_mem tiles;
  cl_mem counts;
  cl_mem starts;

  auto members() const {
    return std::tie(plan, buckets, lows, curve, bucket_of_span, tiles, counts, starts);
  }
};

struct HybridPolicies {
  TilePolicy sample;
  TilePolicy split;
  TilePolicy finish;
};

enum class Outcome : std::uint8_t {
  sorted,
  /// Nothing is done in either of these cases.
  does_not_fit,
  must_keep_order
};

class HybridSort {
 public:
  HybridSort(Call& call, Index count, const Term& order, const Term& items, const Term& spare,
             const HybridPolicies& policies, bool may_keep_order)
      : call_(call),
        count_(count),
        order_(order),
        items_(items),
        spare_(spare),
        policies_(policies),
        may_keep_order_(may_keep_order) {}

  Outcome enqueue(TileFitter& fitter) {
    const std::string finish = policies_.finish.name();
    const Term& keys = keys_of(items_);
    const Term& values = values_of(items_);
    // Once keys have moved it is too late for smaller tiles, so all kernels are built first.
    const std::string bins = std::to_string(bins_);
    const std::string_view position = position_bytes_ == sizeof(cl_uint) ? "uint" : "ulong";
    const std::string split = policies_.split.name();
    const std::string by_bins = TilePolicy{bins_, 1, policies_.split.tile() / bins_}.name();
    const std::string by_one_bin = TilePolicy{bins_, 1, 1}.name();
    // A kernel that this sort cannot need has a stand-in.
    const KernelName scan_name{"radix_scan", {by_one_bin, &order_, bins, position}};
    const KernelName refill_name{"radix_refill", {split, &order_, bins, position, &keys}};
    const KernelName downsweep_name{"radix_downsweep", {split, &order_, bins, position, &keys}};
    const KernelName stable_name{"radix_downsweep_stably",
                                 {by_bins, &order_, bins, position, &keys, &values}};
    const KernelName guess_name{"radix_guess", {by_one_bin, &order_, bins, position, &keys}};
    const KernelName by_guess_name{"radix_downsweep_by_guess", {split, &order_, bins, &keys}};
    program_ =
        fitter.program(std::ranges::max({policies_.sample, policies_.split, policies_.finish}, {},
                                        &TilePolicy::threads),
                       {{"radix_sample", {policies_.sample.name(), &order_, bins, position, &keys}},
                        {"radix_upsweep", {by_bins, &order_, bins, position, &keys}},
                        scan_name,
                        has_values_ ? scan_name : refill_name,
                        may_keep_order_ ? stable_name : scan_name,
                        has_values_ ? scan_name : downsweep_name,
                        {"radix_finish", {finish, &order_, &keys, &values}},
                        {"radix_finish_by_passes", {finish, &order_, &keys, &values}},
                        may_guess_ ? guess_name : scan_name,
                        may_guess_ ? by_guess_name : scan_name});
    if (program_ == nullptr) return Outcome::does_not_fit;
    census_ = call_.scratch(1, sizeof(RadixCensus));
    if (call_.may_wait()) return from_the_top();
    digit_by_digit();
    return Outcome::sorted;
  }

 private:
  enum Step : std::uint8_t {
    sample,
    upsweep,
    scan,
    refill,
    downsweep_stably,
    downsweep,
    finish,
    finish_by_passes,
    guess,
    downsweep_by_guess
  };

  template <class... Arguments>
  void launch(Step step, Grid grid, const Arguments&... arguments) {
    if (grid.groups > 0) call_.launch((*program_)[step], grid, order_, arguments...);
  }

  const Term& source_of(int level) const { return level % 2 == 0 ? items_ : spare_; }

  RadixCensus whole_range() const {
    RadixCensus work{};
    work.buckets = 1;
    work.spans = static_cast<cl_uint>(limits_.spans(count_).size());
    work.tiles = static_cast<cl_uint>(limits_.spans(count_).count);
    return work;
  }

  RadixCensus read_census() { return download_one<RadixCensus>(call_, census_); }

  Outcome from_the_top() {
    // Any two batches in a row, with no large bin between them, are more than one could hold.
    const Index most_batches = 4 * (count_ / limits_.batch + 1) + bins_;
    batches_ = call_.scratch(most_batches, sizeof(accessors::Batch));
    crowded_ = call_.scratch(most_batches, sizeof(accessors::Stretch));
    RadixCensus work = whole_range();
    for (int number = 0; work.buckets > 0; ++number) {
      const bool guesses = std::exchange(may_guess_, false);
      // A short level is quicker to run blindly, with some idle groups, than to ask about.
      const bool asks =
          std::cmp_greater(work.tiles, policies_.split.groups) || (number == 0 && spare_has_slack_);
      const LevelArguments level = count_bins(
          work, {limits_, number, -1, number % 2 == 0, asks && !has_values_, false}, guesses);
      if (asks) {
        RadixCensus found = read_census();
        const bool has_guessed = found.has(BucketVerdict::guessed);
        if (has_guessed) found = split_by_guess(level, work.tiles);
        if (found.has_twins != 0 && !may_keep_order_) return Outcome::must_keep_order;
        if (found.has(BucketVerdict::abandoned)) {
          --number;
          continue;
        }
        if (found.has(BucketVerdict::refill))
          launch(refill, {work.tiles, policies_.split.threads}, level, keys_of(items_));
        if (found.has(BucketVerdict::split) && !has_guessed)
          split(level, work.tiles, found.has_twins != 0);
        work = found.batches > 0 ? finish_batches(number, found.batches) : found;
      } else {
        split(level, work.tiles, may_keep_order_);
        work = finish_batches(
            number,
            std::min(4 * (work.tiles * Index{limits_.tile} / limits_.batch + 1) + work.buckets,
                     most_batches));
      }
    }
    return Outcome::sorted;
  }

  RadixCensus split_by_guess(LevelArguments level, Index tiles) {
    launch(downsweep_by_guess, {tiles, policies_.split.threads}, level, guess_for(count_), items_,
           spare_, census_);
    level.plan.follows_guess = true;
    level.plan.may_refill = false;
    launch(scan, {1, bins_}, level, census_, next_buckets_, batches_);
    return read_census();
  }

  /// Stable passes from the lowest digit up need no word from the device.
  void digit_by_digit() {
    const int digit_bits = std::countr_zero(static_cast<unsigned>(bins_));
    const RadixCensus work = whole_range();
    int number = 0;
    for (; std::cmp_less(number * digit_bits, 8 * key_bytes_); ++number) {
      split(count_bins(work, {limits_, number, number * digit_bits, number % 2 == 0, false, false}),
            work.tiles, true);
    }
    if (number % 2 != 0) copy_back(spare_, items_);
  }

  /// By a command, which leaves no kernel to build after keys have moved.
  void copy_back(const Term& from, const Term& to) {
    if (to.form == "Computed") return;
    for (std::size_t i = 0; i < to.parts.size(); ++i) copy_back(from.parts[i], to.parts[i]);
    if (to.kind != Term::Kind::range) return;
    const auto bytes = [&](Index items) { return static_cast<std::size_t>(items) * to.type->size; };
    call_.copy({from.range.buffer, bytes(from.range.first), to.range.buffer, bytes(to.range.first),
                bytes(count_)});
  }

  LevelArguments count_bins(const RadixCensus& work, const accessors::RadixLevel& plan,
                            bool guesses = false) {
    const auto buckets = [&](int level, Index count) {
      return buckets_.at(static_cast<std::size_t>(level % 2))
          .with_room(call_, count, sizeof(accessors::Bucket));
    };
    // The next level's buckets then find room too, unless the keys are uneven.
    const Index batches = count_ / limits_.batch;
    const auto likely_buckets = static_cast<Index>(1.2 * std::sqrt(static_cast<double>(batches)));
    const Index slack =
        plan.number == 0 && batches >= bins_ ? std::clamp(likely_buckets, bins_ / 4, bins_) : 0;
    const Index tiles = work.tiles + slack;
    const Index spans = slack > 0 ? tiles / limits_.shortest_span + slack : work.spans;
    const LevelArguments level{plan,
                               buckets(plan.number, work.buckets),
                               lows_.with_room(call_, (work.buckets + slack) * bins_, key_bytes_),
                               curve_.with_room(call_, 2 * bins_, sizeof(cl_uint)),
                               bucket_of_span_.with_room(call_, spans, sizeof(cl_uint)),
                               tiles_.with_room(call_, tiles, sizeof(accessors::BucketTile)),
                               counts_.with_room(call_, tiles * bins_, sizeof(cl_uint)),
                               starts_.with_room(call_, spans * bins_, position_bytes_)};
    next_buckets_ = buckets(plan.number + 1, std::min(work.buckets * bins_, batches + bins_));

    const Term& keys = keys_of(source_of(plan.number));
    const Index whole_count = plan.number == 0 || plan.digit_shift >= 0 ? count_ : 0;
    launch(sample, {work.buckets, policies_.sample.threads}, level, whole_count, keys, census_);
    if (guesses) {
      const accessors::RadixGuess estimate = guess_for(count_);
      launch(guess, {estimate.sample_size / bins_ / accessors::RadixGuess::keys_each, bins_}, level,
             estimate, call_.grid_state(2 * bins_ + 1, 0), keys, census_);
    }
    launch(upsweep, {work.spans, bins_}, level, keys, census_);
    launch(scan, {work.buckets, bins_}, level, census_, next_buckets_, batches_);
    return level;
  }

  void split(const LevelArguments& level, Index tiles, bool keeps_order) {
    const Term& from = source_of(level.plan.number);
    const Term& to = source_of(level.plan.number + 1);
    const Grid grid{tiles, policies_.split.threads};
    if (!keeps_order && !has_values_)
      return launch(downsweep, grid, level, keys_of(from), keys_of(to));
    launch(downsweep_stably, {tiles, bins_}, level, keys_of(from), keys_of(to), values_of(from),
           values_of(to));
  }

  RadixCensus finish_batches(int level, Index groups) {
    const Term& from = source_of(level + 1);
    const auto run = [&](Step step, Index count, const auto&... arguments) {
      launch(step, {count, policies_.finish.threads}, arguments..., crowded_, keys_of(from),
             keys_of(items_), values_of(from), values_of(items_));
    };
    run(finish, groups, census_, batches_);
    const RadixCensus found = read_census();
    run(finish_by_passes, found.crowded);
    return found;
  }

  accessors::RadixLimits limits() const {
    const Index most_spans = policies_.split.groups;
    const Index shortest_span =
        std::clamp<Index>(count_ / policies_.split.tile() / most_spans / 4, 1, 8);
    return {static_cast<cl_int>(policies_.split.tile()),
            static_cast<cl_int>(policies_.finish.tile()), static_cast<cl_int>(most_spans),
            static_cast<cl_int>(shortest_span)};
  }

  Call& call_;
  Index count_;
  const Term& order_;
  const Term& items_;
  const Term& spare_;
  HybridPolicies policies_;
  bool may_keep_order_;
  bool has_values_ = !is_nothing(values_of(items_));
  std::size_t key_bytes_ = keys_of(items_).type->size;
  std::size_t position_bytes_ = std::in_range<cl_uint>(count_) ? sizeof(cl_uint) : sizeof(cl_ulong);
  Index bins_ = std::min<Index>({256, policies_.split.threads, policies_.sample.threads});
  accessors::RadixLimits limits_ = limits();
  bool spare_has_slack_ = spare_.range.use.count > count_;
  bool may_guess_ = spare_has_slack_ && !may_keep_order_;

  const Program* program_ = nullptr;
  cl_mem census_ = nullptr;
  cl_mem next_buckets_ = nullptr;
  cl_mem batches_ = nullptr;
  cl_mem crowded_ = nullptr;
  std::array<Reused, 2> buckets_;
  Reused lows_;
  Reused curve_;
  Reused bucket_of_span_;
  Reused tiles_;
  Reused counts_;
  Reused starts_;
};

}  // namespace

bool enqueue_hybrid_sort(Call& call, Index count, RadixKey key, const Term& order,
                         const Term& items, const Term& spare) {
  const bool has_values = !is_nothing(values_of(items));
  // Narrow keys are ranked as words.
  const std::size_t rank_bytes = std::max(keys_of(items).type->size, sizeof(cl_uint));
  const std::size_t finished = std::max(item_bytes(values_of(items)), rank_bytes);
  // A long range of floats is first taken to have no twins.
  bool may_keep_order =
      has_values || !call.may_wait() ||
      (key.kind == RadixKey::Kind::floating_point && spare.range.use.count <= count);
  const Term& keys = keys_of(items);
  const Term& values = values_of(items);
  const auto pick_lone = [&](const Target& target) {
    return lone_tile_policy(target, {finished, finished}, count);
  };
  if (const auto lone = TileFitter(call).fit(
          pick_lone, {{"radix_single_tile", {tried_policy, &order, &keys, &values}}})) {
    call.launch(lone->program[0], {1, lone->policy.threads}, order, static_cast<cl_int>(count),
                keys, keys, values, values);
    return true;
  }
  const std::size_t callers_scratch = call.scratch_count();
  for (TileFitter fitter(call);;) {
    const Target& target = fitter.target();
    const auto sample = policy_for(target, Tiling::radix_sample, {rank_bytes, rank_bytes});
    // The ranks of doubles take too many registers for the larger groups.
    const bool are_doubles =
        key.kind == RadixKey::Kind::floating_point && key.bytes == sizeof(double);
    const auto split = policy_for(
        target, may_keep_order || are_doubles ? Tiling::radix_split_stably : Tiling::radix_split,
        {finished, finished});
    const auto finish =
        policy_for(target, has_values ? Tiling::radix_finish_pairs : Tiling::radix_finish_keys,
                   {finished, finished});
    if (!sample || !split || !finish) return false;
    HybridSort sort(call, count, order, items, spare, {*sample, *split, *finish}, may_keep_order);
    const Outcome outcome = sort.enqueue(fitter);
    const bool rehearses_twins =
        call.is_rehearsal() && !may_keep_order && key.kind == RadixKey::Kind::floating_point;
    if (outcome == Outcome::sorted && !rehearses_twins) return true;
    if (outcome == Outcome::does_not_fit) continue;
    may_keep_order = true;
    call.return_scratch(callers_scratch);
  }
}

}  // namespace bolt::cl::detail
