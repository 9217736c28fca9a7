// Set operations on the host.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstring>
#include <numeric>
#include <type_traits>
#include <utility>
#include <vector>

#include "bolt/cl/detail/host/chunks.h"
#include "bolt/cl/detail/host/packing.h"
#include "bolt/cl/detail/shared/balanced_path.h"

namespace bolt::cl::detail::on_host {

using SetPart = accessors::MergeRanges<Index>;

/// A part on its way through a set operation, with no branch on the comparator's answers.
template <SmallItem T>
struct SetCursor {
  SetPart rest;
  /// There is room for every item of the part.
  T* next;

  /// So many steps cannot use up either side.
  Index sure_steps() const { return std::min(rest.a_end - rest.a, rest.b_end - rest.b); }

  /// `gives` has a bit for a pair, one for a lone item of `a`, and two for a lone item of `b`.
  template <class A, class B, class Less>
  void step(A& a, B& b, Less& less, unsigned gives) {
    const T from_a = a.load(rest.a);
    const T from_b = b.load(rest.b);
    const auto b_first = static_cast<Index>(static_cast<bool>(less(from_b, from_a)));
    const auto a_first = static_cast<Index>(static_cast<bool>(less(from_a, from_b)));
    // Compilers would turn a choice of the item into a branch.
    new (next) T(from_a);
    new (next + 1 - b_first) T(from_b);
    next += gives >> (a_first + 2 * b_first) & 1U;
    rest.a += 1 - b_first;
    rest.b += (1 - a_first) | b_first;
  }
};

/// Returns how many items it puts at `to`. Each step waits for the one before, so the two halves of
/// the part take theirs side by side.
template <SmallItem T, class A, class B, class Less>
Index combine_part(accessors::SetRule rule, SetPart whole, A a, B b, Less less, T* to) {
  const unsigned gives =
      (rule.pairs ? 1U : 0U) | (rule.unpaired_a ? 2U : 0U) | (rule.unpaired_b ? 12U : 0U);
  auto finish = [=](SetCursor<T> half) mutable {
    while (half.sure_steps() > 0) half.step(a, b, less, gives);
    SetPart& rest = half.rest;
    while (rule.unpaired_a && rest.a < rest.a_end) new (half.next++) T(a.load(rest.a++));
    while (rule.unpaired_b && rest.b < rest.b_end) new (half.next++) T(b.load(rest.b++));
    return half.next;
  };

  const accessors::SetCut<Index> middle = accessors::set_cut(
      whole, whole.size() / 2, [&](Index i) { return a.load(i); },
      [&](Index j) { return b.load(j); }, less);
  SetCursor<T> front{accessors::set_part({whole.a, whole.b}, middle), to};
  T* const back_first = to + front.rest.size();
  SetCursor<T> back{accessors::set_part(middle, {whole.a_end, whole.b_end}), back_first};
  for (Index steps = 0; (steps = std::min(front.sure_steps(), back.sure_steps())) > 0;) {
    for (; steps > 0; --steps) {
      front.step(a, b, less, gives);
      back.step(a, b, less, gives);
    }
  }
  T* const front_last = finish(front);
  const Index from_back = finish(back) - back_first;
  std::memmove(static_cast<void*>(front_last), back_first,
               static_cast<std::size_t>(from_back) * sizeof(T));
  return front_last - to + from_back;
}

/// Counts what each part gives, and then works through it again.
template <class A, class B, class Less, class Out>
Index combine_twice(accessors::SetPlan plan, const std::vector<SetPart>& parts, const A& a,
                    const B& b, const Less& less, const Out& out) {
  std::vector<Index> before(parts.size() + 1);
  const auto combine_all = [&]<class To>(const To& to) {
    on_host::parallel_for(parts.size(), [&](std::size_t i) {
      constexpr bool counts = std::is_same_v<To, accessors::Nothing>;
      A own_a = a;
      B own_b = b;
      Less own_less = less;
      To own_to = to;
      const Index given = accessors::combine_serially(plan, parts[i], own_a, own_b, own_less,
                                                      own_to, counts ? 0 : before[i]);
      if (counts) before[i + 1] = given;
    });
  };
  combine_all(accessors::Nothing());
  std::partial_sum(before.begin(), before.end(), before.begin());
  if constexpr (!std::is_same_v<Out, accessors::Nothing>) combine_all(out);
  return before.back();
}

/// Returns how many items the operation gives.
template <class A, class B, class Less, class Out>
Index combine_sets(Path path, accessors::SetPlan plan, A a, B b, Less less, Out out) {
  using T = typename A::item_type;
  const SetPart whole{0, plan.a_count, 0, plan.b_count};
  Chunks chunks = Chunks::for_path(path, whole.size());
  if (chunks.size() == 1) return accessors::combine_serially(plan, whole, a, b, less, out, 0);

  chunks.length = std::min<Index>(chunks.length, 1 << 16);
  std::vector<SetPart> parts;
  accessors::SetCut<Index> from{0, 0};
  for (std::size_t chunk = 0; chunk < chunks.size(); ++chunk) {
    const accessors::SetCut<Index> to = accessors::set_cut(
        whole, chunks.last(chunk), [&](Index i) { return a.load(i); },
        [&](Index j) { return b.load(j); }, less);
    parts.push_back(accessors::set_part(std::exchange(from, to), to));
  }
  if constexpr (SmallItem<T> && std::is_same_v<T, typename B::item_type> &&
                !std::is_same_v<Out, accessors::Nothing>) {
    const auto fill = [&](std::size_t part, T* to) {
      return on_host::combine_part(plan.rule, parts[part], a, b, less, to);
    };
    const Index longest = std::ranges::max(parts, {}, &SetPart::size).size();
    return on_host::pack_parts<T>(parts.size(), longest, fill, out, plan.room);
  } else {
    return on_host::combine_twice(plan, parts, a, b, less, out);
  }
}

}  // namespace bolt::cl::detail::on_host
