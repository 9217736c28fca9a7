// What bolt-cxx makes of a plain lambda. It rewrites `[a, &b](float x) { ... }` as
//
//   plain_lambda([] { return LambdaText{...}; },
//                [](Copied<A>::Seen a, Referred<B>::Seen b) { return [&](float x) { ... }; },
//                Copied<A>(a), Referred<B>(b))
//
// The second lambda captures nothing, so a capture that bolt-cxx missed does not compile.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstring>
#include <memory>
#include <string>
#include <tuple>
#include <type_traits>
#include <utility>

#include "bolt/cl/lambda.h"

namespace bolt::cl::detail {

template <class Site, class Bind, class... Slots>
class Closure;

/// A functor as it is at this moment, which is when a call takes it.
template <class T>
const T& frozen(const T& functor) {
  return functor;  // NOLINT(bugprone-return-const-ref-from-parameter): used within one expression
}

template <class Site, class Bind, class... Slots>
  requires(Slots::fits_device && ...)
auto frozen(const Closure<Site, Bind, Slots...>& closure) {
  return closure.apply(
      [](const Slots&... slots) { return detail::make_lambda(Site(), Bind(), slots.held()...); });
}

/// Of a functor that wraps another.
template <class T>
  requires requires(const T& wrapper) { wrapper.bolt_frozen(); }
auto frozen(const T& wrapper) {
  return wrapper.bolt_frozen();
}

template <class T>
using Frozen = std::remove_cvref_t<decltype(detail::frozen(std::declval<const T&>()))>;

namespace iterators {

/// Every algorithm passes its arguments through this.
template <class Site, class Bind, class... Slots>
decltype(auto) value_of(const Closure<Site, Bind, Slots...>& closure) {
  return detail::frozen(closure);
}

}  // namespace iterators

template <class T>
inline constexpr bool is_whole_vector = false;
template <class T>
inline constexpr bool is_whole_vector<device_vector<T>> = true;

/// Whether `frozen` makes something else of a `T`.
template <class T>
inline constexpr bool is_live = false;
template <class Site, class Bind, class... Slots>
inline constexpr bool is_live<Closure<Site, Bind, Slots...>> = (Slots::fits_device && ...);

/// What a lambda's body has under the name of a variable.
template <class T>
decltype(auto) seen(T& variable) {
  using Plain = std::remove_const_t<T>;
  if constexpr (is_whole_vector<Plain>) {
    return view(variable);
  } else if constexpr (is_device_iterator<Plain> && !is_reversed_device_iterator<Plain>) {
    using Iterator = decltype(view(variable.getContainer()).begin());
    if (variable == Plain()) return Iterator();
    return Iterator(view(variable.getContainer()).begin() + variable.m_Index);
  } else if constexpr (is_live<Plain>) {
    return detail::frozen(variable);
  } else {
    return variable;
  }
}

template <class T>
using SeenAs = decltype(detail::seen(std::declval<T&>()));

/// Whether the body has the variable itself.
template <class T>
concept SeenAsItself = std::is_reference_v<SeenAs<T>>;

template <class T>
concept CopiesAsBytes = Bytewise<T> && !std::is_volatile_v<T> &&
                        std::is_copy_constructible_v<std::remove_all_extents_t<T>>;

/// A capture by value.
template <class T>
class Copied {
  using Item = std::remove_all_extents_t<T>;
  static constexpr bool may_point_at_itself =
      !std::is_trivially_copy_constructible_v<Item> && alignof(T) >= alignof(void*);

 public:
  // A copy of a vector ends with its closure, so no view can stand for it.
  using Seen =
      const std::conditional_t<is_whole_vector<T>, T, std::remove_cvref_t<SeenAs<const T>>>&;
  static constexpr bool fits_device = CopiesAsBytes<T> && !may_point_at_itself;
  static constexpr bool may_change = is_live<T>;

  template <class U>
    requires(!std::is_array_v<T> && !std::is_same_v<std::remove_cvref_t<U>, Copied>)
  explicit Copied(U&& value) : value_(std::forward<U>(value)) {}

  explicit Copied(const T& array)
    requires std::is_array_v<T> && std::is_trivially_copyable_v<T>
  {
    std::memcpy(static_cast<void*>(&value_), &array, sizeof(T));
  }

  decltype(auto) get() const {
    if constexpr (is_whole_vector<T>) {
      return (value_);
    } else {
      return detail::seen(value_);
    }
  }
  decltype(auto) held() const { return get(); }

  static Capture capture() {
    if (fits_device) return detail::capture_of(std::type_identity<std::remove_cvref_t<Seen>>());
    return {device_type<T>(), CopiesAsBytes<T> ? Capture::Kind::own_copy : Capture::Kind::owner};
  }

 private:
  T value_;
};

/// A capture by reference.
template <class T>
class Referred {
  static constexpr std::size_t most_bytes = 1 << 16;

 public:
  using Seen = std::conditional_t<SeenAsItself<T>, T&, const SeenAs<T>&>;
  static constexpr bool fits_device =
      !SeenAsItself<T> || (CopiesAsBytes<T> && sizeof(T) <= most_bytes);
  static constexpr bool may_change = true;

