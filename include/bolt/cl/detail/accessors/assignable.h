// A functor inside an iterator.
#pragma once

#include <optional>
#include <type_traits>
#include <utility>

namespace bolt::cl::detail::iterators {

/// Makes a functor assignable, which lambdas and structs with const members are not.
template <class F>
class Assignable {
 public:
  Assignable()
    requires std::is_default_constructible_v<F>
      : f_(std::in_place) {}
  explicit Assignable(const F& f) : f_(f) {}
  Assignable(const Assignable&) = default;
  Assignable& operator=(const Assignable& other) {
    if (this != &other) f_.emplace(other.get());
    return *this;
  }
  ~Assignable() = default;

  const F& get() const { return *f_; }  // NOLINT(bugprone-unchecked-optional-access): never empty

 private:
  std::optional<F> f_;
};

}  // namespace bolt::cl::detail::iterators
