#include "execution/pieces.h"

#include <algorithm>
#include <boost/container/small_vector.hpp>
#include <memory>
#include <utility>

#include "bolt/cl/detail/error.h"
#include "bolt/cl/detail/shared/segments.h"
#include "execution/footprint.h"

namespace bolt::cl::detail {
namespace {

/// Long enough that the pause between two pieces is a few percent of a piece's transfer.
constexpr std::size_t preferred_piece_bytes = std::size_t{128} << 20;

bool is_host_range(const Term& term) {
  return term.kind == Term::Kind::range && term.range.storage == nullptr;
}

struct HostRanges {
  boost::container::small_vector<const Term*, 8> all;
  /// What one position takes in all of them, and in the widest.
  std::size_t bytes = 0;
  std::size_t widest = 0;
  /// Whether the items that a stretch of positions uses can be told.
  bool divisible = true;

  explicit HostRanges(Terms terms) {
    for (const Term* term : terms) add(*term, false);
  }

  void add(const Term& term, bool looks_one_ahead) {
    for (const Term& part : term.parts) add(part, has_form<accessors::RunEnds>(term));
    if (!is_host_range(term)) return;
    all.push_back(&term);
    bytes += term.type->size;
    widest = std::max(widest, term.type->size);
    divisible &= term.range.use.reach != Reach::anywhere || looks_one_ahead;
  }

  /// Whether a piece's results could land on the input of a later piece.
  bool outputs_run_ahead() const {
    return std::ranges::any_of(all, [&](const Term* written) {
      return std::ranges::any_of(all, [&](const Term* read) {
        return may_overwrite(*written, *read) &&
               (written->range.host > read->range.host || written->type->size > read->type->size);
      });
    });
  }

  /// Each piece of an indexed range could span it all, and a scattered one may overlap unseen.
  bool are_plain() const {
    return std::ranges::all_of(all, [](const Term* term) {
      return term->range.host != nullptr && term->range.use.reach != Reach::indexed;
    });
  }
};

bool writes_by_index(const Term& out) {
  return std::ranges::any_of(HostRanges({&out}).all, [](const Term* term) {
    return term->range.use.reach == Reach::indexed && term->range.use.access != Access::read;
  });
}

}  // namespace

bool fits_at_once(const DeviceMemory& memory, Index count, Terms terms) {
  const HostRanges ranges(terms);
  return ranges.all.empty() ||
         std::cmp_less_equal(count, std::min(memory.max_allocation_bytes / ranges.widest,
                                             memory.bytes / 2 / ranges.bytes));
}

std::optional<Index> piece_length(const Request& request, Index count, Terms terms) {
  const HostRanges ranges(terms);
  if (ranges.all.empty() || !ranges.divisible) return std::nullopt;

  const DeviceMemory memory = target_of(request.ctl).memory;
  const std::size_t piece_bytes =
      std::min({preferred_piece_bytes, memory.bytes / 8, memory.max_allocation_bytes / 2});
  // A scan keeps its aggregates in scratch as well.
  const std::size_t position_bytes = std::max(ranges.bytes, item_bytes(**terms.begin()));
  const auto length = static_cast<Index>(std::max<std::size_t>(piece_bytes / position_bytes, 1));
  const bool gains = !memory.is_the_hosts && count > 2 * length && ranges.are_plain();
  if (!gains && fits_at_once(memory, count, terms)) return std::nullopt;

  // Work-item ids would start again in each piece.
  if (ranges.outputs_run_ahead() || needs_work_item_for_each(request, **terms.begin())) {
    return std::nullopt;
  }
  return length;
}

void for_each_piece(StagedCall& whole, Index length, Index count, const Term& in, const Term& out,
                    const std::function<void(Piece&)>& enqueue) {
  const auto stage = [&](Index first) -> std::unique_ptr<Piece> {
    if (first >= count) return nullptr;
    return std::make_unique<Piece>(whole, first, std::min(length, count - first), in, out);
  };
  // Such pieces may write the same stretch, so each must start from what the last one left.
  const bool take_turns = writes_by_index(out);

  whole.call().wait();
  std::unique_ptr<Piece> computed;
  for (std::unique_ptr<Piece> piece = stage(0); piece;) {
    enqueue(*piece);
    check(clFlush(piece->call().target().queue()), "starting the kernels");
    if (computed) std::exchange(computed, nullptr)->finish();
    const Index next_first = piece->first() + length;
    if (take_turns) std::exchange(piece, nullptr)->finish();
    computed = std::exchange(piece, stage(next_first));
    if (computed) computed->call().wait();
  }
  if (computed) computed->finish();
  whole.finish();
}

}  // namespace bolt::cl::detail
