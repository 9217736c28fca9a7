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
