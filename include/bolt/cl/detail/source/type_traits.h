// What TypeName and ClCode of clcode.h say of a type that nobody registered.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <new>
#include <string>
#include <type_traits>
#include <utility>

#include "bolt/cl/detail/compiler.h"
#include "bolt/cl/detail/source/code.h"
#include "bolt/cl/detail/source/free_operators.h"
#include "bolt/cl/detail/source/spelling.h"

template <class T>
struct TypeName;
template <class T>
struct ClCode;

namespace bolt::cl::detail {

template <class T>
void add_code_of(CodeList& list);

template <class First, class... Rest>
std::string argument_list() {
  std::string list = "<";
  list += TypeName<First>::get();
  (list.append(", ").append(TypeName<Rest>::get()), ...);
  return list += '>';
}

template <class T>
std::string integer_name() {
  constexpr std::array<const char*, 4> widths{"char", "short", "int", "long"};
  return (std::is_signed_v<T> ? "cl_" : "cl_u") + std::string(widths[std::countr_zero(sizeof(T))]);
}

template <class T, class... Candidates>
concept OneOf = (std::is_same_v<T, Candidates> || ...);

template <class T>
concept BuiltInScalar = std::is_void_v<T> || std::is_enum_v<T> ||
                        (std::is_arithmetic_v<T> && sizeof(T) <= 8 && !OneOf<T, long double>);

/// Of `long` and `long long`, OpenCL's headers name only one.
template <class T>
concept NamedByOpenCl = std::is_integral_v<T> && BuiltInScalar<T> &&
                        (OneOf<T, std::int64_t, std::uint64_t> ||
                         !OneOf<T, bool, char, long, unsigned long, long long, unsigned long long>);

template <class T>
concept ClassOrEnum = std::is_class_v<T> || std::is_union_v<T> || std::is_enum_v<T>;

template <class T>
concept UsersOwn = ClassOrEnum<T> && !type_spelling<T>.starts_with("std::") &&
                   !type_spelling<T>.starts_with("bolt::cl::") && requires { sizeof(T); };

/// Whether copying the bytes of a `T` copies it. Bolt's element types may define `operator=`, so
/// trivial copyability is too much to ask; a type that owns something has a destructor.
template <class T>
concept Bytewise = std::is_trivially_destructible_v<T> && !std::is_polymorphic_v<T>;

template <class T>
constexpr bool owns_memory() {
  if constexpr (UsersOwn<T>) return !Bytewise<T>;
  return false;
}

template <class T>
HostType host_type() {
  if constexpr (ClassOrEnum<T>) {
    const char* mangled = mangled_name<T>();
    constexpr bool has_arguments = type_spelling<T>.find('<') != std::string_view::npos;
    return {has_arguments ? demangled(mangled) : std::string(type_spelling<T>), mangled,
            this_unit.id(), !owns_memory<T>()};
  } else {
    return {std::string(type_spelling<T>), "", UnitId::none};
  }
}

template <class Enum>
void expect_enum(CodeList& list) {
  using Base = std::underlying_type_t<Enum>;
  constexpr bool has_fixed_base = requires(Base value) { Enum{value}; };
  bool promotes_as_base = true;
  if constexpr (!has_fixed_base) {
    // A comparison would call the user's operators; an overload only promotes.
    struct Promotion {
      static int of(int);
      static void of(unsigned);
      static void of(long);
      static void of(unsigned long);
      static void of(long long);
      static void of(unsigned long long);
    };
    promotes_as_base = std::is_signed_v<Base> || std::is_void_v<decltype(Promotion::of(Enum()))>;
  }
  list.expect_enum(host_type<Enum>(), !std::is_convertible_v<Enum, Base>,
                   promotes_as_base ? TypeName<Base>::get() : "");
}

template <class T>
std::string data_bytes() {
#ifdef BOLT_DETAIL_CLEAR_PADDING
  // g++ 12 changes its mind about a closure, and the standard's trait keeps the first answer.
  if constexpr (__is_trivially_copyable(T) && !std::is_empty_v<T> && sizeof(T) <= 1U << 16U) {
    struct alignas(T) Bytes {
      std::array<char, sizeof(T)> all;
    };
    const auto bytes = std::make_unique<Bytes>();
    bytes->all.fill('\xff');
    BOLT_DETAIL_CLEAR_PADDING(std::launder(reinterpret_cast<T*>(bytes.get())));
    return {bytes->all.data(), sizeof(T)};
  }
#endif
  return "";
}

/// Takes a type apart, so that its parts' registered names and code are used.
template <class T>
struct Structure {
  static std::string name() {
    if constexpr (std::is_enum_v<T>) {
      return enum_name(host_type<T>());
    } else if constexpr (OneOf<T, float, double>) {
      return "cl_" + std::string(type_spelling<T>);
    } else if constexpr (NamedByOpenCl<T>) {
      return integer_name<T>();
    } else if constexpr (OneOf<T, long, unsigned long>) {
      // In a string, the plain name would be OpenCL's type.
      return std::is_signed_v<T> ? "__host_long" : "__host_ulong";
    } else {
      return without_host_scopes(host_type<T>().spelling);
    }
  }
  static void add_code_of_parts([[maybe_unused]] CodeList& list) {
    if constexpr (UsersOwn<T> && !std::is_enum_v<T>) list.expect_arguments(host_type<T>());
  }
};

template <class T>
struct Structure<const T> {
  static std::string name() { return "const " + TypeName<T>::get(); }
};

template <class T>
struct Structure<T&> {
  static std::string name() { return TypeName<T>::get() + '&'; }
};

template <template <class...> class Template, class First, class... Rest>
struct Structure<Template<First, Rest...>> {
  static std::string name() {
    if constexpr (template_spelling<Template>.find('<') == std::string_view::npos) {
      return without_host_scopes(template_spelling<Template>) + argument_list<First, Rest...>();
    } else {
      return without_host_scopes(host_type<Template<First, Rest...>>().spelling);
    }
  }
  static void add_code_of_parts(CodeList& list) {
    add_code_of<First>(list);
    (add_code_of<Rest>(list), ...);
  }
};

template <class T, std::size_t N>
struct Structure<std::array<T, N>> {
  static std::string name() {
    return "std::array<" + TypeName<T>::get() + ", " + std::to_string(N) + '>';
  }
  static void add_code_of_parts(CodeList& list) { add_code_of<T>(list); }
};

/// What every `ClCode` made by the library's macros offers, given `Traits::definition()`.
template <class Traits>
// NOLINTNEXTLINE(bugprone-crtp-constructor-accessibility): all static, never constructed
struct CodeTraits {
  static std::string get() { return getDependingCodeString() + getCodeString(); }
  static std::string getCodeString() { return guarded_text(Traits::definition()); }
  static std::string getDependingCodeString() {
    CodeList list;
    Traits::add_dependencies_to(list);
    return list.text();
  }
  static void addDependency(std::string code) { dependencies().add({std::move(code)}); }

