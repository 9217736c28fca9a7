// An iterator that reads another's items through one functor, and writes them through a second.
#pragma once

#include <cstddef>
#include <type_traits>
#include <utility>

#include "bolt/cl/bolt.h"
#include "bolt/cl/detail/accessors/accessor_of.h"
#include "bolt/cl/detail/accessors/assignable.h"
#include "bolt/cl/detail/shared/adapted.h"
#include "bolt/cl/iterator/iterator_facade.h"

namespace bolt::cl {

namespace detail::iterators {

template <class Decode, class Encode, class It>
class CodedReference {
  using Item = ResultOf<Decode, ItemOf<It>>;
  using Accessor = accessors::Coded<Item, Decode, Encode, Items<It>>;

 public:
  explicit CodedReference(Accessor item) : item_(std::move(item)) {}
  CodedReference(const CodedReference&) = default;
  ~CodedReference() = default;

  operator Item() const { return item_.load(0); }

  // NOLINTBEGIN(misc-unconventional-assign-operator,bugprone-unhandled-self-assignment): a proxy is
  // assigned through const
  template <class T>
    requires Functor<Encode, ValueOf<T>>
  const CodedReference& operator=(const T& value) const {
    item_.store(0, iterators::value_of(value));
    return *this;
  }
  const CodedReference& operator=(const CodedReference& other) const {
    return *this = other.item_.load(0);
  }
  // NOLINTEND(misc-unconventional-assign-operator,bugprone-unhandled-self-assignment)

 private:
  /// The functors' call operators need not be const.
  mutable Accessor item_;
};

/// Item i is `decode(it[i])`, and assigning to it stores `encode(item)` there.
template <class Decode, class Encode, class It>
class transform_input_output_iterator
    : public Facade<transform_input_output_iterator<Decode, Encode, It>,
                    transform_input_output_iterator_tag, ResultOf<Decode, ItemOf<It>>,
                    CodedReference<Decode, Encode, It>> {
 public:
  using memory_system = typename bolt::cl::memory_system<It>::type;
  static constexpr bool is_output = OutputIterator<It>;
  static constexpr bool is_resident = detail::is_resident<It>;

  transform_input_output_iterator() = default;
  transform_input_output_iterator(It base, Decode decode, Encode encode)
      : base_(std::move(base)), decode_(std::move(decode)), encode_(std::move(encode)) {}

  const It& base() const { return base_; }

  CodedReference<Decode, Encode, It> operator*() const {
    return CodedReference<Decode, Encode, It>({decode_.get(), encode_.get(), {base_, {}}});
  }
  void advance(std::ptrdiff_t n) { base_ += n; }
  std::ptrdiff_t distance_to(const transform_input_output_iterator& other) const {
    return other.base_ - base_;
  }

  auto accessor(Use use) const {
    return detail::transformed(decode_.get(), detail::accessor_of(base_, use));
  }
  auto output_accessor(Use use) const {
    // An operator= from the functor's result may keep part of the old item.
    if (std::is_class_v<ItemOf<It>> && use.access == Access::write && use.written == nullptr)
      use.access = Access::write_some;
    return detail::make_accessor<accessors::Coded, ResultOf<Decode, ItemOf<It>>>(
        decode_.get(), encode_.get(), detail::accessor_of<Flow::output>(base_, use));
  }
  template <bool Before>
  Index room_for(Index wanted) const {
    return detail::room_at<Before>(base_, wanted);
  }

 private:
  It base_{};
  Assignable<Decode> decode_;
  Assignable<Encode> encode_;
};

}  // namespace detail::iterators

using detail::iterators::transform_input_output_iterator;

template <class Decode, class Encode, detail::Iterator It>
transform_input_output_iterator<Decode, Encode, It> make_transform_input_output_iterator(
    It base, Decode decode, Encode encode) {
  return {base, decode, encode};
}

}  // namespace bolt::cl
