// includes, the four set operations and their by-key forms, on sorted ranges. Of equivalent items,
// the k-th of one range is paired with the k-th of the other, as in the standard. Each operation
// returns the ends of its outputs, which need room only for what it gives.
#pragma once

#include <algorithm>

#include "bolt/cl/detail/accessors/outputs.h"
#include "bolt/cl/detail/accessors/sorted_inputs.h"
#include "bolt/cl/detail/engines/sets.h"

namespace bolt::cl::detail::algorithms {

inline constexpr accessors::SetRule union_rule{
    .unpaired_a = true, .unpaired_b = true, .pairs = true};
inline constexpr accessors::SetRule intersection_rule{
    .unpaired_a = false, .unpaired_b = false, .pairs = true};
inline constexpr accessors::SetRule difference_rule{
    .unpaired_a = true, .unpaired_b = false, .pairs = false};
inline constexpr accessors::SetRule symmetric_difference_rule{
    .unpaired_a = true, .unpaired_b = true, .pairs = false};

constexpr Combining combining(accessors::SetRule rule) {
  return rule.unpaired_b ? Combining::sets : Combining::first_only;
}

/// Returns how many items went to each of `outs`.
template <class Both, class A, class B, class Less, OutputIterator... Outs>
Index combine_into(const Request& request, accessors::SetRule rule, Index a_count, const A& a,
                   Index b_count, const B& b, const Less& comp, Outs... outs) {
  const Index most =
      (rule.unpaired_a ? a_count : std::min(a_count, b_count)) + (rule.unpaired_b ? b_count : 0);
  Result<Index> given(request, 0);
  const GrowingOutputs outputs(most, *given, std::tuple(outs...));
  if (most > 0) {
    engines::combine_sets(request, {a_count, b_count, outputs.room(), rule}, a, b,
                          Both::order(comp), Both::storing(outputs.accessor()),
                          detail::result_sink(&*given));
  }
  outputs.check_room(request);
  return *given;
}

template <accessors::SetRule Rule, Iterator A, Iterator B, Iterator AValues, Iterator BValues,
          OutputIterator KeysOut, OutputIterator ValuesOut, class Less>
pair<KeysOut, ValuesOut> combine_by_key(const Request& request, A a, A a_last, B b, B b_last,
                                        AValues a_values, BValues b_values, KeysOut keys_out,
                                        ValuesOut values_out, Less comp) {
  using Both = KeyedSides<combining(Rule), A, B, AValues, BValues, Less>;
  const Index a_count = detail::length(request, a, a_last);
  const Index b_count = detail::length(request, b, b_last);
  const Index given = algorithms::combine_into<Both>(
      request, Rule, a_count, Both::a(a, a_values, a_count), b_count, Both::b(b, b_values, b_count),
      comp, detail::taking<typename Both::Keys::Given>(keys_out),
      detail::taking<typename Both::Values::Given>(values_out));
  return {keys_out + given, values_out + given};
}

template <accessors::SetRule Rule, Iterator A, Iterator B, OutputIterator Out, class Less>
Out combine(const Request& request, A a, A a_last, B b, B b_last, Out out, Less comp) {
  using Both = Sides<combining(Rule), A, B, Less>;
  const Index a_count = detail::length(request, a, a_last);
  const Index b_count = detail::length(request, b, b_last);
  return out + algorithms::combine_into<Both>(request, Rule, a_count, Both::a(a, a_count), b_count,
                                              Both::b(b, b_count), comp,
                                              detail::taking<typename Both::Given>(out));
}

/// Whether each item of the second range has a partner in the first.
BOLT_DETAIL_ALGORITHM((Iterator A, Iterator B,
                       SetOrder<A, B> Less = LessFor<A, B>),
                      bool, includes, (A, a, a_last)(B, b, b_last), (Less, comp, {})) {
  using Both = Sides<Combining::sets, A, B, Less>;
  const Index a_count = detail::length(request, a, a_last);
  const Index b_count = detail::length(request, b, b_last);
  Result<bool> has_all(request, b_count == 0);
  if (b_count > 0 && b_count <= a_count) {
    engines::combine_sets(
        request, {b_count, a_count, 0, difference_rule}, Both::b(b, b_count), Both::a(a, a_count),
        Both::order(comp), accessors::Nothing(),
        detail::make_accessor<accessors::IsZero, Index>(detail::result_sink(&*has_all)));
  }
  return *has_all;
}

// clang-format off
#define BOLT_DETAIL_SET_OPERATION(NAME, RULE)                                                    \
  BOLT_DETAIL_ALGORITHM_IF(                                                                      \
      (Iterator A, Iterator B, OutputFor<ItemOf<A>> Out, SetOrder<A, B> Less = LessFor<A, B>),   \
      (!(RULE).unpaired_b || OutputFor<Out, ItemOf<B>>),                                         \
      Out, NAME, (A, a, a_last)(B, b, b_last)(Out, out), (Less, comp, {})) {                     \
    return algorithms::combine<RULE>(request, a, a_last, b, b_last, out, comp);                  \
  }
#define BOLT_DETAIL_SET_OPERATION_BY_KEY(NAME, RULE)                                             \
  BOLT_DETAIL_ALGORITHM(                                                                         \
      (Iterator A, Iterator B, Iterator AValues, Iterator BValues, OutputIterator KeysOut,       \
       OutputIterator ValuesOut, SetOrder<A, B> Less = LessFor<A, B>),                           \
      (pair<KeysOut, ValuesOut>), NAME, (A, a, a_last)(B, b, b_last)(AValues, a_values)          \
      (BValues, b_values)(KeysOut, keys_out)(ValuesOut, values_out), (Less, comp, {})) {         \
    return algorithms::combine_by_key<RULE>(request, a, a_last, b, b_last, a_values, b_values,   \
                                            keys_out, values_out, comp);                         \
  }
// clang-format on

BOLT_DETAIL_SET_OPERATION(set_union, union_rule)
BOLT_DETAIL_SET_OPERATION(set_intersection, intersection_rule)
BOLT_DETAIL_SET_OPERATION(set_difference, difference_rule)
BOLT_DETAIL_SET_OPERATION(set_symmetric_difference, symmetric_difference_rule)
BOLT_DETAIL_SET_OPERATION_BY_KEY(set_union_by_key, union_rule)
BOLT_DETAIL_SET_OPERATION_BY_KEY(set_difference_by_key, difference_rule)
BOLT_DETAIL_SET_OPERATION_BY_KEY(set_symmetric_difference_by_key, symmetric_difference_rule)
#undef BOLT_DETAIL_SET_OPERATION
#undef BOLT_DETAIL_SET_OPERATION_BY_KEY

/// The second range has no values, as none of its items is given.
BOLT_DETAIL_ALGORITHM(
    (Iterator A, Iterator B, Iterator Values, OutputIterator KeysOut, OutputIterator ValuesOut,
     SetOrder<A, B> Less = LessFor<A, B>),
    (pair<KeysOut, ValuesOut>), set_intersection_by_key, (A, a, a_last)(B, b, b_last)
    (Values, values)(KeysOut, keys_out)(ValuesOut, values_out), (Less, comp, {})) {
  const constant_iterator unused(detail::with_all_bytes_zero<ItemOf<Values>>());
  return algorithms::combine_by_key<intersection_rule>(request, a, a_last, b, b_last, values,
                                                       unused, keys_out, values_out, comp);
}

}  // namespace bolt::cl::detail::algorithms
