// What each compiler spells in its own way. No other header, and no source, has such a spelling.
#pragma once

#if defined(_MSC_VER) && !defined(__clang__)

#define BOLT_DETAIL_SIGNATURE __FUNCSIG__
#define BOLT_DETAIL_NOINLINE __declspec(noinline)
#define BOLT_DETAIL_PRIORITY(number)
#define BOLT_DETAIL_UNROLL(turns)

#else

/// The enclosing function's declaration, as a string.
#define BOLT_DETAIL_SIGNATURE __PRETTY_FUNCTION__

#define BOLT_DETAIL_NOINLINE [[gnu::noinline]]

/// An attribute that has a static object made before those of a higher number, or of none.
#define BOLT_DETAIL_PRIORITY(number) gnu::init_priority(number)

#define BOLT_DETAIL_PRAGMA(words) _Pragma(#words)
#define BOLT_DETAIL_UNROLL(turns) BOLT_DETAIL_PRAGMA(GCC unroll turns)

#endif

#ifdef _MSC_VER
#define BOLT_DETAIL_ALIGNED(bytes) __declspec(align(bytes))
#else
#define BOLT_DETAIL_ALIGNED(bytes) __attribute__((aligned(bytes)))
#endif

/// Keeps the loader from merging a symbol with its namesakes in other modules. Windows never does.
#ifdef _WIN32
#define BOLT_DETAIL_HIDDEN
#else
#define BOLT_DETAIL_HIDDEN [[gnu::visibility("hidden")]]
#endif

/// Marks a function whose loop matters. At -O2, g++ vectorises hardly any loop unless it is asked.
/// Before version 12 the attribute would also drop the user's own options.
#if !defined(__clang__) && __GNUC__ >= 12 && defined(__OPTIMIZE__) && !defined(__OPTIMIZE_SIZE__)
#define BOLT_DETAIL_VECTORISED [[gnu::optimize("vect-cost-model=dynamic", "unswitch-loops")]]
#else
#define BOLT_DETAIL_VECTORISED
#endif

/// Zeroes the padding of an object. It is not defined where the compiler cannot.
#ifdef __has_builtin
#if __has_builtin(__builtin_clear_padding)
#define BOLT_DETAIL_CLEAR_PADDING(pointer) __builtin_clear_padding(pointer)
#endif
#endif

/// These go around a string of device code that the host compiles too. In other strings, `long` is
/// OpenCL's, and on Windows that is not the host's.
#ifdef _WIN32
#define BOLT_DETAIL_HOST_TEXT_BEGIN "\n#pragma BOLT long host\n"
#define BOLT_DETAIL_HOST_TEXT_END "\n#pragma BOLT long opencl\n"
#else
#define BOLT_DETAIL_HOST_TEXT_BEGIN ""
#define BOLT_DETAIL_HOST_TEXT_END ""
#endif
