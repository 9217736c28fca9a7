// What BOLT_LAMBDA and bolt-cxx record of a lambda, or of a class within a function.
#pragma once

#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "bolt/cl/detail/source/type_traits.h"

namespace bolt::cl::detail {

/// A type or a constant that a lambda takes from its function, class or template. The host's
/// compiler says what it is. With only its name, it is something that the device cannot have.
struct OuterName {
  std::string_view name;
  std::string (*type_name)() = nullptr;
  void (*add_code)(CodeList& list) = nullptr;
  /// Empty for a type.
  std::string value{};
};

struct LambdaText {
  /// The list of their names.
  std::string_view captures;
  /// The `BOLT_DETAIL_SIGNATURE` of a lambda at the same place.
  std::string_view function;
  /// From the parameters to the closing brace.
  Code body;
  /// The function's using-declarations, using-directives and namespace aliases.
  std::string_view usings{};
  std::vector<OuterName> outer_names{};
  /// Set if the text is no lambda's, but the whole definition of a local class.
  std::string_view class_name{};
  /// Set if the text uses a name that the class around it inherits from a library's class.
  std::string_view inherited_name{};
  /// As bolt-cxx found. Clang's `function` does not show that of a function template.
  bool is_in_template = false;
};

/// bolt-cxx has given the class its text. One that derives from it has none.
template <class T>
concept LocalClass = std::is_same_v<typename T::bolt_local_class, T> && Bytewise<T>;

/// Exact, in the dialect.
std::string literal_of(double value, bool is_float);

template <class T>
OuterName outer_type(std::string_view name) {
  if constexpr (std::is_class_v<T> && requires { sizeof(T); }) {
    if constexpr (!Bytewise<T>) return {name};
  }
  return {name, TypeName<T>::get, add_code_of<T>};
}

/// For a type of which only the static members are needed, so that it may hold anything.
template <class T>
OuterName outer_class(std::string_view name) {
  using Class = std::remove_cv_t<T>;
  if constexpr (UsersOwn<Class> && !std::is_enum_v<Class> && !LocalClass<Class>) {
    return {name, TypeName<Class>::get, [](CodeList& list) {
              Structure<Class>::add_code_of_parts(list);
              HostType type = host_type<Class>();
              type.is_bytewise = true;
              list.expect(TypeName<Class>::get(), type);
            }};
  } else {
    return outer_type<T>(name);
  }
}

/// `Named`, the type of the name as an expression, must show that its value cannot change.
template <class Named, BuiltInScalar T>
  requires(!std::is_reference_v<Named> || std::is_const_v<std::remove_reference_t<Named>>)
OuterName outer_constant(std::string_view name, T value) {
  OuterName constant = outer_type<T>(name);
  if constexpr (std::is_floating_point_v<T>) {
    constant.value = literal_of(static_cast<double>(value), std::is_same_v<T, float>);
  } else {
    constant.value = "(long long)" + std::to_string(static_cast<unsigned long long>(value)) + "ULL";
  }
  return constant;
}

}  // namespace bolt::cl::detail
