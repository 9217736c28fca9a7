// The accessors that exist only on the device.

#include "bolt/cl/detail/shared/zipped.h"

namespace bolt::cl::detail::accessors {

template <class T>
struct [[bolt::spread]] Array {
  using item_type = T;
  global T* data;
  Index first;

  global T* address(Index i) const { return data + first + i; }
  T load(Index i) const { return data[first + i]; }
  template <class U>
  void store(Index i, U&& item) const {
    data[first + i] = item;
  }
};

/// An array whose place in its buffer is no multiple of its items' size.
template <class T, class Bytes>
struct [[bolt::spread]] Skewed {
  using item_type = T;
  static constexpr unsigned out_of_step = 0b1;
  Bytes bytes;

  global T* address(Index i) const { return reinterpret_cast<global T*>(bytes.address(0)) + i; }
  T load(Index i) const { return *address(i); }
  template <class U>
  void store(Index i, U&& item) const {
    *address(i) = item;
  }
};

/// What a pointer is to an array, for any other accessor.
template <class Items>
struct Pointer {
  Items& items;
  Index first;

  typename Items::item_type operator[](Index i) const { return items.load(first + i); }
  void operator+=(Index distance) { first += distance; }
};

template <class T>
global T* pointer_to(Array<T>& array, Index i) {
  return array.address(i);
}

template <class Items>
Pointer<Items> pointer_to(Items& items, Index i) {
  return {items, i};
}

template <class T, class Position>
void put(global T* to, Position i, const T& item) {
  to[i] = item;
}

template <class Items, class Position>
void put(Pointer<Items> to, Position i, const typename Items::item_type& item) {
  to.items.store(to.first + i, item);
}

/// Keys that follow from the items that they go with, and so need no room of their own.
template <class T, class Key, class Items>
struct [[bolt::spread]] Computed {
  using item_type = T;
  static constexpr bool is_computed = true;
  Key key;
  Items items;

  T load(Index i) { return accessors::call(key, items.load(i)); }
  void store(Index /*i*/, T /*key*/) {}
};

/// Stands for a large functor, so that copies of the accessors that hold it stay small.
template <class F>
struct [[bolt::spread]] Borrowed {
  F& functor;
  template <class... Arguments>
  auto operator()(Arguments&&... arguments) const {
    return functor(static_cast<Arguments&&>(arguments)...);
  }
};

/// Keys with their values, so that one sort serves both keys and pairs.
template <class Keys, class Values>
using Keyed = Linked<Link<typename Keys::item_type, typename Values::item_type>, Keys, Values>;

template <class Key>
Key& key_of(Key& key) {
  return key;
}

template <class Key, class Value>
Key& key_of(Link<Key, Value>& pair) {
  return pair.head;
}

template <class Less>
struct [[bolt::spread]] ByKey {
  Less less;
  template <class T>
  bool operator()(T a, T b) {
    return less(accessors::key_of(a), accessors::key_of(b));
  }
};

/// Orders positions by the keys there, which are compared where they lie.
template <class Keys, class Less>
struct [[bolt::spread]] ByKeyAt {
  Keys keys;
  Less less;
  bool operator()(Index a, Index b) { return less(*keys.address(a), *keys.address(b)); }
};

/// Whether a key comes before the key `pivot[0]`, or if `or_ties`, does not come after it.
template <class Less, class Pivot, class Flag>
struct [[bolt::spread]] Precedes {
  Less less;
  Pivot pivot;
  Flag or_ties;
  template <class T>
  bool operator()(T key) {
    const T bound = pivot.load(0);
    return or_ties ? !less(bound, key) : less(key, bound);
  }
};

}  // namespace bolt::cl::detail::accessors
