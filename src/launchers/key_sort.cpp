// The radix sort of items whose comparator has a key. The key's parts are packed into numbers of up
// to 64 bits. If one is not enough, there is a stable sort by each, the least significant first.
#include <algorithm>
#include <array>
#include <bit>
#include <string>
#include <utility>
#include <vector>

#include "bolt/cl/detail/container/viewed_memory.h"
#include "execution/footprint.h"
#include "execution/routes.h"
#include "kernels/thread/key_packing.h"
#include "launchers/launchers.h"

namespace bolt::cl::detail {
namespace {

using accessors::KeyPacking;
using frontend::SortKey;

/// With its value. Larger ones leave too few items in a tile.
constexpr std::size_t largest_carried_item = 24;
/// From here on, merging takes longer than sorts by three numbers.
constexpr Index long_key_sort = Index{1} << 24;

/// Where a part's ranks lie.
struct RankBounds {
  std::uint64_t low;
  std::uint64_t high;

  int bits() const { return static_cast<int>(std::bit_width(high - low)); }
};

/// Some neighbouring parts of the key, as one number.
struct PackedNumber {
  KeyPacking packing{};
  int bits = 0;
};

std::uint64_t last_rank(const SortKey::Part& part) {
  return ~std::uint64_t{0} >> (64 - 8 * part.bytes);
}

/// The least significant first. A part that is the same in all items is left out.
std::vector<PackedNumber> pack(const std::vector<RankBounds>& bounds) {
  std::vector<PackedNumber> numbers;
  for (std::size_t part = bounds.size(); part-- > 0;) {
    const int bits = bounds[part].bits();
    if (bits == 0) continue;
    if (numbers.empty() || numbers.back().bits + bits > 64) numbers.emplace_back();
    auto& [packing, used] = numbers.back();
    packing.widths[part] = static_cast<std::uint8_t>(bits);
    packing.shifts[part] = static_cast<std::uint8_t>(used);
    packing.bias += bounds[part].low << used;
    used += bits;
  }
  return numbers;
}

RadixKey::Kind kind_of(const SortKey::Part& part) {
  using enum RadixKey::Kind;
  if (part.is_floating) return floating_point;
  return part.is_signed ? signed_integer : unsigned_integer;
}

std::string name_of(const SortKey& key) {
  constexpr std::array kinds{"uint", "int", "float"};
  std::string name;
  for (const SortKey::Part& part : key.whole_item ? std::vector{*key.whole_item} : key.parts) {
    name += name.empty() ? "" : ", ";
    name += kinds.at(static_cast<std::size_t>(kind_of(part)));
    name += std::to_string(8 * part.bytes) + (part.descends ? " descending" : "");
  }
  return name;
}

const DeviceType& unsigned_type(std::size_t bytes) {
  if (bytes <= 2) return bytes == 1 ? device_type<cl_uchar>() : device_type<cl_ushort>();
  return bytes <= 4 ? device_type<cl_uint>() : device_type<cl_ulong>();
}

Term typed_accessor(std::string_view form, const DeviceType& type,
                    std::initializer_list<TermRef> parts) {
  Term term = device_accessor_term(form, parts);
  term.type = &type;
  return term;
}

Term keyed(const Term& keys, const Term& values) {
  return device_accessor_term("Keyed", {keys, values});
}

class KeySort {
 public:
  KeySort(Call& call, Index count, const Term& keys, const Term& values, const Term& less,
          const SortKey& key)
      : call_(call), count_(count), keys_(keys), values_(values), less_(less), key_(key) {}

  bool enqueue() {
    if (key_.parts.empty()) return leave("the comparator has no key that Bolt can prove");
    if (key_.parts.size() > accessors::most_key_parts) return leave("the key has too many parts");
    if (key_.excludes_nans && !call_.may_wait())
      return leave("a call that does not wait cannot look for NaNs");

    const std::vector<RankBounds> bounds = find_rank_bounds();
    for (std::size_t i = 0; i < bounds.size() && key_.excludes_nans; ++i) {
      if (key_.parts[i].is_floating && bounds[i].high == last_rank(key_.parts[i]))
        return leave("a key is a NaN");
    }
    const std::vector<PackedNumber> numbers = pack(bounds);
    if (std::ssize(numbers) > most_numbers()) return leave("the key is too wide");

    if (is_reported()) note("radix sort", "the comparator's key is (" + name_of(key_) + ")");
    if (numbers.empty()) return true;
    if (key_.whole_item && keys_.kind == Term::Kind::range) {
      sort_as_numbers(*key_.whole_item);
    } else if (can_pack_items()) {
      pack_items(numbers[0], bounds);
    } else if (can_carry_items()) {
      carry_items(numbers);
    } else {
      sort_positions(numbers);
    }
    return !call_.is_rehearsal() || !may_leave_other_items();
  }

