#include "algorithms/staging.h"

#include <algorithm>
#include <iterator>
#include <span>

#include "algorithms/drivers.h"
#include "algorithms/terms.h"
#include "kernels/index_bounds.h"

namespace bolt::cl::detail {
namespace {

bool is_unstaged_host_range(const Term& term) {
  return term.kind == Term::Kind::range && term.range.storage == nullptr &&
         term.range.buffer == nullptr;
}

std::size_t bytes_of(Index count, const Term& term) {
  return checked_bytes(static_cast<std::size_t>(count), term.type->size);
}

std::span<std::byte> host_bytes(const Term& term, Index first, Index count) {
  return {term.range.host + first * static_cast<Index>(term.type->size), bytes_of(count, term)};
}

views::IndexBounds find_bounds(Call& call, Index count, const Term& indices, const Term& mask) {
  static constexpr views::JoinBounds join;
  const DeviceType& type = device_type<views::IndexBounds>();
  const Term result = array_term(type, call.scratch(1, type.size));
  enqueue_reduce(call, count, view_term<views::UsedIndices>(&type, indices, mask), describe(join),
                 nothing_term(), result);
  views::IndexBounds bounds{};
  call.download(result.range.buffer, std::as_writable_bytes(std::span(&bounds, 1)));
  return bounds;
}

}  // namespace

StagedCall::StagedCall(const Request& request, std::initializer_list<Operand> operands)
    : call_(request) {
  bind_device_ranges(operands);
  const Term* mask = &nothing_term();
  if (const Operand& last = *std::rbegin(operands); has_form<views::Masked>(last.view)) {
    stage(last.view.parts[1], {last.count, nullptr, mask});
    mask = &last.view.parts[1];
  }
  for (const Operand& operand : operands) stage(operand.view, {operand.count, nullptr, mask});
}

void StagedCall::bind_device_ranges(std::initializer_list<Operand> operands) {
  std::vector<Term*> ranges;
  for (const Operand& operand : operands) {
    for_each_term(operand.view, [&](Term& term) {
      Range& range = term.range;
      if (range.storage == nullptr) return;
      range.buffer = range.storage->buffer_for(call_.target().queue, range.use.access)();
      ranges.push_back(&term);
      if (range.use.access != Access::read) written_.push_back(range.storage);
    });
  }
  std::vector<Term*> hazards;
  std::ranges::copy_if(ranges, std::back_inserter(hazards), [&](const Term* term) {
    return !term->range.storage->allows_kernels(term->range.use.access) ||
           std::ranges::any_of(ranges,
                               [&](const Term* other) { return may_overwrite(*other, *term); });
  });
  for (Term* term : hazards) snapshot(*term);
}

void StagedCall::snapshot(Term& term) {
  Range& range = term.range;
  const bool whole = range.use.reach == Reach::indexed;
  const Index first = whole ? 0 : range.first;
  const Index count = whole ? static_cast<Index>(range.storage->size()) : range.use.count;
  if (count == 0) return;
  cl_mem copy = call_.scratch(count, term.type->size);
  const std::size_t offset = bytes_of(first, term);
  const std::size_t bytes = bytes_of(count, term);
  call_.copy({range.buffer, offset, copy, 0, bytes});
  if (range.use.access != Access::read)
    copies_back_.push_back({copy, 0, range.buffer, offset, bytes});
  range.buffer = copy;
  range.first -= first;
}

void StagedCall::stage(Term& view, const Positions& positions) {
  if (is_unstaged_host_range(view)) return stage_host_range(view, positions);
  if (!has_form<views::Permuted>(view)) {
    for (Term& part : view.parts) stage(part, positions);
    return;
  }
  Term& indices = view.parts[1];
  stage(indices, positions);
  const Term composed = positions.indices == nullptr
                            ? indices
                            : view_term<views::Permuted>(indices.type, indices, *positions.indices);
  stage(view.parts[0], {positions.count, &composed, positions.mask});
}

void StagedCall::stage_host_range(Term& term, const Positions& positions) {
  Range& range = term.range;
  if (positions.count == 0) return;
  if (range.host == nullptr &&
      (range.scattered.read == nullptr ||
       (range.use.access != Access::read && range.scattered.write == nullptr))) {
    refuse(call_.request(), "items of type " + term.type->name() + " cannot be moved as bytes");
  }
  const auto [first, last] =
      positions.indices == nullptr
          ? views::IndexBounds{0, range.use.count}
          : find_bounds(call_, positions.count, *positions.indices, *positions.mask);
  const Index count = last - first;
  if (count == 0) return;
  range.buffer = call_.scratch(count, term.type->size);
  range.first = -first;
  if (range.use.access != Access::read) outputs_.push_back({&term, first, last});
  if (range.use.access == Access::write) return;

  if (range.host != nullptr) return call_.upload(host_bytes(term, first, count), range.buffer);
  std::vector<std::byte>& packed = packed_.emplace_back(bytes_of(count, term));
  range.scattered.read(range.scattered.iterator, first, count, packed.data());
  call_.upload(packed, range.buffer);
}

void StagedCall::write_back(const HostOutput& output) {
  const Term& term = *output.term;
  const Range& range = term.range;
  Index count = output.last - output.first;
  if (range.use.written != nullptr) count = std::min(count, *range.use.written);

  if (range.host != nullptr)
    return call_.download(range.buffer, host_bytes(term, output.first, count));
  std::vector<std::byte> packed(bytes_of(count, term));
  call_.download(range.buffer, packed);
  range.scattered.write(range.scattered.iterator, output.first, count, packed.data());
}

void StagedCall::finish() {
  for (const BufferCopy& copy : copies_back_) call_.copy(copy);
  // An output's length may itself be an output.
  for (const bool has_length : {false, true}) {
    for (const HostOutput& output : outputs_) {
      if ((output.term->range.use.written != nullptr) == has_length) write_back(output);
    }
  }
  call_.wait();
  for (const DeviceStorage* storage : written_) storage->commands_finished();
}

}  // namespace bolt::cl::detail
