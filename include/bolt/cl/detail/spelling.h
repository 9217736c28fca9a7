// The names of types and templates, as the host compiler spells them.
#pragma once

#include <string_view>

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

}  // namespace bolt::cl::detail
