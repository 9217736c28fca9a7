// merge.
#pragma once

#include "bolt/cl/detail/engines/merge.h"

namespace bolt::cl::detail::algorithms {

template <class A, class B>
using CommonItem = std::common_type_t<ItemOf<A>, ItemOf<B>>;

/// Merges two sorted ranges, taking from the first on ties, and returns the output's end. Items of
/// different types are converted to their common type. NaNs are ordered as by `sort`.
template <Iterator A, Iterator B, OutputIterator Out,
          Relation<CommonItem<A, B>> Less = less<CommonItem<A, B>>>
Out merge(const Request& request, A a_first, A a_last, B b_first, B b_last, Out out,
          Less comp = {}) {
  using T = CommonItem<A, B>;
  const Index a_count = detail::length(request, a_first, a_last);
  const Index b_count = detail::length(request, b_first, b_last);
  engines::merge(request, a_count,
                 detail::converted<T>(detail::source(a_first, a_count, Reach::anywhere)), b_count,
                 detail::converted<T>(detail::source(b_first, b_count, Reach::anywhere)),
                 detail::order_of<T>(comp), detail::sink<T>(out, a_count + b_count));
  return out + (a_count + b_count);
}

}  // namespace bolt::cl::detail::algorithms

BOLT_DETAIL_PUBLISH(merge)
