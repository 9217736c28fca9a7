// Which sorts can go by the bits of their keys.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <type_traits>

#include "bolt/cl/detail/shared/functors.h"
#include "bolt/cl/detail/source/type_traits.h"

namespace bolt::cl::detail {

template <class Less, class T>
concept Ascending = OneOf<Less, less<T>, less<>, std::less<T>, std::less<>, std::ranges::less>;

template <class Less, class T>
concept Descending =
    OneOf<Less, greater<T>, greater<>, std::greater<T>, std::greater<>, std::ranges::greater>;

/// `<` or `>` on a built-in type.
template <class Less, class T>
concept NumericOrder = std::is_arithmetic_v<T> && (Ascending<Less, T> || Descending<Less, T>);

struct RadixKey {
  enum class Kind : std::uint8_t { unsigned_integer, signed_integer, floating_point };

  std::size_t bytes;
  Kind kind;
  bool descending;
};

template <class T, class Less>
constexpr std::optional<RadixKey> radix_key() {
  using enum RadixKey::Kind;
  if constexpr (!NumericOrder<Less, T> || sizeof(T) > sizeof(std::uint64_t)) {
    return std::nullopt;
  } else if constexpr (std::is_floating_point_v<T>) {
    return RadixKey{sizeof(T), floating_point, Descending<Less, T>};
  } else {
    return RadixKey{sizeof(T), std::is_signed_v<T> ? signed_integer : unsigned_integer,
                    Descending<Less, T>};
  }
}

}  // namespace bolt::cl::detail
