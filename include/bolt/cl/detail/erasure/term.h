// An algorithm's arguments as run-time values: a tree of accessors over ranges and plain values.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "bolt/cl/detail/container/access.h"
#include "bolt/cl/detail/container/device_storage.h"
#include "bolt/cl/detail/erasure/device_type.h"

namespace bolt::cl::detail {

using accessors::Index;

/// Which items of a range the work at position i touches.
enum class Reach : std::uint8_t {
  own_position,
  anywhere,
  /// The same one at every position. The range is on the device.
  single_item,
  /// Those that another range names, so the range's length is unknown.
  indexed
};

/// What a call does with a range.
struct Use {
  Index count = 0;
  Access access = Access::read;
  Reach reach = Reach::own_position;
  /// Set for an output whose length the call finds: no item from `*written` on is changed.
  const Index* written = nullptr;
  /// For `Reach::indexed`: how many indices there are, if not one for each of the call's positions.
  Index lookups = 0;
  /// Set for the output that holds the call's `Result`: the byte at which that starts.
  std::optional<std::size_t> result_offset{};
};

/// A host range that is not contiguous, and so is copied item by item.
struct ScatteredItems {
  const void* iterator = nullptr;
  void (*read)(const void* iterator, Index first, Index count, std::byte* to) = nullptr;
  void (*write)(const void* iterator, Index first, Index count, const std::byte* from) = nullptr;
  /// Null unless the iterator gives references. They are all that shows an overlap.
  const void* (*address)(const void* iterator, Index i) = nullptr;
  const void* first_item = nullptr;
  const void* last_item = nullptr;
  /// False if neighbours may share a word, as in `std::vector<bool>`.
  bool items_are_separate = true;
  /// A standard view of device data that cannot become part of a kernel. The call stays on the
  /// host.
  bool is_unfused_view = false;
};

/// The positions from `first` up to, but without, `last`.
struct Window {
  Index first;
  Index last;
};

/// Items in memory. The caller's are in one of `storage`, `host` and `scattered`.
struct Range {
  Use use;
  const DeviceStorage* storage = nullptr;
  std::byte* host = nullptr;
  ScatteredItems scattered{};
  /// The position of item 0 in `storage`, and later in `buffer`.
  Index first = 0;
  /// Bytes by which the items lie further on in `storage`, for an array within a schema buffer.
  std::size_t skew = 0;
  /// The part of `storage` that a view covers.
  std::optional<Window> viewed{};
  /// Where kernels find the items, once the range is staged.
  cl_mem buffer = nullptr;
  /// Bolt 1.x programs may attach code to a `device_vector` iterator's type.
  const DeviceType* iterator_type = nullptr;

  /// The positions of `storage` that the range may touch.
  Window window() const { return viewed.value_or(Window{0, static_cast<Index>(storage->size())}); }
};

struct Term {
  enum class Kind : std::uint8_t { range, accessor, value };

  Kind kind = Kind::value;
  /// The type of the value or of the items. Null for an accessor that works its item type out
  /// itself.
  const DeviceType* type = nullptr;
  /// The value's bytes, which outlive the term.
  const void* value = nullptr;
  /// Set for a generator: whether calls change it. With `may_try`, it finds out by calling a copy.
  bool (*keeps_state)(const void* value, bool may_try) = nullptr;
  /// Kernels then call the value where it lies, and make no copies.
  bool is_large_functor = false;
  Range range{};
  /// The accessor's template, within namespace `accessors`, and its members.
  std::string_view form{};
  std::vector<Term> parts{};
};

}  // namespace bolt::cl::detail