  static void add_dependencies_to(CodeList& list) { dependencies().add_to(list); }

  static Dependencies& dependencies() {
    // Never destroyed: a user's static object may run an algorithm from its destructor.
    static auto* const list = new Dependencies;
    return *list;
  }

  static constexpr bool may_change = false;
};

template <class T>
void add_code_of(CodeList& list) {
  using Type = std::remove_cv_t<std::remove_all_extents_t<std::remove_reference_t<T>>>;
  using Traits = ClCode<Type>;
  Structure<Type>::add_code_of_parts(list);
  Code own;
  if constexpr (std::is_base_of_v<CodeTraits<Traits>, Traits>) {
    Traits::add_dependencies_to(list);
    own = Traits::definition();
    list.may_change |= Traits::may_change;
  } else {
    own.text = Traits::get();
    list.may_change = true;
  }
  if (!own.text.empty()) {
    list.add(std::move(own));
  } else if constexpr (std::is_enum_v<Type>) {
    expect_enum<Type>(list);
  } else if constexpr (!BuiltInScalar<Type>) {
    list.expect(TypeName<Type>::get(), host_type<Type>());
  }
  if constexpr (UsersOwn<Type>) {
    if constexpr (!std::is_enum_v<Type>) {
      list.layouts.push_back(
          {TypeName<Type>::get(), sizeof(Type), alignof(Type), data_bytes<Type>});
    }
    if (std::string symbols = operator_probes::free_operators_of<Type>(); !symbols.empty()) {
      list.free_operators.push_back({TypeName<Type>::get(), std::move(symbols)});
    }
  }
}

}  // namespace bolt::cl::detail
