// `std::span`. It takes the address space of its items, as a pointer does.
#include <array>
#include <cstdint>
#include <type_traits>

#pragma provides span dynamic_extent as_bytes as_writable_bytes

namespace std {

constexpr size_t dynamic_extent = size_t(-1);

template <class T, size_t Extent = dynamic_extent>
class span;

namespace detail {

/// How many items the type of an array or a span says that it has.
template <class Range>
constexpr size_t extent_of = dynamic_extent;
template <class T, size_t N>
constexpr size_t extent_of<T[N]> = N;
template <class T, size_t N>
constexpr size_t extent_of<array<T, N>> = N;
template <class T, size_t N>
constexpr size_t extent_of<span<T, N>> = N;

template <class T, size_t N>
constexpr T* first_of(T (&items)[N]) {
  return items;
}
template <class Range>
constexpr auto first_of(Range& items) -> decltype(items.data()) {
  return items.data();
}

template <class Range>
using item_of = remove_pointer_t<decltype(detail::first_of(std::declval<Range&>()))>;

template <class Item, class T>
concept SeenAs = is_same_v<Item, T> || is_same_v<const Item, T>;

template <size_t Extent>
struct SpanSize {
  constexpr SpanSize(size_t /*count*/) {}
  static constexpr size_t count = Extent;
};
template <>
struct SpanSize<dynamic_extent> {
  size_t count;
};

}  // namespace detail

template <class T, size_t Extent>
class span {
  static constexpr bool is_fixed = Extent != dynamic_extent;

 public:
  using element_type = T;
  using value_type = remove_cv_t<T>;
  using size_type = size_t;
  using difference_type = ptrdiff_t;
  using pointer = T*;
  using const_pointer = const T*;
  using reference = T&;
  using const_reference = const T&;
  using iterator = T*;
  static constexpr size_t extent = Extent;

  constexpr span()
    requires(!is_fixed || Extent == 0)
      : first_(nullptr), size_{0} {}

  template <detail::SeenAs<T> Item>
  constexpr explicit(is_fixed) span(Item* first, size_t count) : first_(first), size_{count} {}

  template <detail::SeenAs<T> Item, class End>
  constexpr explicit(is_fixed) span(Item* first, End* last)
      : first_(first), size_{size_t(last - first)} {}

  template <class Range, size_t N = detail::extent_of<remove_cvref_t<Range>>>
    requires(!is_same_v<remove_cvref_t<Range>, span> && detail::SeenAs<detail::item_of<Range>, T> &&
             (!is_fixed || N == dynamic_extent || N == Extent))
  constexpr explicit(is_fixed && N == dynamic_extent) span(Range&& items)
      : first_(detail::first_of(items)), size_{N} {
    if constexpr (N == dynamic_extent && !is_fixed) size_.count = items.size();
  }

  constexpr size_t size() const { return size_.count; }
  constexpr size_t size_bytes() const { return size() * sizeof(T); }
  constexpr bool empty() const { return size() == 0; }

  constexpr T& operator[](size_t i) const { return first_[i]; }
  constexpr T& front() const { return first_[0]; }
  constexpr T& back() const { return first_[size() - 1]; }
  constexpr T* data() const { return first_; }
  constexpr T* begin() const { return first_; }
  constexpr T* end() const { return first_ + size(); }

  constexpr span<T> first(size_t count) const { return {first_, count}; }
  constexpr span<T> last(size_t count) const { return {end() - count, count}; }
  constexpr span<T> subspan(size_t offset, size_t count = dynamic_extent) const {
    return {first_ + offset, count == dynamic_extent ? size() - offset : count};
  }

  template <size_t Count>
  constexpr span<T, Count> first() const {
    return span<T, Count>(first_, Count);
  }
  template <size_t Count>
  constexpr span<T, Count> last() const {
    return span<T, Count>(end() - Count, Count);
  }
  template <size_t Offset, size_t Count = dynamic_extent>
  constexpr auto subspan() const {
    constexpr size_t left = Count == dynamic_extent && is_fixed ? Extent - Offset : Count;
    return span<T, left>(subspan(Offset, Count));
  }

 private:
  T* first_;
  [[no_unique_address]] detail::SpanSize<Extent> size_;
};

template <class T, class End>
span(T*, End) -> span<T>;
template <class Range>
span(Range&&) -> span<detail::item_of<Range>, detail::extent_of<remove_cvref_t<Range>>>;

namespace detail {
template <class Byte, class T, size_t N>
auto bytes_of(span<T, N> items) {
  using Bytes = span<Byte, N == dynamic_extent ? N : N * sizeof(T)>;
  return Bytes(reinterpret_cast<Byte*>(items.data()), items.size_bytes());
}
}  // namespace detail

template <class T, size_t N>
auto as_bytes(span<T, N> items) {
  return detail::bytes_of<const byte>(items);
}
template <class T, size_t N>
auto as_writable_bytes(span<T, N> items) {
  return detail::bytes_of<byte>(items);
}

}  // namespace std
