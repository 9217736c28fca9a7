#include "execution/pieces.h"

#include <algorithm>
#include <boost/container/small_vector.hpp>
#include <memory>
#include <utility>

#include "bolt/cl/detail/error.h"
#include "bolt/cl/detail/shared/segments.h"
#include "execution/shift.h"
#include "execution/staging.h"
#include "launchers/launchers.h"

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
    for (const Term& part : term.parts) add(part, has_form<views::RunEnds>(term));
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

/// The positions from `first` on, with their stretches of the host ranges on the device.
class Piece {
 public:
  Piece(const Request& request, Index first, Index count, Term in, Term out)
      : first_(first),
        count_(count),
        shift_(first),
        in_(std::move(in)),
        out_(std::move(out)),
        staged_(request, {{in_, count, first}, {out_, count, first}}) {}

  Index first() const { return first_; }
  Index count() const { return count_; }
  Term in() const { return shift_(in_); }
  Term out() const { return shift_(out_); }
  Call& call() { return staged_.call(); }
  void finish() { staged_.finish(); }

 private:
  Index first_;
  Index count_;
  Shift shift_;
  Term in_;
  Term out_;
  StagedCall staged_;
};

/// Calls `enqueue` for each piece, when the kernels of the one before have finished. `whole` has
/// bound the device ranges and staged all that is not cut into pieces.
template <class Enqueue>
void for_each_piece(StagedCall& whole, Index length, Index count, const Term& in, const Term& out,
                    const Enqueue& enqueue) {
  const auto stage = [&](Index first) -> std::unique_ptr<Piece> {
    if (first >= count) return nullptr;
    return std::make_unique<Piece>(whole.call().request(), first, std::min(length, count - first),
                                   in, out);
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
  // A scan keeps its totals in scratch as well.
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

void in_pieces::copy(const Request& request, Index length, Index count, Term& in, Term& out) {
  StagedCall whole(request, {{in, 0}, {out, 0}});
  for_each_piece(whole, length, count, in, out, [](Piece& piece) {
    enqueue_copy(piece.call(), piece.count(), piece.in(), piece.out());
  });
}

void in_pieces::reduce(const Request& request, Index length, Index count, Term& in, Term& op,
                       Term& init, Term& out) {
  StagedCall whole(request, {{in, 0}, {init, 1}, {out, 1}});
  Term carry = scratch_term(whole.call(), *out.type, 1);
  Term total = scratch_term(whole.call(), *out.type, 1);
  for_each_piece(whole, length, count, in, nothing_term(), [&](Piece& piece) {
    const bool is_last = piece.first() + piece.count() == count;
    enqueue_reduce(piece.call(), piece.count(), piece.in(), op, piece.first() == 0 ? init : carry,
                   is_last ? out : total);
    std::swap(carry, total);
  });
}

// A piece's total cannot come from a reduction, which may reorder the operands, nor from `out`,
// which may convert it. So each piece is scanned inclusively into scratch, after its `init`.
void in_pieces::scan(const Request& request, Index length, ScanKind kind, Index count, Term& in,
                     Term& op, Term& init, Term& out) {
  StagedCall whole(request, {{in, 0}, {init, 1}, {out, 0}});
  const Term carry = scratch_term(whole.call(), *in.type, 1);
  const Term totals = scratch_term(whole.call(), *in.type, 1 + length);
  for_each_piece(whole, length, count, in, out, [&](Piece& piece) {
    Call& call = piece.call();
    const Term& start = piece.first() == 0 ? init : carry;
    const bool exclusive = kind == ScanKind::exclusive;
    if (exclusive) enqueue_copy(call, 1, start, totals);
    enqueue_scan(call, ScanKind::inclusive, piece.count(), piece.in(), op, start,
                 from_position(totals, 1));
    enqueue_copy(call, piece.count(), from_position(totals, exclusive ? 0 : 1), piece.out());
    const std::size_t item = in.type->size;
    call.copy({totals.range.buffer, static_cast<std::size_t>(piece.count()) * item,
               carry.range.buffer, 0, item});
  });
}

}  // namespace bolt::cl::detail
