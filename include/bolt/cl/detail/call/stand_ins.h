// The algorithms take only random-access iterators. For the length of a call, one of these stands
// in for each iterator of another kind.
#pragma once

#include <cstddef>
#include <iterator>
#include <type_traits>
#include <utility>

#include "bolt/cl/detail/call/courses.h"

namespace bolt::cl::detail {

template <class T>
concept SequentialIterator = std::is_class_v<T> && !iterators::Proxy<T> && !Iterator<T> &&
                             (AnyIterator<T> || std::input_or_output_iterator<T>);

namespace iterators {

template <class Way>
class StandIn : public Facade<StandIn<Way>, std::random_access_iterator_tag,
                              typename Way::value_type, typename Way::reference> {
 public:
  using original = typename Way::original;
  static constexpr bool is_write_only = requires { requires Way::is_write_only; };

  explicit StandIn(Way* course = nullptr) : course_(course) {}

  typename Way::reference operator*() const { return course().item(position()); }
  void advance(std::ptrdiff_t n) { steps_ += n; }

  /// Each argument has a course of its own. Only subtracting two shows that they are of one range.
  std::ptrdiff_t distance_to(const StandIn& other) const {
    if constexpr (requires(const original& it) { it == it; }) {
      if (Way& theirs = other.course(); &theirs != &course()) {
        theirs.start_in_leader = course().position_of(theirs.origin());
        theirs.leader = &course();
      }
    }
    return other.position() - position();
  }

  /// After this, many threads may use the next `count` items.
  void reach(Index count) const { course().reach(position() + count); }
  /// Compares without reading ahead.
  bool is_at(const StandIn& last) const {
    return course().ends_at(position(), last.course().origin());
  }

  template <class T>
  Buffered<T> buffered() const {
    return course().template buffer_from<T>(position());
  }
  original restored() const { return course().iterator_at(position()); }

 private:
  Way& course() const { return course_->leader != nullptr ? *course_->leader : *course_; }
  Index position() const { return course_->start_in_leader + steps_; }

  Way* course_;
  Index steps_ = 0;
};

template <class It>
inline constexpr bool is_stand_in = false;
template <class Way>
inline constexpr bool is_stand_in<StandIn<Way>> = true;

template <class It>
inline constexpr bool is_appending = false;
template <class Out>
inline constexpr bool is_appending<StandIn<Appending<Out>>> = true;

/// True of a `Reading`, of its stand-ins, and of the results that hold one.
template <class It>
inline constexpr bool is_single_pass = false;
template <class It>
inline constexpr bool is_single_pass<Reading<It>> = true;
template <template <class...> class Result, class... T>
inline constexpr bool is_single_pass<Result<T...>> = (is_single_pass<T> || ...);

/// A call's result, with the caller's iterators in the place of stand-ins.
template <class T>
T restored(T result) {
  return result;
}

template <class Way>
auto restored(StandIn<Way> it) {
  return it.restored();
}

template <class T>
using Restored = decltype(iterators::restored(std::declval<T>()));

/// The results of `std::ranges`, and pairs.
template <template <class...> class Result, class... T>
  requires(is_stand_in<T> || ...)
Result<Restored<T>...> restored(Result<T...> result) {
  if constexpr (sizeof...(T) == 3) {
    auto& [a, b, c] = result;
    return {iterators::restored(a), iterators::restored(b), iterators::restored(c)};
  } else {
    auto& [a, b] = result;
    return {iterators::restored(a), iterators::restored(b)};
  }
}

}  // namespace iterators

/// An output that is about to be given `T`s.
template <class T, class It>
auto taking(It out) {
  if constexpr (iterators::is_stand_in<It>) {
    return out.template buffered<T>();
  } else {
    return out;
  }
}

// Holders give a call its `argument`, and `finish` when it has succeeded.

template <class T>
struct AsItIs {
  T& argument;
  static void finish() {}
};

template <SequentialIterator It>
struct StoodInFor {
  iterators::CourseOf<It> course;
  iterators::StandIn<iterators::CourseOf<It>> argument{&course};
  void finish() const { course.finish(); }
};

/// Among items that are iterators themselves, one of those is a value.
template <class T, class Item>
concept NeedsStandIn =
    SequentialIterator<T> && !(SequentialIterator<Item> && std::is_convertible_v<T, Item>);

/// `Item` is that of the call's first range.
template <class Item, class T, class It = std::remove_const_t<T>>
auto holder_of(T& argument) {
  if constexpr (NeedsStandIn<It, Item>) {
    return StoodInFor<It>{iterators::CourseOf<It>(argument)};
  } else {
    return AsItIs<T>{argument};
  }
}

/// `StopsAtResult` says that the call reads no input beyond the position that it returns.
template <bool StopsAtResult, class Call, class... Holders>
auto call_with_holders(const Call& call, Holders&&... holders) {
  using Returned = decltype(call(holders.argument...));
  static_assert(StopsAtResult || !iterators::is_single_pass<Returned>,
                "bolt::cl: this algorithm reads past the position that it returns, so it needs a "
                "forward iterator");
  if constexpr (std::is_void_v<Returned>) {
    call(holders.argument...);
    (holders.finish(), ...);
  } else {
    Returned result = call(holders.argument...);
    (holders.finish(), ...);
    using iterators::restored;
    return restored(std::move(result));
  }
}

}  // namespace bolt::cl::detail
