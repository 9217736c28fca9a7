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
      sum += (packing.taken >> part & 1) != 0 ? rank << packing.shifts[part] : 0;
    };
    accessors::visit_key(less, item, add);
    return sum - static_cast<T>(packing.bias);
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
