// What the iterators of `std::views` are made of. Their classes are private, so their spellings
// tell them apart. That also spares each program <ranges>.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <iterator>
#include <memory>
#include <new>
#include <string_view>
#include <type_traits>
#include <utility>

#include "bolt/cl/detail/call/stand_ins.h"
#include "bolt/cl/detail/source/spelling.h"

namespace bolt::cl::detail::standard_views {

template <class It>
using BaseOf = std::remove_cvref_t<decltype(std::declval<const It&>().base())>;

template <class It>
concept Adaptor = requires { typename BaseOf<It>; } && type_spelling<It>.starts_with("std::");

template <class It>
concept Iota = std::is_class_v<It> && type_spelling<It>.starts_with("std::ranges::iota_view<") &&
               std::integral<ItemOf<It>> && sizeof(ItemOf<It>) <= sizeof(Index);

template <class It>
concept Transform = Adaptor<It> && type_spelling<It>.starts_with("std::ranges::transform_view<");

/// Also of `keys` and `values`.
template <class It>
concept Elements = Adaptor<It> && type_spelling<It>.starts_with("std::ranges::elements_view<");

/// Gives the items of its base.
template <class It>
concept Passing = Adaptor<It> && (type_spelling<It>.starts_with("std::move_iterator<") ||
                                  type_spelling<It>.starts_with("std::counted_iterator<") ||
                                  type_spelling<It>.starts_with("std::basic_const_iterator<"));

/// Item i comes from item i of its base.
template <class It>
concept InStep = Transform<It> || Elements<It> || Passing<It>;

/// The `N` of `elements_view<V, N>::iterator`.
template <Elements It>
constexpr std::size_t element_number() {
  const std::string_view view = type_spelling<It>.substr(0, type_spelling<It>.rfind(">::"));
  std::size_t number = 0;
  for (const char letter : view.substr(view.rfind(','))) {
    if (letter >= '0' && letter <= '9')
      number = 10 * number + static_cast<std::size_t>(letter - '0');
  }
  return number;
}

template <class It>
constexpr bool is_over_device_data() {
  if constexpr (Adaptor<It>) {
    return is_over_device_data<BaseOf<It>>();
  } else {
    const auto names = [](std::string_view type) {
      return type_spelling<It>.find(type) != std::string_view::npos;
    };
    return names("::DeviceIterator<") || names("::ViewIterator<") ||
           names("bolt::cl::device_vector<") || names("bolt::cl::view<");
  }
}

/// Whether `It` reaches device data through a view.
template <class It>
constexpr bool views_device_data() {
  if constexpr (iterators::is_stand_in<It>) {
    return views_device_data<typename It::original>();
  } else if constexpr (type_spelling<It>.starts_with("std::ranges::")) {
    return is_over_device_data<It>();
  } else if constexpr (Adaptor<It>) {
    return views_device_data<BaseOf<It>>();
  } else {
    return false;
  }
}

// The standard gives no access to the function of a transform view, so it is found by the layouts
// of these releases. An iterator holds its base and the view's address, and a view holds its base
// and the function. With any other library such a view stays on the host.
enum class Layout : std::uint8_t { unknown, base_first, base_last };

#if defined(_GLIBCXX_RELEASE) && _GLIBCXX_RELEASE <= 15
inline constexpr Layout layout = Layout::base_first;
#elif defined(_LIBCPP_VERSION) && _LIBCPP_VERSION >= 160000 && _LIBCPP_VERSION < 230000
inline constexpr Layout layout = Layout::base_last;
#else
inline constexpr Layout layout = Layout::unknown;
#endif

/// Of a member `T` in a class whose other member is `Base`.
template <class T, class Base>
inline constexpr std::size_t offset_beside =
    layout == Layout::base_last || std::is_empty_v<T>
        ? 0
        : (sizeof(Base) + alignof(T) - 1) / alignof(T) * alignof(T);

// Only an iterator's constructor names its view. `Probe` converts to whatever that takes, and in
// doing so defines `view_of`.
#pragma GCC diagnostic push
#ifdef __clang__
#pragma GCC diagnostic ignored "-Wundefined-inline"
#else
#pragma GCC diagnostic ignored "-Wnon-template-friend"
#endif
template <class It>
struct Question {
  friend auto view_of(Question question);
};
#pragma GCC diagnostic pop

template <class It, class View>
struct Answer {
  friend auto view_of(Question<It> /*question*/) { return std::type_identity<View>(); }
};

template <class It>
struct Probe {
  template <class View, std::size_t = sizeof(Answer<It, std::remove_const_t<View>>)>
#ifdef _LIBCPP_VERSION
  operator View&() const;
#else
  operator View*() const;
#endif
};

template <class It>
concept ShowsItsFunction = layout != Layout::unknown && Transform<It> &&
                           sizeof(It) == sizeof(std::pair<BaseOf<It>, void*>) &&
                           requires(const It& it) { It(Probe<It>(), it.base()); };

template <template <class, class> class View, class Base, class F>
const F& function_in(const std::byte* view, std::type_identity<View<Base, F>> /*type*/) {
  return *std::launder(reinterpret_cast<const F*>(view + offset_beside<F, Base>));
}

template <ShowsItsFunction It>
const auto& function_of(const It& it) {
  const auto* bytes = reinterpret_cast<const std::byte*>(std::addressof(it));
  const std::byte* view = nullptr;
  std::memcpy(static_cast<void*>(&view), bytes + offset_beside<void*, BaseOf<It>>, sizeof view);
  return standard_views::function_in(view, view_of(Question<It>()));
}

}  // namespace bolt::cl::detail::standard_views
