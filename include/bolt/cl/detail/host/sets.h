// Set operations on the host.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstring>
#include <numeric>
#include <optional>
#include <type_traits>
#include <utility>
#include <vector>

#include "bolt/cl/detail/host/chunks.h"
#include "bolt/cl/detail/host/scratch.h"
#include "bolt/cl/detail/shared/balanced_path.h"

namespace bolt::cl::detail::on_host {

using SetPart = accessors::MergeRanges<Index>;

/// Each part goes to a buffer in the cache, and on to the output once its place is known. So the
/// items are compared only once, and with no branch on the answers.
template <class A, class B, class Less, class Out>
class SetRelay final : public Relay {
  using T = typename A::item_type;

 public:
  SetRelay(accessors::SetPlan plan, const std::vector<SetPart>& parts, const A& a, const B& b,
           const Less& less, const Out& out)
      : plan_(plan),
        parts_(parts),
        a_(a),
        b_(b),
        less_(less),
        out_(out),
        buffers_(parts.size()),
        before_(parts.size() + 1) {}

  void finish_and_start(std::size_t finished, std::size_t started) override {
    if (finished != none) {
      // NOLINTNEXTLINE(bugprone-unchecked-optional-access): the first leg has set it
      const T* const given = buffers_[finished]->data();
      const Index first = before_[finished];
      const Index last = std::min(before_[finished + 1], plan_.room);
      Out out = out_;
      for (Index i = first; i < last; ++i) out.store(i, given[i - first]);
      buffers_[finished].reset();
    }
    if (started == none) return;
    before_[started + 1] = combine(parts_[started], a_, b_, less_,
                                   buffers_[started].emplace(parts_[started].size()).data());
  }

  void take_turn(std::size_t part) override { before_[part + 1] += before_[part]; }

  Index given() const { return before_.back(); }

 private:
  /// Each step waits for the one before, so the two halves of the part take theirs side by side.
  Index combine(SetPart whole, A a, B b, Less less, T* to) const {
    const accessors::SetRule rule = plan_.rule;
    const unsigned gives =
        (rule.pairs ? 1U : 0U) | (rule.unpaired_a ? 2U : 0U) | (rule.unpaired_b ? 4U : 0U);
    const auto has_both = [](SetPart part) { return part.a < part.a_end && part.b < part.b_end; };
    const auto step = [&](SetPart& part, T*& next) {
      const T both[]{a.load(part.a), b.load(part.b)};  // NOLINT(modernize-avoid-c-arrays)
      const unsigned b_first = less(both[1], both[0]) ? 1 : 0;
      const unsigned a_first = (less(both[0], both[1]) ? 1 : 0) & ~b_first;
      on_host::copy_items(both + b_first, 1, next);
      next += gives >> (a_first + 2 * b_first) & 1U;
      part.a += 1 - b_first;
      part.b += 1 - a_first;
    };
    const auto finish = [&](SetPart part, T* next) {
      while (has_both(part)) step(part, next);
      while (rule.unpaired_a && part.a < part.a_end) new (next++) T(a.load(part.a++));
      while (rule.unpaired_b && part.b < part.b_end) new (next++) T(b.load(part.b++));
      return next;
    };

    const accessors::SetCut<Index> middle = accessors::set_cut(
        whole, whole.size() / 2, [&](Index i) { return a.load(i); },
        [&](Index j) { return b.load(j); }, less);
    SetPart front = accessors::set_part({whole.a, whole.b}, middle);
    SetPart back = accessors::set_part(middle, {whole.a_end, whole.b_end});
    T* const back_first = to + front.size();
    T* front_next = to;
    T* back_next = back_first;
    while (has_both(front) && has_both(back)) {
      step(front, front_next);
      step(back, back_next);
    }
    front_next = finish(front, front_next);
    const Index from_back = finish(back, back_next) - back_first;
    std::memmove(static_cast<void*>(front_next), back_first,
                 static_cast<std::size_t>(from_back) * sizeof(T));
    return front_next - to + from_back;
  }

  accessors::SetPlan plan_;
  const std::vector<SetPart>& parts_;
  const A& a_;
  const B& b_;
  const Less& less_;
  const Out& out_;
  std::vector<std::optional<ScratchItems<T>>> buffers_;
  /// How many items the earlier parts give.
  std::vector<Index> before_;
};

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
    SetRelay relay(plan, parts, a, b, less, out);
    relay.run(parts.size());
    return relay.given();
  } else {
    return on_host::combine_twice(plan, parts, a, b, less, out);
  }
}

}  // namespace bolt::cl::detail::on_host
