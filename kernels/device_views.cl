// The views that exist only on the device.

namespace bolt::cl::detail::views {

template <class T>
struct [[bolt::spread]] Array {
  using item_type = T;
  global T* data;
  Index first;

  T load(Index i) const { return data[first + i]; }
  template <class U>
  void store(Index i, U&& item) const {
    data[first + i] = item;
  }
};

/// Stands for a large functor, so that copies of the views that hold it stay small.
template <class F>
struct [[bolt::spread]] Borrowed {
  F& functor;
  template <class... Arguments>
  auto operator()(Arguments&&... arguments) const {
    return functor(static_cast<Arguments&&>(arguments)...);
  }
};

template <class Key, class Value>
struct Entry {
  Key key;
  Value value;
};

/// Keys with their values, so that one sort serves both keys and pairs.
template <class Keys, class Values>
struct [[bolt::spread]] Keyed {
  using item_type = Entry<typename Keys::item_type, typename Values::item_type>;
  Keys keys;
  Values values;

  item_type load(Index i) { return item_type{keys.load(i), values.load(i)}; }
  void store(Index i, item_type entry) {
    keys.store(i, entry.key);
    values.store(i, entry.value);
  }
};

template <class Key>
Key& key_of(Key& key) {
  return key;
}

template <class Key, class Value>
Key& key_of(Entry<Key, Value>& entry) {
  return entry.key;
}

template <class Less>
struct [[bolt::spread]] ByKey {
  Less less;
  template <class T>
  bool operator()(T a, T b) {
    return less(views::key_of(a), views::key_of(b));
  }
};

/// Orders positions by the keys there, which are compared where they lie.
template <class Keys, class Less>
struct [[bolt::spread]] ByKeyAt {
  Keys keys;
  Less less;
  bool operator()(Index a, Index b) {
    return less(keys.data[keys.first + a], keys.data[keys.first + b]);
  }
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

}  // namespace bolt::cl::detail::views
