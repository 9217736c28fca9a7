// The names of types and templates, as the host compiler spells them.
#pragma once

#include <cxxabi.h>

#include <string_view>
#include <typeinfo>

namespace bolt::cl::detail {

/// Cuts `X` out of "... [with T = X]", "... [T = X]" or "... [with T = X; ...]".
constexpr std::string_view template_argument_in(std::string_view signature) {
  signature.remove_prefix(signature.find("T = ") + 4);
  signature.remove_suffix(1);
  return signature.substr(0, signature.find(';'));
}

// GCC leaves a function's own namespace out of the names in its signature, so this one has no
// types.
namespace signatures {

template <class T>
constexpr const char* with_type() {
  return __PRETTY_FUNCTION__;
}

template <template <class...> class T>
constexpr const char* with_template() {
  return __PRETTY_FUNCTION__;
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
#ifdef __cpp_rtti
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
