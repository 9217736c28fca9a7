// The loops that one thread or work-item runs over a stretch of positions. Compiled by the host
// compiler and by the front end.
#pragma once

#include "bolt/cl/detail/shared/accessors.h"

namespace bolt::cl::detail::accessors {

template <class In, class Out>
void copy_serially(In& in, Out& out, Index first, Index last) {
  for (Index i = first; i < last; ++i) accessors::transfer(in, out, i);
}

/// The first position whose test is true, or `last`.
template <class Tests>
Index find_serially(Tests& tests, Index first, Index last) {
  while (first < last && !tests.load(first)) ++first;
  return first;
}

template <class T, class In, class Op>
T fold_serially(T aggregate, In& in, Op& op, Index first, Index last) {
  for (Index i = first; i < last; ++i) aggregate = op(aggregate, in.load(i));
  return aggregate;
}

/// Scans item i after items that add up to `aggregate`, and returns the new aggregate.
template <bool Exclusive, class T, class In, class Op, class Out>
T scan_one(T aggregate, In& in, Op& op, Out& out, Index i) {
  T next = op(aggregate, in.load(i));
  out.store(i, Exclusive ? aggregate : next);
  return next;
}

template <bool Exclusive, class T, class In, class Op, class Out>
void scan_serially(T aggregate, In& in, Op& op, Out& out, Index first, Index last) {
  for (Index i = first; i < last; ++i) {
    aggregate = accessors::scan_one<Exclusive>(aggregate, in, op, out, i);
  }
}

/// Starts an inclusive scan that has no init.
template <class In, class Op, class Out>
void start_scan_serially(In& in, Op& op, Out& out, Index last) {
  const auto first_item = in.load(0);
  out.store(0, first_item);
  accessors::scan_serially<false>(first_item, in, op, out, 1, last);
}

}  // namespace bolt::cl::detail::accessors
