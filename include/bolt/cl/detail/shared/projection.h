// The projections of the range algorithms. Compiled by the host compiler and by the front end.
#pragma once

#include "bolt/cl/detail/shared/accessors.h"

namespace bolt::cl::detail::accessors {

/// A pointer to a data member of type `T`, which device code has not, as an offset in bytes.
template <class T, class Offset>
BOLT_DETAIL_ACCESSOR MemberAt {
  using item_type = T;
  Offset offset;
  template <class Item>
  T& operator()(Item& item) const {
    const auto* bytes = reinterpret_cast<const unsigned char*>(&item);
    return *const_cast<T*>(reinterpret_cast<const T*>(bytes + offset));
  }
};

template <class Projection, class Item>
decltype(auto) project(Projection& projection, Item& item) {
  return projection(item);
}

#ifdef BOLT_ON_DEVICE
/// Trying each offset keeps a small item in registers.
template <class T, class Offset, class Item>
T project(MemberAt<T, Offset>& member, Item& item) {
  if constexpr (sizeof(Item) > 16 * alignof(T)) return member(item);
  T value = MemberAt<T, int>{0}(item);
#pragma unroll
  for (int place = alignof(T); place + sizeof(T) <= sizeof(Item); place += alignof(T)) {
    if (place == member.offset) value = MemberAt<T, int>{place}(item);
  }
  return value;
}
#endif

/// The functor of an iterator over projections.
template <class T, class Projection>
BOLT_DETAIL_ACCESSOR Projected {
  using item_type = T;
  Projection projection;
  template <class Item>
  T operator()(Item& item) {
    return accessors::project(projection, item);
  }
};

/// A predicate or comparator, on the projections of its arguments.
template <class T, class F, class Projection>
BOLT_DETAIL_ACCESSOR ProjectedTest {
  using item_type = T;
  F f;
  Projection projection;
  template <class... Items>
  bool operator()(Items&... items) {
    return static_cast<bool>(accessors::call(f, accessors::project(projection, items)...));
  }
};

/// A functor that may change the projection of its item.
template <class T, class F, class Projection>
BOLT_DETAIL_ACCESSOR ProjectedVisit {
  using item_type = T;
  F f;
  Projection projection;
  template <class Item>
  void operator()(Item& item) {
    auto&& part = projection(item);
    f(part);
  }
};

/// A value that equals the items whose projection equals it.
template <class T, class Value, class Projection>
BOLT_DETAIL_ACCESSOR ProjectedValue {
  using item_type = T;
  Value value;
  Projection projection;
};

template <class Item, class T, class Value, class Projection>
bool operator==(Item& item, ProjectedValue<T, Value, Projection>& wanted) {
  return accessors::project(wanted.projection, item) == wanted.value;
}

}  // namespace bolt::cl::detail::accessors
