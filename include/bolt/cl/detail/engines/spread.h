// The spread engine, a load-balanced search: it makes an item for each rank of each segment. The
// work is divided by items, so the segments' lengths do not matter.
#pragma once

#include <functional>
#include <string>
#include <tuple>
#include <vector>

#include "bolt/cl/detail/accessors/outputs.h"
#include "bolt/cl/detail/engines/offsets.h"
#include "bolt/cl/detail/host/copy.h"
#include "bolt/cl/detail/shared/spread.h"

namespace bolt::cl::detail::on_device {
/// The offsets run from 0 to `count`.
void spread(const Request& request, Index count, Index segments, Term& offsets, Term& values,
            const Term& make, Term& out);

/// These two lend `use` the offsets that some counts add up to, with their `total` as by
/// `AddCounts`. They wait.
void with_offsets(const Request& request, Index segments, Term& counts,
                  const std::function<void(Index total, Term& offsets)>& use);
/// The counts are those of each item's matches in `b`, and `values` are as `PairingRank` takes
/// them.
void with_matches(const Request& request, Index a_count, Term& a, Index b_count, Term& b,
                  Term& question,
                  const std::function<void(Index total, Term& offsets, Term& values)>& use);
}  // namespace bolt::cl::detail::on_device

namespace bolt::cl::detail::engines {

template <class Offsets, class Values, class Make, class Out>
void spread_on_host(Path path, Index count, Index segments, const Offsets& offsets,
                    const Values& values, const Make& make, const Out& out) {
  if (count == 0) return;
  const auto chunks = on_host::Chunks::for_path(path, count);
  const auto spread_chunk = [&](std::size_t chunk, Offsets own_offsets, Values own_values,
                                Make own_make, Out own_out) {
    accessors::spread_serially(segments, own_offsets, own_values, own_make, own_out,
                               chunks.first(chunk), chunks.last(chunk));
  };
  on_host::for_each_chunk(chunks, spread_chunk, offsets, values, make, out);
}

/// The value of a segment is its number.
template <class Offsets, class Make, class Out>
void spread(const Request& request, const CheckedOffsets<Offsets>& checked, const Make& make,
            const Out& out) {
  const Index count = checked.items();
  if (count == 0) return;
  const auto offsets = engines::rebased(checked);
  const auto numbers = detail::positions();
  Term offset_term = detail::describe(offsets);
  Term value_term = detail::describe(numbers);
  const Term make_term = detail::describe(make);
  Term out_term = detail::describe(out);
  engines::refuse_overlap(request, {&offset_term, &out_term});
  const Path path =
      dispatch(request, Work::streaming_at_once, count, {&offset_term, &make_term, &out_term},
               [&](Sizes sized) {
                 on_device::spread(request, sized(count), sized.part(checked.segments), offset_term,
                                   value_term, make_term, out_term);
               });
  if (path == Path::device) return;
  on_host::Mappings mapped;
  engines::spread_on_host(path, count, checked.segments, mapped(offsets), numbers, make,
                          mapped(out));
}

/// Throws unless `total`, as by `AddCounts`, is a number of items.
inline void check_total(const Request& request, Index total) {
  if (total == accessors::overflowed_counts) refuse(request, "the counts add up to 2^63 or more");
  if (total < 0) refuse(request, "count " + std::to_string(-1 - total) + " is negative");
}

/// The accessor of `outs` for `total` items. Throws if they do not fit, or would lie on an input.
template <OutputIterator... Outs>
auto spread_outputs(const Request& request, const Index& total, const std::tuple<Outs...>& outs,
                    const Term& in, const Term& other_in) {
  engines::check_total(request, total);
  const GrowingOutputs outputs(total, total, outs);
  outputs.check_room(request);
  const auto accessor = outputs.accessor();
  const Term term = detail::describe(accessor);
  engines::refuse_overlap(request, {&in, &other_in, &term});
  return accessor;
}

/// The same for `dispatch`, before the total is known.
template <OutputIterator... Outs>
auto empty_outputs(const std::tuple<Outs...>& outs) {
  static constexpr Index none = 0;
  return GrowingOutputs(none, none, outs).accessor();
}

/// Turns counts as by `CheckedCounts`, from `offsets[1]` on, into offsets. Returns their total.
inline Index add_up_counts(Path path, std::vector<Index>& offsets) {
  const auto all = detail::in_place(offsets.begin(), std::ssize(offsets));
  on_host::scan<false>(on_host::Chunks::for_path(path, std::ssize(offsets)), all,
                       accessors::AddCounts<Index>(), accessors::Nothing(), all);
  return offsets.back();
}

/// So many items are enough for `dispatch` to consider the threads.
inline constexpr Index least_measured = Index{1} << 11;

/// Repeats each value as often as its count says. The call's result is how many items that makes.
template <class Counts, class Values, OutputIterator Out>
Index expand(const Request& request, Index segments, const Counts& counts, const Values& values,
             Out out) {
  Result<Index> result(request, 0);
  if (segments == 0) return 0;
  const std::tuple outs(out);
  auto checked = detail::make_accessor<accessors::CheckedCounts, Index>(counts);
  const auto unsized = engines::empty_outputs(outs);
  using Outputs = std::remove_const_t<decltype(unsized)>;
  Term count_term = detail::describe(checked);
  Term value_term = detail::describe(values);
  Term out_term = detail::describe(unsized);
  detail::move_as_bytes<Values, Outputs>(value_term, out_term);
  const auto outputs = [&](const Index& total) {
    return engines::spread_outputs(request, total, outs, detail::describe(checked),
                                   detail::describe(values));
  };
  const auto spread = [&](Sizes sized, Index total, Term& offsets) {
    const Outputs items = outputs(total);
    out_term = detail::describe(items);
    detail::move_as_bytes<Values, Outputs>(value_term, out_term);
    const accessors::Nothing make;
    if (sized(result.set(total)) == 0) return;
    on_device::spread(request.waiting(), sized(total), sized(segments), offsets, value_term,
                      detail::describe(make), out_term);
  };
  const Term unsized_term = out_term;
  // A few segments may have many items, and the host's first chunk will show whether they do.
  const Index guessed = std::max(segments, least_measured);
  const Path path = dispatch(request, Work::streaming_at_once, guessed,
                             {&count_term, &value_term, &unsized_term}, [&](Sizes sized) {
                               on_device::with_offsets(request.waiting(), sized(segments),
                                                       count_term, std::bind_front(spread, sized));
                             });
  if (path == Path::device) return *result;

  on_host::Mappings mapped;
  std::vector<Index> offsets(static_cast<std::size_t>(segments) + 1);
  on_host::copy(on_host::Chunks::for_path(path, segments), mapped(checked),
                detail::sink<Index>(offsets.begin() + 1, segments));
  const Index total = engines::add_up_counts(path, offsets);
  const Outputs items = outputs(total);
  engines::spread_on_host(path, total, segments, detail::source(offsets.begin(), segments + 1),
                          mapped(values), accessors::Nothing(), mapped(items));
  return result.set(total);
}

/// Stores the positions of each pair of equivalent items in `outs`, which are two or none. The
/// call's result is how many pairs there are. Both inputs must reach anywhere.
template <class A, class B, class Order, OutputIterator... Outs>
Index join(const Request& request, Index a_count, const A& a, Index b_count, const B& b,
           const Order& order, const std::tuple<Outs...>& outs) {
  using Pair = accessors::Link<Index, Index>;
  constexpr bool stores = sizeof...(Outs) > 0;
  Result<Index> result(request, 0);
  if (a_count == 0 || b_count == 0) return 0;
  const auto question = detail::make_accessor<accessors::MatchingRun, Pair>(order);
  const accessors::PairingRank<Pair> make;
  const auto unsized = engines::empty_outputs(outs);
  Term a_term = detail::describe(a);
  Term b_term = detail::describe(b);
  Term question_term = detail::describe(question);
  const Term unsized_term = detail::describe(unsized);
  const auto outputs = [&](const Index& total) {
    return engines::spread_outputs(request, total, outs, detail::describe(a), detail::describe(b));
  };
  const auto spread = [&](Sizes sized, Index total, Term& offsets, Term& values) {
    const auto pairs = outputs(total);
    if (sized(result.set(total)) == 0 || !stores) return;
    Term out_term = detail::describe(pairs);
    on_device::spread(request.waiting(), sized(total), sized(a_count), offsets, values,
                      detail::describe(make), out_term);
  };
  const Path path =
      dispatch(request, Work::streaming_at_once, std::max(a_count, b_count),
               {&a_term, &b_term, &question_term, &unsized_term}, [&](Sizes sized) {
                 on_device::with_matches(request.waiting(), sized(a_count), a_term, sized(b_count),
                                         b_term, question_term, std::bind_front(spread, sized));
               });
  if (path == Path::device) return *result;

  on_host::Mappings mapped;
  std::vector<Index> firsts(static_cast<std::size_t>(a_count));
  std::vector<Index> offsets(firsts.size() + 1);
  const auto chunks = on_host::Chunks::for_path(path, a_count);
  const auto match_chunk = [&](std::size_t chunk, auto own_a, auto own_b, auto ask) {
    Index earlier = 0;
    // The items of `a` rise, so each search goes on from the last.
    const auto search = [&](Index count, auto holds) {
      return earlier +=
             accessors::gallop(count - earlier, [&](Index k) { return holds(earlier + k); });
    };
    for (Index i = chunks.first(chunk), last = chunks.last(chunk); i < last; ++i) {
      const Pair run = ask(search, b_count, own_b, own_a.load(i));
      firsts[static_cast<std::size_t>(i)] = run.head;
      offsets[static_cast<std::size_t>(i) + 1] = run.tail;
    }
  };
  on_host::for_each_chunk(chunks, match_chunk, mapped(a), mapped(b), question);
  const Index total = engines::add_up_counts(path, offsets);
  [[maybe_unused]] const auto pairs = outputs(total);
  if constexpr (stores) {
    const Index segments = a_count;
    engines::spread_on_host(
        path, total, segments, detail::source(offsets.begin(), segments + 1),
        detail::linked(detail::positions(), detail::source(firsts.begin(), a_count)), make,
        mapped(pairs));
  }
  return result.set(total);
}

}  // namespace bolt::cl::detail::engines