 private:
  bool is_reported() const { return reports_choices(call_.request().ctl.getDebugMode()); }

  bool may_leave_other_items() const {
    return key_.excludes_nans || std::ssize(pack(widest_bounds())) > most_numbers();
  }

  void note(std::string_view method, std::string_view reason) const {
    if (call_.is_rehearsal()) return;
    note_choice(activity_kind::method, method, static_cast<std::size_t>(count_), reason,
                call_.request().ctl.getDebugMode());
  }

  bool leave(std::string_view reason) const {
    note("merge sort", reason);
    return false;
  }

  /// Without waiting, each number takes a pass for each of its bytes.
  Index most_numbers() const {
    if (!call_.may_wait()) return 1;
    return count_ < long_key_sort ? 2 : 3;
  }

  /// Reading the items once more pays: parts seldom use all their bits, and gaps between them would
  /// crowd the bins.
  std::vector<RankBounds> find_rank_bounds() const {
    const std::size_t parts = key_.parts.size();
    if (call_.may_wait() && (parts > 1 || key_.excludes_nans)) {
      if (parts <= 2) return parts == 1 ? measure<1>() : measure<2>();
      return parts <= 4 ? measure<4>() : measure<accessors::most_key_parts>();
    }
    return widest_bounds();
  }

  std::vector<RankBounds> widest_bounds() const {
    std::vector<RankBounds> bounds;
    bounds.reserve(key_.parts.size());
    for (const SortKey::Part& part : key_.parts) bounds.push_back({0, last_rank(part)});
    return bounds;
  }

  template <int Parts>
  std::vector<RankBounds> measure() const {
    using Words = accessors::Words<cl_ulong, 2 * Parts>;
    const DeviceType& type = device_type<Words>();
    const Term result = scratch_term(call_, type, 1);
    enqueue_reduce(call_, count_,
                   accessor_term<accessors::Transformed>(
                       &type, typed_accessor("KeyBounds", type, {less_}), keys_),
                   typed_accessor("GreatestWords", type, {}), nothing_term(), result);
    const auto greatest = download_one<Words>(call_, result.range.buffer);
    std::vector<RankBounds> bounds;
    bounds.reserve(key_.parts.size());
    for (std::size_t i = 0; i < key_.parts.size(); ++i)
      bounds.push_back({~greatest.words[2 * i + 1], greatest.words[2 * i]});
    return bounds;
  }

  void sort_as_numbers(const SortKey::Part& number) const {
    enqueue_sort(call_, count_, keys_, values_,
                 {less_, RadixKey{number.bytes, kind_of(number), number.descends},
                  &unsigned_type(number.bytes)});
  }

  /// It depends only on the types, so that other items need no other program.
  const DeviceType& number_type() const {
    std::size_t bytes = 0;
    for (const SortKey::Part& part : key_.parts) bytes += part.bytes;
    return unsigned_type(std::max(bytes, sizeof(cl_uint)));
  }

  Term packed_key(const PackedNumber& number) const {
    return typed_accessor("PackedKey", number_type(), {less_, describe(number.packing)});
  }

  void sort_by(const PackedNumber& number, const Term& items, const Term& spare) const {
    enqueue_radix_sort(call_, count_, {number_type().size, RadixKey::Kind::unsigned_integer, false},
                       items, spare, number.bits);
  }

  Term items_of(const Term& keys, const Term& values) const {
    return is_nothing(values_) ? keys : keyed(keys, values);
  }

  bool can_pack_items() const {
    return key_.fills_item && key_.parts.size() > 1 && keys_.type->size <= sizeof(cl_ulong) &&
           is_nothing(values_) && is_columns(keys_);
  }

  /// Items with equal keys are then the same, so the quicker kernels for keys alone will do.
  void pack_items(PackedNumber number, const std::vector<RankBounds>& bounds) const {
    std::uint64_t& least_ranks = number.packing.least_ranks;
    for (std::size_t i = bounds.size(); i-- > 0;)
      least_ranks = least_ranks << (8 * key_.parts[i].bytes) | bounds[i].low;
    const Term words = in_whole_words(keys_);
    const auto packed = [&](const Term& columns) {
      const Term items =
          words.type == keys_.type ? columns : typed_accessor("Recast", *keys_.type, {columns});
      return typed_accessor("Packed", number_type(), {packed_key(number), items});
    };
    sort_by(number, packed(words), packed(scratch_like(call_, words, count_)));
  }

