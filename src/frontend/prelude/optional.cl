// `std::optional`, without `value()`, which may throw.
#include <move>

#pragma provides optional nullopt nullopt_t make_optional

namespace std {

struct nullopt_t {
  constexpr explicit nullopt_t(int) {}
};
constexpr nullopt_t nullopt{0};

namespace detail {

/// Room for a `T`. Without placement `new`, only a union can leave it unconstructed, and that can
/// be copied only if `T` is trivial to copy. So a `T` that can be made from nothing is always
/// there.
template <class T>
union Room {
  char nothing;
  T value;
  constexpr Room() : nothing() {}
  template <class U>
  constexpr Room(int, U&& given) : value(std::forward<U>(given)) {}
};

template <class T>
  requires(__is_constructible(T))
struct Room<T> {
  T value;
  constexpr Room() : value() {}
  template <class U>
  constexpr Room(int, U&& given) : value(std::forward<U>(given)) {}
};

}  // namespace detail

template <class T>
class optional {
 public:
  using value_type = T;

  constexpr optional() {}
  constexpr optional(nullopt_t) {}
  constexpr optional(const T& value) : room_(0, value), has_value_(true) {}
  template <class U>
    requires(!__is_class(remove_reference_t<U>) && __is_constructible(T, U))
  constexpr optional(U&& value) : room_(0, std::forward<U>(value)), has_value_(true) {}

  constexpr bool has_value() const { return has_value_; }
  constexpr explicit operator bool() const { return has_value_; }
  constexpr T& operator*() { return room_.value; }
  constexpr const T& operator*() const { return room_.value; }
  constexpr T* operator->() { return &room_.value; }
  constexpr const T* operator->() const { return &room_.value; }
  template <class U>
  constexpr T value_or(U&& other) const {
    return has_value_ ? room_.value : static_cast<T>(std::forward<U>(other));
  }
  constexpr void reset() { has_value_ = false; }
  constexpr void swap(optional& other) {
    using std::swap;
    if (has_value_ && other.has_value_) {
      swap(room_.value, other.room_.value);
    } else if (has_value_ || other.has_value_) {
      std::swap(room_, other.room_);
      std::swap(has_value_, other.has_value_);
    }
  }

  constexpr bool operator==(nullopt_t) const { return !has_value_; }
  template <class U>
  constexpr bool operator==(const U& value) const {
    return has_value_ && room_.value == value;
  }
  template <class U>
  constexpr bool operator==(const optional<U>& other) const {
    return has_value_ ? other && room_.value == *other : !other;
  }

 private:
  detail::Room<T> room_;
  bool has_value_ = false;
};

template <class T>
optional(T) -> optional<T>;
template <class T>
constexpr void swap(optional<T>& a, optional<T>& b) {
  a.swap(b);
}
template <class T>
constexpr optional<T> make_optional(T value) {
  return value;
}

}  // namespace std
