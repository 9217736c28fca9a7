// What holds for each kind of host. hosts_test.cpp puts it to the front end, and
// scripts/hosts/compilers to clang's target for that host. Both define one of LINUX, APPLE, MINGW
// and MSVC.
#define SAME(a, ...) static_assert(__is_same(decltype(a), __VA_ARGS__))
#define LAID_OUT(T, itanium, microsoft) static_assert(sizeof(T) == (IS_MSVC ? microsoft : itanium))

#ifdef MSVC
#define IS_MSVC 1
#else
#define IS_MSVC 0
#endif

SAME(1L, long);
SAME(1ULL, unsigned long long);
SAME(1L + 1, long);
SAME(1L + 1LL, long long);
static_assert(!__is_same(long, int) && !__is_same(long, long long) && sizeof(long long) == 8);

constexpr int which(int) { return 0; }
constexpr int which(long) { return 1; }
constexpr int which(long long) { return 2; }

#if defined(MINGW) || defined(MSVC)
static_assert(sizeof(long) == 4 && alignof(unsigned long) == 4);
static_assert(0UL - 1 == 0xFFFFFFFF && (0x80000000UL << 1) == 0 && long(0x100000005LL) == 5);
SAME(sizeof(int), unsigned long long);
SAME((int*)nullptr - (int*)nullptr, long long);
SAME(1L + 1U, unsigned long);
SAME(1LL + 1UL, long long);
SAME(2147483648, long long);
SAME(2147483648L, long long);
SAME(0x80000000L, unsigned long);
SAME(0x100000000UL, unsigned long long);
static_assert(!(-1L < 1U));
#else
static_assert(sizeof(long) == 8 && -1L < 1U);
SAME(sizeof(int), unsigned long);
SAME(1L + 1U, long);
SAME(1LL + 1UL, unsigned long long);
SAME(2147483648, long);
#endif

#ifdef LINUX
static_assert(which(int64_t()) == 1 && which(intmax_t()) == 1 && which(ptrdiff_t()) == 1);
#elif defined(APPLE)
static_assert(which(int64_t()) == 2 && which(intmax_t()) == 1 && which(ptrdiff_t()) == 1);
#else
static_assert(which(int64_t()) == 2 && which(intmax_t()) == 2 && which(ptrdiff_t()) == 2);
#endif

struct Empty {};
struct Other {};
struct Third {};
struct Padded { Padded() {} int number; char letter; };
struct alignas(16) Wide { int number; };

struct InTail : Padded { char more; };
struct AfterOne : Empty { int number; };
struct AfterTwo : Empty, Other { int number; };
struct OnlyEmpty : Empty, Other, Third {};
struct EmptyLast : Padded, Empty { char more; };
struct Twice : Empty { Empty again; int number; };
struct HoldsEmpty { Empty none; char letter; };
struct AfterHolder : HoldsEmpty, Other { char more; };
struct InAlignment : Wide { int more; };
struct Overlaid { [[no_unique_address]] Empty none; int number; };

LAID_OUT(InTail, 8, 12);
LAID_OUT(AfterOne, 4, 4);
LAID_OUT(AfterTwo, 4, 8);
LAID_OUT(OnlyEmpty, 1, 2);
LAID_OUT(EmptyLast, 8, 12);
LAID_OUT(Twice, 8, 8);
LAID_OUT(AfterHolder, 3, 4);
LAID_OUT(InAlignment, 32, 16);
LAID_OUT(Overlaid, 4, 8);
static_assert(__is_empty(OnlyEmpty));
