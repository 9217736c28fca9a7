// Where the fields of a schema buffer are. Compiled by the host compiler and by the front end.
#pragma once

#include <cstddef>
#include <type_traits>

#include "bolt/cl/view.h"

namespace bolt::cl::detail {

/// A field's offset in bytes, and its number of items or, for a length, its value.
struct SchemaExtent {
  std::size_t offset;
  std::size_t count;
};

/// It travels as a kernel's argument, so one compiled kernel serves all lengths.
template <class Byte, int Fields>
struct SchemaPlace {
  template <class T>
  using Item = std::conditional_t<std::is_same_v<Byte, const Byte>, const T, T>;

  template <class T>
  T length(int field) const {
    return static_cast<T>(extents[field].count);
  }

  template <class T>
  view<Item<T>> array(int field) const {
    return bytes.template bolt_part<Item<T>>(extents[field].offset, extents[field].count);
  }

  SchemaPlace<const Byte, Fields> as_const() const {
    SchemaPlace<const Byte, Fields> place{bytes, {}};
    for (int field = 0; field < Fields; ++field) place.extents[field] = extents[field];
    return place;
  }

  view<Byte> bytes;
  SchemaExtent extents[Fields];  // NOLINT(modernize-avoid-c-arrays): device code
};

}  // namespace bolt::cl::detail
