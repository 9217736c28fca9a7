// The names of types and templates, as the host compiler spells them.
#pragma once

#if !defined(__cpp_rtti) && !defined(_MSC_VER)
#include <cxxabi.h>
#endif

#include <array>
#include <string_view>
#include <typeinfo>
#include "bolt/cl/detail/compiler.h"

namespace bolt::cl::detail {

/// Microsoft's names have these before each class and enumeration.
inline constexpr auto class_keys =
    std::to_array<std::string_view>({"class ", "enum ", "struct ", "union "});

/// Cuts `X` out of "... [with T = X]", "... [T = X]" or "... [with T = X; ...]", or out of MSVC's
/// "... function<struct X>(void)".
constexpr std::string_view template_argument_in(std::string_view signature) {
  if (constexpr std::string_view end = ">(void)"; signature.ends_with(end)) {
    signature.remove_prefix(signature.find('<') + 1);
    signature.remove_suffix(end.size());
    for (const std::string_view key : class_keys) {
      if (signature.starts_with(key)) signature.remove_prefix(key.size());
    }
    return signature.substr(0, signature.find_last_not_of(' ') + 1);
  }
  signature.remove_prefix(signature.find("T = ") + 4);
  signature.remove_suffix(1);
  return signature.substr(0, signature.find(';'));
}

// GCC leaves a function's own namespace out of the names in its signature, so this one has no
// types.
namespace signatures {

template <class T>
constexpr const char* with_type() {
  return BOLT_DETAIL_SIGNATURE;
}

template <template <class...> class T>
constexpr const char* with_template() {
  return BOLT_DETAIL_SIGNATURE;
}

}  // namespace signatures

template <class T>
inline constexpr std::string_view type_spelling = template_argument_in(signatures::with_type<T>());

template <template <class...> class T>
inline constexpr std::string_view template_spelling =
    template_argument_in(signatures::with_template<T>());

/// Unlike the spellings, this tells a local class from its namesake, and `3` from `3L`.
template <class T>
const char* mangled_name() {
  // A pointer has a name even if `T` is incomplete. It starts with one letter more.
#ifdef _MSC_VER
  return typeid(T*).name();
#elif defined(__cpp_rtti)
  return typeid(T*).name() + 1;
#else
  try {
    throw static_cast<T*>(nullptr);  // NOLINT(misc-throw-by-value-catch-by-reference)
  } catch (...) {
    return abi::__cxa_current_exception_type()->name() + 1;
  }
#endif
}

}  // namespace bolt::cl::detail