  /// This holds bolt-cxx to its word on whether the variable is const.
  template <std::same_as<T> U>
  explicit Referred(U& variable) : variable_(std::addressof(variable)) {}

  decltype(auto) get() const { return detail::seen(*variable_); }
  auto held() const {
    if constexpr (SeenAsItself<T>) {
      return Snapshot<T>(*variable_);
    } else {
      return get();
    }
  }

  static Capture capture() {
    if (fits_device) return detail::capture_of(std::type_identity<std::remove_cvref_t<Seen>>());
    return {device_type<std::remove_cv_t<T>>(),
            CopiesAsBytes<T> ? Capture::Kind::large : Capture::Kind::owner};
  }

 private:
  T* variable_;
};

/// A capture by reference of a `device_vector` for which no view can stand.
template <class T>
class ReferredVector {
 public:
  using Seen = T&;
  static constexpr bool fits_device = false;
  static constexpr bool may_change = true;

  template <std::same_as<T> U>
  explicit ReferredVector(U& vector) : vector_(std::addressof(vector)) {}

  T& get() const { return *vector_; }

  static Capture capture() {
    return {device_type<std::remove_cvref_t<SeenAs<T>>>(), Capture::Kind::whole_vector};
  }

 private:
  T* vector_;
};

template <class Slot>
struct WholeSlot : std::type_identity<Slot> {};
template <class T>
  requires is_whole_vector<std::remove_const_t<T>>
struct WholeSlot<Referred<T>> : std::type_identity<ReferredVector<T>> {};

/// For a variable that the body may copy, measure or choose an overload by.
template <class Slot>
using UsedWhole = typename WholeSlot<Slot>::type;

/// A member of this type may be a `static const` that has a value but no address.
template <class Declared>
concept MayLackAddress = std::is_const_v<Declared> && !std::is_volatile_v<Declared> &&
                         (std::is_integral_v<Declared> || std::is_enum_v<Declared>);

template <class Declared, class Slot>
using UnlessConstant =
    std::conditional_t<MayLackAddress<Declared>, Copied<std::remove_const_t<Declared>>, Slot>;
template <class Declared, class Reference>
using ValueIfConstant =
    std::conditional_t<MayLackAddress<Declared>, std::remove_const_t<Declared>, Reference>;

template <class Declared>
using ByValue = Copied<std::remove_cvref_t<Declared>>;
template <class Declared>
using ByReference = Referred<std::remove_reference_t<Declared>>;
/// For a member in a const function, or a copy that an enclosing lambda holds.
template <class Declared>
using ByConstReference = Referred<const std::remove_reference_t<Declared>>;
template <class Initializer>
using ByInitializer = Copied<std::decay_t<Initializer>>;

/// A lambda whose captures may yet change, or cannot be copied as bytes.
template <class Site, class Bind, class... Slots>
class Closure {
  using Body = std::invoke_result_t<Bind, typename Slots::Seen...>;

 public:
  explicit Closure(Slots&&... slots) : slots_(std::move(slots)...) {}

  template <class... Arguments>
  std::invoke_result_t<Body, Arguments...> operator()(Arguments&&... arguments) const
      noexcept(std::is_nothrow_invocable_v<Body, Arguments...>) {
    return apply([&](const Slots&... slots) -> decltype(auto) {
      return Bind()(slots.get()...)(std::forward<Arguments>(arguments)...);
    });
  }

  template <class F>
  decltype(auto) apply(const F& f) const {
    return std::apply(f, slots_);
  }

 private:
  std::tuple<Slots...> slots_;
};

template <class Site, class Bind, class... Slots>
constexpr auto plain_lambda(Site /*site*/, Bind /*bind*/, Slots... slots) {
  if constexpr (sizeof...(Slots) == 0) {
    return Lambda<Site, Bind>();
  } else if constexpr (((Slots::fits_device && !Slots::may_change) && ...)) {
    return detail::make_lambda(Site(), Bind(), slots.held()...);
  } else {
    return Closure<Site, Bind, Slots...>(std::move(slots)...);
  }
}

/// For a `Closure` that no call could freeze.
void add_obstacle_of_held(const LambdaText& text, CodeList& list);

template <class Site, class Bind, class... Slots>
struct Structure<Closure<Site, Bind, Slots...>> {
  static std::string name() { return "lambda"; }
  static void add_code_of_parts(CodeList& list) {
    add_code_of_captures(Site()(), {Slots::capture()...}, list);
    add_obstacle_of_held(Site()(), list);
  }
};

/// A lambda that stays as it was written. `Reason()()` says why.
template <class Reason, class Written>
struct HostLambda : Written {};

template <class Reason, class Written>
constexpr HostLambda<Reason, Written> host_lambda(Reason /*reason*/, Written written) {
  return {std::move(written)};
}

template <class Reason, class Written>
struct Structure<HostLambda<Reason, Written>> {
  static std::string name() { return "lambda"; }
  static void add_code_of_parts(CodeList& list) { list.obstacles.emplace_back(Reason()()); }
};

}  // namespace bolt::cl::detail
