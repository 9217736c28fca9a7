// The macros that give a C++ type its device code. See docs/functors.md.
//
// Those that specialise TypeName or ClCode go at global scope; a trailing `;` is optional.
#pragma once

#include <string>

#include "bolt/cl/detail/compiler.h"
#include "bolt/cl/detail/source/type_traits.h"

/// `get()` gives the device's spelling of `T`.
template <class T>
struct TypeName {
  static std::string get() { return bolt::cl::detail::Structure<T>::name(); }
};

/// `get()` gives the device source that defines `T`.
template <class T>
struct ClCode : bolt::cl::detail::CodeTraits<ClCode<T>> {
  static bolt::cl::detail::Code definition() { return {}; }
};

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and declarations

#define BOLT_DETAIL_STRINGIFY(...) #__VA_ARGS__

/// The text as a string literal, macros expanded.
#define STRINGIFY_CODE(...) BOLT_DETAIL_STRINGIFY(__VA_ARGS__)

/// Asks the device's compiler to unroll the next loop; `#pragma` cannot stand in a macro argument.
/// The empty attribute marks the place in the expanded text.
#define BOLT_UNROLL [[]]

#define BOLT_DETAIL_PASTE(a, b) a##b
#define BOLT_DETAIL_NUMBERED(name, number) BOLT_DETAIL_PASTE(name, number)

/// The names around the place of the call.
#define BOLT_DETAIL_SCOPE ::bolt::cl::detail::scope_of([] { return BOLT_DETAIL_SIGNATURE; }())

/// What `#pragma pack` limits alignments to at the place of the call, or 0. It cannot ask for 32.
#define BOLT_DETAIL_PACKING         \
  [] {                              \
    struct BoltProbe {              \
      alignas(32) char bolt_member; \
    };                              \
    return alignof(BoltProbe) % 32; \
  }()

/// Initialises a `Code` with a text that stands at the place of the call.
#define BOLT_DETAIL_CODE(text, expanded, scope) \
  {text,                                        \
   expanded,                                    \
   __FILE__,                                    \
   __LINE__,                                    \
   scope,                                       \
   ::bolt::cl::detail::this_unit.id(),          \
   {__COUNTER__},                               \
   BOLT_DETAIL_PACKING,                         \
   BOLT_DETAIL_STANDARD_CALLS}

// The priority has all blocks known before any static object of the user's runs an algorithm.
#define BOLT_DETAIL_BLOCK(text, expanded)                                                        \
  [[maybe_unused, BOLT_DETAIL_PRIORITY(102)]] static const ::bolt::cl::detail::BlockRegistration \
      BOLT_DETAIL_NUMBERED(bolt_block_,                                                          \
                           __COUNTER__){BOLT_DETAIL_CODE(text, expanded, BOLT_DETAIL_SCOPE)};

