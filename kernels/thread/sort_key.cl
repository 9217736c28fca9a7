// The key by which a comparator orders items, where the front end can prove that it has one.

#include "kernels/thread/accessors.cl"
#include "kernels/thread/key_packing.h"
#include "kernels/thread/radix_order.h"

namespace bolt::cl::detail::accessors {

/// Calls `visit(i, number, descends)` for each part of the key. The front end writes the body.
template <class Less, class Item, class Visit>
[[bolt::sort_key]] void visit_key(Less& less, Item& item, Visit& visit) {}

template <class Number>
ulong rank_of_part(Number number, bool descends) {
  if constexpr (__is_same(Number, float)) {
    return FloatOrder<uint>{descends ? FloatOrder<uint>::sign : 0}.rank(as_uint(number));
  } else if constexpr (std::is_floating_point_v<Number>) {
    return FloatOrder<ulong>{descends ? FloatOrder<ulong>::sign : 0}.rank(as_ulong(number));
  } else {
    using Bits = std::make_unsigned_t<Number>;
    constexpr Bits sign = std::is_signed_v<Number> ? Bits{1} << (8 * sizeof(Bits) - 1) : 0;
    return IntegerOrder<Bits>{static_cast<Bits>(descends ? ~sign : sign)}.rank(number);
  }
}

/// From an item to a number `T` that sorts as some parts of its key do.
template <class T, class Less, class Packing>
struct [[bolt::spread]] PackedKey {
  using item_type = T;
  Less less;
  Packing packing;

  template <class Item>
  T operator()(Item& item) {
    T sum = 0;
    auto add = [&](int part, auto number, bool descends) {
      const T rank = static_cast<T>(accessors::rank_of_part(number, descends));
      sum += packing.widths[part] != 0 ? rank << packing.shifts[part] : 0;
    };
    accessors::visit_key(less, item, add);
    return sum - static_cast<T>(packing.bias);
  }

  /// The way back, for parts that fill the item.
  template <class Item>
  void unpack(T number, Item& item) {
    ulong least_ranks = packing.least_ranks;
    auto set = [&]<class Member>(int part, Member& member, bool descends) {
      const T above_least = number >> packing.shifts[part] & ((T{1} << packing.widths[part]) - 1);
      // An integer's rank is its own inverse.
      member = static_cast<Member>(
          accessors::rank_of_part(static_cast<Member>(least_ranks + above_least), descends));
      least_ranks >>= 8 * sizeof(Member);
    };
    accessors::visit_key(less, item, set);
  }
};

/// Items that their keys tell, as those keys. Nothing then needs to go with them.
template <class T, class Key, class Items>
struct [[bolt::spread]] Packed {
  using item_type = T;
  Key key;
  Items items;

  T load(Index i) { return accessors::call(key, items.load(i)); }
  void store(Index i, T number) {
    typename Items::item_type item;
    key.unpack(number, item);
    items.store(i, item);
  }
};

/// Items `T` that are read and written as the words of an array.
template <class T, class Words>
struct [[bolt::spread]] Recast {
  using item_type = T;
  Words words;

  union Both {
    typename Words::item_type word;
    T item;
  };

  T load(Index i) {
    Both both;
    both.word = words.load(i);
    return both.item;
  }
  void store(Index i, const T& item) {
    Both both;
    both.item = item;
    words.store(i, both.word);
  }
};

/// From an item to `Words` with each part's rank and then its complement. The greatest of each
/// word bound the parts from both sides.
template <class T, class Less>
struct [[bolt::spread]] KeyBounds {
  using item_type = T;
  Less less;

  template <class Item>
  T operator()(Item& item) {
    T bounds{};
    auto note = [&](int part, auto number, bool descends) {
      bounds.words[2 * part] = accessors::rank_of_part(number, descends);
      bounds.words[2 * part + 1] = ~bounds.words[2 * part];
    };
    accessors::visit_key(less, item, note);
    return bounds;
  }
};

template <class T>
struct [[bolt::spread]] GreatestWords {
  template <int N>
  T operator()(Words<ulong, N> a, Words<ulong, N> b) const {
#pragma unroll
    for (int i = 0; i < N; ++i) a.words[i] = max(a.words[i], b.words[i]);
    return a;
  }
};

}  // namespace bolt::cl::detail::accessors

namespace bolt::kernels {

/// Is only translated, which tells the key. It also compares and moves items, so that the same
/// code is refused whichever sort runs.
template <class Less, class Items>
kernel void probe_sort_key(Less less, Items items, global int* out) {
  auto a = items.load(0);
  auto b = items.load(1);
  *out = less(a, b);
  items.store(0, b);
  auto use = [&](int part, auto number, bool descends) { *out += rank_of_part(number, descends); };
  visit_key(less, a, use);
}

}  // namespace bolt::kernels
