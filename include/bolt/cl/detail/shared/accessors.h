// Accessors: how the engines read and write. Compiled by the host compiler and by the front end, so
// an algorithm composed of them means the same on every path.
//
// An accessor gives `load(i)`, `store(i, item)` or, if it stands for an operator, `operator()`. Its
// first template argument is its item type and each further one is the type of a member, in order;
// that regularity is what lets `describe` take any accessor apart. An accessor that passes items
// through unchanged holds their source as its first member.
//
// Kernels fetch the items of an accessor's members at its own positions ahead of time. An accessor
// that uses member m at other positions sets bit m of its `out_of_step`.
#pragma once

#include <cstdint>
#include <type_traits>

#ifdef BOLT_ON_DEVICE
#define BOLT_DETAIL_ACCESSOR struct [[bolt::spread]]
#else
#define BOLT_DETAIL_ACCESSOR struct
#endif

namespace bolt::cl::detail::accessors {

using Index = std::int64_t;

/// Stands where an accessor is optional.
struct Nothing {};

/// An item that is only moved, so that its type needs no device code.
template <class Word, int N>
struct Words {
  Word words[N];  // NOLINT(modernize-avoid-c-arrays): device code
};

#ifndef BOLT_ON_DEVICE
/// Items that cannot be copied arrive as references.
template <class F, class... Arguments>
  requires(!std::is_copy_constructible_v<std::remove_cvref_t<Arguments>> || ...)
auto call(F& f, Arguments&&... arguments) {
  return f(arguments...);
}
#endif

/// Calls a user's functor on copies: Bolt allows it to take non-const references.
template <class F, class... Arguments>
#ifndef BOLT_ON_DEVICE
  requires(std::is_copy_constructible_v<Arguments> && ...)
#endif
auto call(F& f, Arguments... arguments) {
// The standard library does not warn of a functor that takes an index as another integer either.
#if defined(__GNUC__) && !defined(BOLT_ON_DEVICE)
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wconversion"
#pragma GCC diagnostic ignored "-Wsign-conversion"
  return f(arguments...);
#pragma GCC diagnostic pop
#else
  return f(arguments...);
#endif
}

template <class T, class Value>
BOLT_DETAIL_ACCESSOR Constant {
  using item_type = T;
  Value value;
  T load(Index /*i*/) { return value; }
};

template <class T, class Start, class Offset>
BOLT_DETAIL_ACCESSOR Counting {
  using item_type = T;
  Start start;
  Offset offset;
  T load(Index i) const {
    if constexpr (__is_class(T)) {
      return start + static_cast<int>(offset + i);
    } else {
      return static_cast<T>(start + static_cast<decltype(start + i)>(offset + i));
    }
  }
};

template <class T, class Generator>
BOLT_DETAIL_ACCESSOR Generated {
  using item_type = T;
  Generator generator;
  T load(Index /*i*/) { return generator(); }
};

template <class T, class In>
BOLT_DETAIL_ACCESSOR Converted {
  using item_type = T;
  In in;
  T load(Index i) { return static_cast<T>(in.load(i)); }
};

template <class T, class F, class In>
BOLT_DETAIL_ACCESSOR Transformed {
  using item_type = T;
  F f;
  In in;
  T load(Index i) { return static_cast<T>(accessors::call(f, in.load(i))); }
};

template <class T, class F, class Left, class Right>
BOLT_DETAIL_ACCESSOR Combined {
  using item_type = T;
  F f;
  Left left;
  Right right;
  T load(Index i) { return static_cast<T>(accessors::call(f, left.load(i), right.load(i))); }
};

template <class T, class Items, class Indices>
BOLT_DETAIL_ACCESSOR Permuted {
  using item_type = T;
  static constexpr unsigned out_of_step = 0b1;
  Items items;
  Indices indices;
  T load(Index i) { return items.load(static_cast<Index>(indices.load(i))); }
  template <class U>
  void store(Index i, U && item) {
    items.store(static_cast<Index>(indices.load(i)), item);
  }
};

template <class T, class Items, class Start, class Step>
BOLT_DETAIL_ACCESSOR Strided {
  using item_type = T;
  static constexpr unsigned out_of_step = 0b1;
  Items items;
  Start start;
  Step step;
  T load(Index i) { return items.load(start + step * i); }
  template <class U>
  void store(Index i, U && item) {
    items.store(start + step * i, static_cast<U&&>(item));
  }
};

template <class T>
BOLT_DETAIL_ACCESSOR Discarded {
  using item_type = T;
  template <class U>
  void store(Index /*i*/, const U& /*item*/) {}
};

/// An output that passes on `f(item)`.
template <class T, class F, class Out>
BOLT_DETAIL_ACCESSOR Transforming {
  using item_type = T;
  F f;
  Out out;
  template <class U>
  void store(Index i, const U& item) {
    out.store(i, accessors::call(f, item));
  }
};

/// An output that takes only the positions where `mask` is true.
template <class T, class Items, class Mask>
BOLT_DETAIL_ACCESSOR Masked {
  using item_type = T;
  Items items;
  Mask mask;
  template <class U>
  void store(Index i, U && item) {
    if (mask.load(i)) items.store(i, item);
  }
};

template <class In, class Out>
void transfer(In& in, Out& out, Index i) {
  out.store(i, in.load(i));
}

/// Does not even load what the mask rejects: a rejected index may be out of range.
template <class In, class T, class Items, class Mask>
void transfer(In& in, Masked<T, Items, Mask>& out, Index i) {
  if (out.mask.load(i)) out.items.store(i, in.load(i));
}

/// `item == value`.
template <class T, class Value>
BOLT_DETAIL_ACCESSOR EqualTo {
  using item_type = T;
  Value value;
  template <class Item>
  bool operator()(Item& item) {
    return item == value;
  }
};

/// A user's binary operator, closed over `T`.
template <class T, class F>
BOLT_DETAIL_ACCESSOR Operator {
  using item_type = T;
  F f;
  T operator()(T a, T b) { return static_cast<T>(f(a, b)); }
};

}  // namespace bolt::cl::detail::accessors