/// Defines functions, types and constants for the host and the device, in any namespace. Device
/// code finds them by name.
#define BOLT_DEVICE_CODE(...) \
  __VA_ARGS__                 \
  BOLT_DETAIL_BLOCK(#__VA_ARGS__, STRINGIFY_CODE(__VA_ARGS__))

/// Like BOLT_DEVICE_CODE, for a string that only the device sees. It may hold directives.
#define BOLT_OPENCL_C(text) BOLT_DETAIL_BLOCK(text, "")

/// Before a variable of a kernel, puts it in the work-group's local memory. On the host a thread
/// runs one group at a time.
#define BOLT_LOCAL [[maybe_unused]] static thread_local

#define BOLT_DETAIL_HOST_TEXT(text) BOLT_DETAIL_HOST_TEXT_BEGIN text BOLT_DETAIL_HOST_TEXT_END

/// Initialises a string with the text, then emits the text as host code.
#define BOLT_CODE_STRING(...)                         \
  BOLT_DETAIL_HOST_TEXT(STRINGIFY_CODE(__VA_ARGS__)); \
  __VA_ARGS__

/// Like BOLT_CODE_STRING, for text that stands in `bolt::cl`.
#define BOLT_HOST_DEVICE_DEFINITION(...)                                                           \
  BOLT_DETAIL_HOST_TEXT("namespace bolt { namespace cl {\n" STRINGIFY_CODE(__VA_ARGS__) "\n}}\n"); \
  __VA_ARGS__

/// The device spells the type as the argument does.
#define BOLT_CREATE_TYPENAME(...)                                    \
  template <>                                                        \
  struct TypeName<__VA_ARGS__> {                                     \
    static std::string get() { return STRINGIFY_CODE(__VA_ARGS__); } \
  };

/// The type's device code is a string expression, evaluated whenever it is needed.
#define BOLT_CREATE_CLCODE(Type, ...)                                            \
  template <>                                                                    \
  struct ClCode<Type> : ::bolt::cl::detail::CodeTraits<ClCode<Type>> {           \
    static ::bolt::cl::detail::Code definition() {                               \
      return ::bolt::cl::detail::string_code({__VA_ARGS__}, __FILE__, __LINE__); \
    }                                                                            \
    static constexpr bool may_change = true;                                     \
  };

// Each caller stringifies for itself: one more level of macro would expand the text.
#define BOLT_DETAIL_DEFINE(Type, text, expanded)                                                  \
  BOLT_DETAIL_BLOCK(text, expanded)                                                               \
  BOLT_CREATE_TYPENAME(Type)                                                                      \
  template <>                                                                                     \
  struct ClCode<Type> : ::bolt::cl::detail::CodeTraits<ClCode<Type>> {                            \
    static ::bolt::cl::detail::Code definition() { return BOLT_DETAIL_CODE(text, expanded, ""); } \
  };

/// Defines a functor or data type for the host and the device.
#define BOLT_FUNCTOR(Type, ...) \
  __VA_ARGS__                   \
  BOLT_DETAIL_DEFINE(Type, #__VA_ARGS__, STRINGIFY_CODE(__VA_ARGS__))

/// Defines a class template for the host and the device. It works for unlisted arguments too.
#define BOLT_TEMPLATE_FUNCTOR1(Template, T1, ...) \
  __VA_ARGS__                                     \
  BOLT_DETAIL_DEFINE(Template<T1>, #__VA_ARGS__, STRINGIFY_CODE(__VA_ARGS__))

#define BOLT_TEMPLATE_FUNCTOR2(Template, T1, T2, ...)                         \
  __VA_ARGS__                                                                 \
  BOLT_DETAIL_DEFINE(Template<T1>, #__VA_ARGS__, STRINGIFY_CODE(__VA_ARGS__)) \
  BOLT_TEMPLATE_REGISTER_NEW_TYPE(Template, T1, T2)

#define BOLT_TEMPLATE_FUNCTOR3(Template, T1, T2, T3, ...)                     \
  __VA_ARGS__                                                                 \
  BOLT_DETAIL_DEFINE(Template<T1>, #__VA_ARGS__, STRINGIFY_CODE(__VA_ARGS__)) \
  BOLT_TEMPLATE_REGISTER_NEW_TYPE(Template, T1, T2)                           \
  BOLT_TEMPLATE_REGISTER_NEW_TYPE(Template, T1, T3)

#define BOLT_TEMPLATE_FUNCTOR4(Template, T1, T2, T3, T4, ...)                 \
  __VA_ARGS__                                                                 \
  BOLT_DETAIL_DEFINE(Template<T1>, #__VA_ARGS__, STRINGIFY_CODE(__VA_ARGS__)) \
  BOLT_TEMPLATE_REGISTER_NEW_TYPE(Template, T1, T2)                           \
  BOLT_TEMPLATE_REGISTER_NEW_TYPE(Template, T1, T3)                           \
  BOLT_TEMPLATE_REGISTER_NEW_TYPE(Template, T1, T4)

#define BOLT_DETAIL_SHARE_CODE(Source, ...) \
  BOLT_CREATE_TYPENAME(__VA_ARGS__)         \
  template <>                               \
  struct ClCode<__VA_ARGS__>                \
      : ::bolt::cl::detail::SharedCodeTraits<ClCode<__VA_ARGS__>, ClCode<Source>> {};

/// Gives `Template<New>` the code of `Template<Old>`.
#define BOLT_TEMPLATE_REGISTER_NEW_TYPE(Template, Old, New) \
  BOLT_DETAIL_SHARE_CODE(Template<Old>, Template<New>)

// Iterators need no registering. These only keep TypeName and ClCode answering as in Bolt 1.x.
#define BOLT_TEMPLATE_REGISTER_NEW_ITERATOR(Container, Old, New) \
  BOLT_DETAIL_SHARE_CODE(Container<Old>::iterator, Container<New>::iterator)

#define BOLT_TEMPLATE_REGISTER_NEW_TRANSFORM_ITERATOR(Functor, T)                              \
  BOLT_CREATE_TYPENAME(                                                                        \
      bolt::cl::transform_iterator<Functor, bolt::cl::device_vector<T>::iterator>)             \
  template <>                                                                                  \
  struct ClCode<bolt::cl::transform_iterator<Functor, bolt::cl::device_vector<T>::iterator>> { \
    static std::string get() { return ClCode<T>::get() + ClCode<Functor>::get(); }             \
  };

#define BOLT_TEMPLATE_REGISTER_NEW_PERMUTATION_ITERATOR(Elements, Indices) \
  BOLT_DETAIL_SHARE_CODE(Elements, bolt::cl::permutation_iterator<Elements, Indices>)

/// Declares `Tag`, whose code defines the macro `NAME` on the device unless it is defined.
#define BOLT_CREATE_DEFINE(Tag, NAME, ...) \
  struct Tag {};                           \
  BOLT_CREATE_CLCODE(Tag, "\n#ifndef " #NAME "\n#define " #NAME " " #__VA_ARGS__ "\n#endif\n")

/// Emits the text, and declares `Tag` with the text as its code.
#define BOLT_CREATE_CODE_SNIPPET(Tag, ...) \
  __VA_ARGS__                              \
  struct Tag {};                           \
  BOLT_DETAIL_DEFINE(Tag, #__VA_ARGS__, STRINGIFY_CODE(__VA_ARGS__))

/// A statement that puts the code of `Dependency` ahead of that of `Type`.
#define BOLT_ADD_DEPENDENCY(Type, ...) ::bolt::cl::detail::add_dependency<Type, __VA_ARGS__>();

// NOLINTEND(bugprone-macro-parentheses)

namespace bolt::cl {

namespace detail {

/// The traits of a type whose code is that of another.
template <class Traits, class Source>
// NOLINTNEXTLINE(bugprone-crtp-constructor-accessibility): all static, never constructed
struct SharedCodeTraits : CodeTraits<Traits> {
  static constexpr bool source_is_ours = std::is_base_of_v<CodeTraits<Source>, Source>;

  static void add_dependencies_to(CodeList& list) {
    if constexpr (source_is_ours) Source::add_dependencies_to(list);
    CodeTraits<Traits>::add_dependencies_to(list);
  }
  static Code definition() {
    if constexpr (source_is_ours) {
      return Source::definition();
    } else {
      return {Source::get()};
    }
  }
  static constexpr bool may_change = !requires { requires !Source::may_change; };
};

template <class Type, class Dependency>
void add_dependency() {
  CodeList list;
  add_code_of<Dependency>(list);
  for (Code& piece : list.pieces) ClCode<Type>::dependencies().add(std::move(piece));
}

}  // namespace detail

// Bolt 1.x programs pass these to BOLT_CREATE_CLCODE. Iterators need no code of their own here.
inline const std::string deviceVectorIteratorTemplate = "/* device_vector::iterator */\n";
inline const std::string deviceTransformIteratorTemplate = "/* transform_iterator */\n";
inline const std::string deviceConstantIterator = "/* constant_iterator */\n";
inline const std::string deviceCountingIterator = "/* counting_iterator */\n";
inline const std::string devicePermutationIteratorTemplate = "/* permutation_iterator */\n";
inline const std::string CountIfEqual_OclCode = "/* CountIfEqual */\n";

}  // namespace bolt::cl
