// The radix sort of the `nvidia` strategy.
#include <algorithm>
#include <numeric>
#include <utility>

#include "algorithms/drivers.h"
#include "algorithms/radix_plan.h"
#include "algorithms/routes.h"
#include "algorithms/terms.h"

namespace bolt::cl::detail {
namespace {

using views::byte_values;

constexpr std::size_t tile_state_bytes = byte_values * sizeof(cl_uint);

/// Left alone, the compiler takes so many that a compute unit holds too few groups.
std::string register_limit(const Device& device, Shape shape) {
  constexpr Index unit_registers = 65536;
  const Index resident = shape.threads * shape.groups / static_cast<Index>(device.compute_units);
  return "-cl-nv-maxrregcount=" +
         std::to_string(std::min<Index>(unit_registers / resident & -8, 255));
}

class Sweeps {
 public:
  Sweeps(Call& call, Index count, const Term& order, const Term& items, const Term& spare,
         Shape counting, Shape shape)
      : call_(call),
        count_(count),
        order_(order),
        items_(items),
        from_(&items),
        to_(&spare),
        key_bytes_(static_cast<cl_uint>(keys_of(items).type->size)),
        counting_(counting),
        shape_(shape),
        program_(call.program({{"count_bytes", {counting.name(), &order, &keys_of(items)}},
                               {"sum_byte_counts", {}},
                               {"sweep",
                                {shape.name(), std::in_range<cl_uint>(count) ? "uint" : "ulong",
                                 &order, &keys_of(items), &values_of(items)},
                                register_limit(*call.target().device, shape)}})),
        portions_(portions()),
        states_(call.scratch(1 + Spans{portions_.last(0), shape.tile()}.size(), tile_state_bytes)),
        starts_(call.scratch(2 * Index{key_bytes_}, sizeof(DigitCounts))) {}

  void enqueue() {
    count_digits();
    if (count_ < long_radix_sort || !call_.may_wait()) {
      std::vector<unsigned> bytes(key_bytes_);
      std::iota(bytes.begin(), bytes.end(), 0U);
      sort_by(bytes);
    } else {
      sort_by_plan();
    }
    if (from_ != &items_) enqueue_copy(call_, count_, *from_, items_);
  }

 private:
  /// As many tiles as one launch may take: their states count in 29 bits, and should stay small
  /// beside the items.
  Spans portions() const {
    const Index affordable =
        count_ * static_cast<Index>(item_bytes(items_)) / 14 / Index{tile_state_bytes};
    const Index tiles = std::clamp<Index>(affordable, 16, (Index{1} << 29) / shape_.tile() - 1);
    return {count_, tiles * shape_.tile()};
  }

  void count_digits() {
    const Term& keys = keys_of(*from_);
    const Index groups = std::max(counting_.spans(count_).size(),
                                  Spans{count_, views::most_counted_by_a_group}.size());
    call_.zero(starts_, key_bytes_ * sizeof(DigitCounts));
    call_.launch(program_[0], {groups, counting_.threads}, count_, is_aligned(keys), order_, keys,
                 starts_);
  }

  void sort_by_plan() {
    std::vector<DigitCounts> counts(key_bytes_);
    download(call_, starts_, std::as_writable_bytes(std::span(counts)));
    const RadixPlan plan = hopeful_radix_plan(counts);
    const auto settling = shape_for(call_.target(), Tiling::merge, sizes_of(items_));
    if (plan.leaves_short_runs && settling) {
      if (settle(*settling, sort_by(plan.bytes))) return;
      count_digits();
    }
    sort_by(full_radix_plan(counts).bytes);
  }

  /// Uses up the counts. Returns the bits that the items are then sorted by.
  cl_ulong sort_by(std::span<const unsigned> bytes) {
    call_.launch(program_[1], {key_bytes_, byte_values}, starts_);
    cl_ulong sorted_bits = 0;
    for (const unsigned byte : bytes) {
      // Portions take turns to read one set of rows and write the other.
      cl_uint row = byte;
      cl_uint next_row = key_bytes_ + byte;
      for (Index portion = 0; portion < portions_.size(); ++portion, std::swap(row, next_row)) {
        parity_ ^= 1;
        sweep({portions_.first(portion), portions_.last(portion), sorted_bits, byte, parity_, row,
               next_row});
      }
      sorted_bits |= cl_ulong{byte_values - 1} << 8 * byte;
      std::swap(from_, to_);
    }
    return sorted_bits;
  }

  void sweep(const views::Sweep& pass) {
    const Index tiles = Spans{pass.last - pass.first, shape_.tile()}.size();
    // Clearing is needed only where the launch before left no state of the other parity.
    if (tiles > std::exchange(tiles_before_, tiles)) {
      call_.zero(states_, static_cast<std::size_t>(1 + tiles) * tile_state_bytes);
    }
    call_.launch(program_[2], {tiles, shape_.threads}, pass, order_, keys_of(*from_), keys_of(*to_),
                 values_of(*from_), values_of(*to_), states_, starts_);
  }

  /// Sorts the runs of keys that agree in `sorted_bits`. Returns false if one was too long.
  bool settle(Shape shape, cl_ulong sorted_bits) {
    const std::string name = shape.name();
    const Program& program = call_.program(
        {{"settle_tiles", {name, &order_, &items_}}, {"settle_seams", {name, &order_, &items_}}});
    const Index tiles = Spans{count_, shape.tile()}.size();
    cl_mem flag = call_.scratch(1, sizeof(cl_uint));
    call_.launch(program[0], {tiles, shape.threads}, count_, order_, *from_, items_, flag);
    call_.launch(program[1], {tiles - 1, shape.threads}, count_, sorted_bits, order_, items_, flag);
    if (from_ != &items_) std::swap(from_, to_);
    cl_uint unsettled = 0;
    download(call_, flag, std::as_writable_bytes(std::span(&unsettled, 1)));
    return unsettled == 0;
  }

  Call& call_;
  Index count_;
  const Term& order_;
  const Term& items_;
  const Term* from_;
  const Term* to_;
  cl_uint key_bytes_;
  Shape counting_;
  Shape shape_;
  const Program& program_;
  Spans portions_;
  cl_mem states_;
  cl_mem starts_;
  Index tiles_before_ = 0;
  cl_uint parity_ = 0;
};

}  // namespace

bool enqueue_radix_sweeps(Call& call, Index count, const Term& order, const Term& items,
                          const Term& spare) {
  if (const auto lone = lone_tile_for(call.target(), count, items)) {
    call.launch(call.program({{"sort_lone_tile", {lone->name(), &order, &items}}})[0],
                {1, lone->threads}, static_cast<cl_int>(count), order, items);
    return true;
  }
  const std::size_t key_bytes = keys_of(items).type->size;
  const std::size_t widest = widest_array_item(items);
  const Tiling long_tiling =
      is_nothing(values_of(items)) ? Tiling::radix_sweep_keys : Tiling::radix_sweep_pairs;
  const Tiling tiling = count < long_radix_sort ? Tiling::radix_sweep_short : long_tiling;
  const auto counting = shape_for(call.target(), Tiling::radix_count, {key_bytes, key_bytes});
  const auto shape = shape_for(call.target(), tiling, {widest, widest});
  if (!counting || !shape) return false;
  Sweeps(call, count, order, items, spare, *counting, *shape).enqueue();
  return true;
}

}  // namespace bolt::cl::detail