  /// Every kernel then computes the keys anew, and all must agree on them. A view might show the
  /// items as they move, and the driver's options might loosen its arithmetic.
  bool can_carry_items() const {
    bool has_view = false;
    for_each_term(less_, [&](const Term& term) {
      has_view |= term.kind == Term::Kind::value &&
                  holds_view(term.value, term.type->size, term.type->alignment);
    });
    const Term items = items_of(keys_, values_);
    return is_few_columns(items) && item_bytes(items) <= largest_carried_item && !has_view &&
           call_.request().ctl.getCompileOptions().find("-cl-") == std::string::npos;
  }

  void carry_items(const std::vector<PackedNumber>& numbers) const {
    const Term spare_keys = scratch_like(call_, keys_, count_);
    Term items = items_of(keys_, values_);
    Term spare = items_of(spare_keys, scratch_like(call_, values_, count_));
    if (items.kind == Term::Kind::range) move_items_as(*in_whole_words(items).type, items, spare);
    for (const PackedNumber& number : numbers) {
      const auto computed_from = [&](const Term& keys) {
        return typed_accessor("Computed", number_type(), {packed_key(number), keys});
      };
      sort_by(number, keyed(computed_from(keys_), items), keyed(computed_from(spare_keys), spare));
    }
  }

  /// Of the keys and the values, which may share an array. Any other accessor counts as one.
  std::vector<Term> distinct_columns() const {
    std::vector<Term> columns;
    const auto add_array = [&](const Term& term) {
      const auto is_same = [&](const Term& other) {
        return other.range.buffer == term.range.buffer && other.range.first == term.range.first &&
               other.type->size == term.type->size;
      };
      if (term.kind == Term::Kind::range &&
          (call_.is_rehearsal() || std::ranges::none_of(columns, is_same)))
        columns.push_back(term);
    };
    for (const Term* items : {&keys_, &values_}) {
      if (is_columns(*items)) {
        for_each_term(*items, add_array);
      } else if (!is_nothing(*items)) {
        columns.push_back(*items);
      }
    }
    return columns;
  }

  /// The items stay where they are, and then move once. The room for that first serves the sort.
  void sort_positions(const std::vector<PackedNumber>& numbers) const {
    const Term positions = enqueue_positions(call_, count_);
    const DeviceType& type = number_type();
    // Each array starts where vectors may.
    const Index stride = Spans{count_, 64}.size() * 64;
    const std::vector<Term> columns = distinct_columns();
    std::size_t bytes = 2 * type.size + positions.type->size;
    for (const Term& column : columns) bytes = std::max(bytes, column.type->size);
    cl_mem room = call_.scratch(stride, bytes);
    const Term packed = array_term(type, room);
    const Term spare_positions = from_position(
        array_term(*positions.type, room),
        stride * static_cast<Index>(2 * type.size) / static_cast<Index>(positions.type->size));
    for (const PackedNumber& number : numbers) {
      const Term items = accessor_term<accessors::Permuted>(keys_.type, keys_, positions);
      enqueue_copy(call_, count_,
                   accessor_term<accessors::Transformed>(&type, packed_key(number), items), packed);
      sort_by(number, keyed(packed, positions),
              keyed(from_position(packed, stride), spare_positions));
    }
    for (const Term& column : columns) enqueue_rearrange(call_, count_, column, positions, room);
  }

  Call& call_;
  Index count_;
  const Term& keys_;
  const Term& values_;
  const Term& less_;
  const SortKey& key_;
};

}  // namespace

bool enqueue_key_sort(Call& call, Index count, const Term& keys, const Term& values,
                      const Term& less) {
  if (count < shortest_key_sort(call.target())) return false;
  // Only among columns can it tell which items are both keys and values, and must move just once.
  if (!(is_columns(keys) && is_columns(values)) && is_written_by(keys, values)) return false;
  const auto key = find_sort_key(call.request(), call.target(), {"probe_sort_key", {&less, &keys}});
  return KeySort(call, count, keys, values, less, *key).enqueue();
}

}  // namespace bolt::cl::detail
