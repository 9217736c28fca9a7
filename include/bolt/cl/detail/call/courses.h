// The three ways to follow an iterator that is not random-access. A course numbers the positions
// from its iterator on, and goes only as far as it is asked to.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <deque>
#include <functional>
#include <iterator>
#include <memory>
#include <type_traits>
#include <utility>
#include <vector>

#include "bolt/cl/detail/call/concepts.h"
#include "bolt/cl/detail/call/dispatch.h"
#include "bolt/cl/detail/call/output_buffer.h"
#include "bolt/cl/detail/error.h"
#include "bolt/cl/detail/shared/either.h"

namespace bolt::cl::detail::iterators {

/// Assigns a result to an output whose items are `Target`s, if that is known.
template <class Target, class Out, class T>
void hand_over(Out& out, T& result) {
  if constexpr (std::is_arithmetic_v<Target> && std::is_arithmetic_v<T>) {
    *out = static_cast<Target>(result);
  } else if constexpr (requires { *out = std::move(result); }) {
    *out = std::move(result);
  } else {
    *out = result;
  }
}

template <class Target, class Out, class A, class B>
void hand_over(Out& out, accessors::Either<A, B>& result) {
  if (result.is_second) return iterators::hand_over<Target>(out, result.second);
  iterators::hand_over<Target>(out, result.first);
}

template <class Derived>
class Course {
 public:
  /// Set once this course's iterator has been found on another, as `last` is on that of `first`.
  Derived* leader = nullptr;
  Index start_in_leader = 0;

  /// Where the results from position `start` on wait for `finish`.
  template <class T>
  Buffered<T> buffer_from(Index start) {
    const auto buffer = std::make_shared<OutputBuffer<T>>();
    deliver_ = [this, start, buffer] { static_cast<Derived&>(*this).deliver(start, *buffer); };
    return {{}, buffer.get()};
  }

  void finish() const {
    if (deliver_ && !only_builds()) deliver_();
  }

 private:
  friend Derived;
  Course() = default;

  std::function<void()> deliver_;
};

/// A forward iterator. The course keeps a copy of it for each position, so the items stay in place.
template <class It>
class Walk : public Course<Walk<It>> {
 public:
  using original = It;
  using value_type = ItemOf<It>;
  using reference = std::iter_reference_t<It>;

  explicit Walk(It origin) : places_{origin} {}

  It origin() const { return places_.front(); }
  reference item(Index i) { return *iterator_at(i); }
  void reach(Index count) { iterator_at(std::max<Index>(count - 1, 0)); }

  It iterator_at(Index i) {
    while (std::ssize(places_) <= i) {
      It next = places_.back();
      places_.push_back(++next);
    }
    return places_[static_cast<std::size_t>(i)];
  }

  /// The first that is asked for ends the range. What lies outside it then has the position -1.
  Index position_of(const auto& wanted) {
    Index i = 0;
    for (; !(iterator_at(i) == wanted); ++i) {
      if (i == length_) return -1;
    }
    if (length_ < 0) length_ = i;
    return i;
  }

  template <class T>
  void deliver(Index start, const OutputBuffer<T>& results) {
    It out = iterator_at(start);
    for (Index i = 0; i < results.size(); ++i, ++out) {
      iterators::hand_over<value_type>(out, results[i]);
    }
  }

 private:
  std::vector<It> places_;
  Index length_ = -1;
};

/// An input iterator. The course keeps the items, and steps past one only when it must, since that
/// may take the next from a stream.
template <class It>
class Reading : public Course<Reading<It>> {
 public:
  using original = It;
  using value_type = ItemOf<It>;
  using reference = const value_type&;

  explicit Reading(It origin) : current_(std::move(origin)) {}

  const It& origin() const { return current_; }
  void reach(Index count) {
    while (std::ssize(items_) < count) {
      // A call that only builds must leave the stream as it is.
      if (!only_builds()) step();
      items_.emplace_back(*current_);
      is_read_ = true;
    }
  }
  reference item(Index i) {
    reach(i + 1);
    return items_[static_cast<std::size_t>(i)];
  }

  /// Of the last item that was read, or of the next.
  It iterator_at(Index i) {
    reach(i);
    if (i == std::ssize(items_) && !only_builds()) step();
    return std::move(current_);
  }

  bool ends_at(Index i, const auto& end) {
    if (only_builds()) return i > 0 || current_ == end;
    reach(i);
    step();
    return current_ == end;
  }

  Index position_of(const auto& end) {
    while (!ends_at(std::ssize(items_), end)) reach(std::ssize(items_) + 1);
    return std::ssize(items_);
  }

 private:
  void step() {
    if (std::exchange(is_read_, false)) ++current_;
  }

  It current_;
  /// Whether the item at `current_` is the last of `items_`.
  bool is_read_ = false;
  std::deque<value_type> items_;
};

/// The items of an output iterator, where its type shows them.
template <class Out>
struct ItemsWritten : std::type_identity<void> {};

template <class Out>
  requires requires { typename Out::container_type::value_type; }
struct ItemsWritten<Out> : std::type_identity<typename Out::container_type::value_type> {};

template <class T, class Char, class Traits>
struct ItemsWritten<std::ostream_iterator<T, Char, Traits>> : std::type_identity<T> {};

/// Tells constraints what an output iterator can be assigned.
template <class Out>
struct AssignmentTo {
  template <class T>
    requires requires(Out& out, T&& item) { *out = std::forward<T>(item); }
  const AssignmentTo& operator=(T&& item) const;  // NOLINT(misc-unconventional-assign-operator)
};

/// The standard keeps the container of a `back_insert_iterator` for derived classes.
template <class Container>
struct BackOf : std::back_insert_iterator<Container> {
  Container& get() const { return *this->container; }
};

/// An output iterator. Only numbers have a say in the type of a call's results.
template <class Out>
class Appending : public Course<Appending<Out>> {
  using Target = typename ItemsWritten<Out>::type;

 public:
  static constexpr bool is_write_only = !Number<Target>;
  using original = Out;
  using value_type = std::conditional_t<is_write_only, char, Target>;
  using reference = AssignmentTo<Out>;

  explicit Appending(Out out) : out_(std::move(out)) {}

  Out iterator_at(Index /*end*/) { return std::move(out_); }

  template <class T>
  void deliver(Index start, const OutputBuffer<T>& results) {
    if (results.size() == 0) return;
    if (start != 0) throw Error(CL_INVALID_VALUE, "an output iterator cannot skip positions");
    if constexpr (OutputBuffer<T>::is_array && OneOf<Out, std::back_insert_iterator<std::vector<T>>,
                                                     std::back_insert_iterator<device_vector<T>>>) {
      auto& all = BackOf<typename Out::container_type>{out_}.get();
      all.insert(all.end(), results.begin(), results.begin() + results.size());
    } else {
      for (Index i = 0; i < results.size(); ++i, ++out_) {
        iterators::hand_over<Target>(out_, results[i]);
      }
    }
  }

 private:
  Out out_;
};

template <class It, class Tag>
concept HasCategory = std::derived_from<typename std::iterator_traits<It>::iterator_category, Tag>;

template <class It>
using CourseOf = std::conditional_t<
    std::forward_iterator<It> || HasCategory<It, std::forward_iterator_tag>, Walk<It>,
    std::conditional_t<std::input_iterator<It> || HasCategory<It, std::input_iterator_tag>,
                       Reading<It>, Appending<It>>>;

}  // namespace bolt::cl::detail::iterators
