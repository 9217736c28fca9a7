// Turns the parameters that BOLT_DETAIL_ALGORITHM is given into the lists of a declaration or a
// call.
#pragma once

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are parts of a declaration

// `EACH(PART, P)` gives `, PART` for each parameter. Two macros that call each other walk the
// sequence, which puts fewer notes into a user's errors than Boost's loops.
#define BOLT_DETAIL_EACH(PART, P) BOLT_DETAIL_ENDED(BOLT_DETAIL_##PART P)
#define BOLT_DETAIL_ENDED(...) BOLT_DETAIL_PASTE_END(__VA_ARGS__)
#define BOLT_DETAIL_PASTE_END(...) __VA_ARGS__##_END
#define BOLT_DETAIL_PARAMETER(Type, ...) \
  BOLT_DETAIL_TYPED(Type, __VA_ARGS__) BOLT_DETAIL_PARAMETER_2
#define BOLT_DETAIL_PARAMETER_2(Type, ...) \
  BOLT_DETAIL_TYPED(Type, __VA_ARGS__) BOLT_DETAIL_PARAMETER
#define BOLT_DETAIL_PARAMETER_END
#define BOLT_DETAIL_PARAMETER_2_END
#define BOLT_DETAIL_ARGUMENT(Type, ...) , __VA_ARGS__ BOLT_DETAIL_ARGUMENT_2
#define BOLT_DETAIL_ARGUMENT_2(Type, ...) , __VA_ARGS__ BOLT_DETAIL_ARGUMENT
#define BOLT_DETAIL_ARGUMENT_END
#define BOLT_DETAIL_ARGUMENT_2_END
#define BOLT_DETAIL_VALUE(Type, ...) BOLT_DETAIL_VALUES(__VA_ARGS__) BOLT_DETAIL_VALUE_2
#define BOLT_DETAIL_VALUE_2(Type, ...) BOLT_DETAIL_VALUES(__VA_ARGS__) BOLT_DETAIL_VALUE
#define BOLT_DETAIL_VALUE_END
#define BOLT_DETAIL_VALUE_2_END
#define BOLT_DETAIL_TYPE(Type, ...) , Type BOLT_DETAIL_TYPE_2
#define BOLT_DETAIL_TYPE_2(Type, ...) , Type BOLT_DETAIL_TYPE
#define BOLT_DETAIL_TYPE_END
#define BOLT_DETAIL_TYPE_2_END
#define BOLT_DETAIL_CLASS(Type, ...) , class Type BOLT_DETAIL_CLASS_2
#define BOLT_DETAIL_CLASS_2(Type, ...) , class Type BOLT_DETAIL_CLASS
#define BOLT_DETAIL_CLASS_END
#define BOLT_DETAIL_CLASS_2_END
#define BOLT_DETAIL_TYPED(Type, a, ...) , Type a __VA_OPT__(BOLT_DETAIL_TYPED_2(Type, __VA_ARGS__))
#define BOLT_DETAIL_TYPED_2(Type, b, ...) , Type b __VA_OPT__(, Type __VA_ARGS__)
// Only iterators share a type.
#define BOLT_DETAIL_VALUES(a, ...) , detail::iterators::value_of(a) __VA_OPT__(, __VA_ARGS__)
#define BOLT_DETAIL_LIST(PART, P) BOLT_DETAIL_WITHOUT_COMMA(BOLT_DETAIL_EACH(PART, P))
#define BOLT_DETAIL_WITHOUT_COMMA(...) BOLT_DETAIL_REST(__VA_ARGS__)
#define BOLT_DETAIL_REST(first, ...) __VA_ARGS__
#define BOLT_DETAIL_UNPACK(...) __VA_ARGS__
#define BOLT_DETAIL_OPTIONAL(...) __VA_OPT__(BOLT_DETAIL_OPTIONAL_1(__VA_ARGS__))
#define BOLT_DETAIL_OPTIONAL_1(P, ...) \
  BOLT_DETAIL_DEFAULTED P __VA_OPT__(BOLT_DETAIL_OPTIONAL_2(__VA_ARGS__))
#define BOLT_DETAIL_OPTIONAL_2(P, ...) \
  BOLT_DETAIL_DEFAULTED P __VA_OPT__(BOLT_DETAIL_DEFAULTED __VA_ARGS__)
#define BOLT_DETAIL_DEFAULTED(Type, name, ...) , Type name = __VA_ARGS__

// NOLINTEND(bugprone-macro-parentheses)
