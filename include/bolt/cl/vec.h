// `half`, `vec` and its aliases such as `float4`, for the host and the device. See docs/dialect.md.
#pragma once

#include <cstddef>
#include <functional>
#include <istream>
#include <string>

#include "bolt/cl/detail/call/concepts.h"
#include "bolt/cl/detail/compiler.h"
#include "bolt/cl/detail/kernels/logging.h"
#include "bolt/cl/detail/shared/vec.h"
#include "bolt/cl/detail/source/type_traits.h"

namespace bolt::cl::detail {

template <>
inline constexpr bool is_floating<half> = true;

template <class T, int N>
struct Structure<vec<T, N>> {
  static std::string name() {
    return "bolt::cl::vec<" + TypeName<T>::get() + ", " + std::to_string(N) + ">";
  }
  static void add_code_of_parts(CodeList& /*list*/) {}
};

namespace logging {

template <>
constexpr std::string_view element_name<half>() {
  return "half";
}

template <class T, int N>
inline constexpr ValueType type_of<vec<T, N>>{element_name<T>(), N};

}  // namespace logging

BOLT_DETAIL_HIDDEN inline const bool vector_names_are_claimed = claim_vector_names();

}  // namespace bolt::cl::detail

namespace bolt::cl {

template <class Char, class Traits>
std::basic_istream<Char, Traits>& operator>>(std::basic_istream<Char, Traits>& in, half& number) {
  double read = number;
  in >> read;
  number = read;
  return in;
}

}  // namespace bolt::cl

template <>
struct std::hash<bolt::cl::half> {
  std::size_t operator()(bolt::cl::half number) const noexcept {
    return std::hash<float>()(number);
  }
};
