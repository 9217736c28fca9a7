#include "execution/staging.h"

#include <algorithm>
#include <cstring>
#include <iterator>
#include <span>
#include <string>

#include "bolt/cl/detail/error.h"
#include "execution/footprint.h"
#include "execution/routes.h"
#include "execution/shift.h"
#include "execution/terms.h"
#include "runtime/allocation.h"
#include "runtime/held_views.h"
#include "runtime/pinned_transfer.h"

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

ByteRange touched_bytes(const Term& term) {
  if (term.range.use.reach == Reach::indexed) return {};
  const auto [first, last] = touched(term.range);
  return {bytes_of(first, term) + term.range.skew, bytes_of(last, term) + term.range.skew};
}

bool is_written(const Term& term) { return term.range.use.access != Access::read; }

using Ranges = boost::container::small_vector<Term*, 8>;

/// `written`, and the outputs among `ranges` that share bytes with it or with each other.
Ranges outputs_around(Term& written, std::span<Term* const> ranges) {
  Ranges group{&written};
  for (std::size_t i = 0; i < group.size(); ++i) {
    for (Term* other : ranges) {
      if (is_written(*other) && std::ranges::count(group, other) == 0 &&
          Footprint(*group[i]).with(Footprint(*other)) != Overlap::apart) {
        group.push_back(other);
      }
    }
  }
  return group;
}

/// Whether a functor of the call has a view of memory that passes `test`.
bool has_view_of(std::initializer_list<Operand> operands,
                 const std::function<bool(const CoherentBuffer&)>& test) {
  bool found = false;
  for (const Operand& operand : operands) {
    for_each_term(operand.accessor, [&](const Term& term) {
      found |= term.kind == Term::Kind::value &&
               holds_view_of(term.value, term.type->size, term.type->alignment, test);
    });
  }
  return found;
}

bool is_viewed(const Term& term, std::initializer_list<Operand> operands) {
  return has_view_of(
      operands, [&](const CoherentBuffer& memory) { return memory.storage == term.range.storage; });
}

/// Lets kernels reach a skewed range where it lies, through its bytes.
void address_by_bytes(Term& term) {
  const auto in_bytes = [&](Index position) {
    return position * static_cast<Index>(term.type->size) + static_cast<Index>(term.range.skew);
  };
  const auto [first, last] = touched(term.range);
  Term bytes = array_term(device_type<cl_uchar>(), term.range.buffer);
  bytes.range.use = {.access = term.range.use.access, .reach = Reach::indexed};
  bytes.range.storage = term.range.storage;
  bytes.range.first = in_bytes(term.range.first);
  bytes.range.viewed = {in_bytes(first), in_bytes(last)};
  const DeviceType* type = term.type;
  term = device_accessor_term("Skewed", {bytes});
  term.type = type;
}

}  // namespace

StagedCall::StagedCall(const Request& request, std::initializer_list<Operand> operands,
                       BoundsFinder find_bounds)
    : call_(request), find_bounds_(find_bounds) {
  if (!call_.is_rehearsal()) bind_device_ranges(operands);
  for (const Operand& operand : operands) {
    for_each_term(operand.accessor, [&](Term& term) {
      if (term.range.skew != 0) address_by_bytes(term);
      if (is_unstaged_host_range(term)) check_unviewed(term, operands);
    });
  }
  if (call_.target().memory.is_the_hosts) note_host_outputs(operands);
  const Term* mask = &nothing_term();
  if (const Operand& last = *std::rbegin(operands); has_form<accessors::Masked>(last.accessor)) {
    stage(last.accessor.parts[1], {last, nullptr, mask});
    mask = &last.accessor.parts[1];
  }
  for (const Operand& operand : operands) stage(operand.accessor, {operand, nullptr, mask});
}

void StagedCall::bind_device_ranges(std::initializer_list<Operand> operands) {
  Ranges ranges;
  for (const Operand& operand : operands) {
    for_each_term(operand.accessor, [&](Term& term) {
      Range& range = term.range;
      if (range.storage == nullptr || range.buffer != nullptr) return;
      uses_.emplace_back(range.storage->memory(), call_.target().queue, range.use.access,
                         touched_bytes(term));
      range.buffer = uses_.back().buffer()();
      ranges.push_back(&term);
    });
  }
  part_from_flags({ranges.data(), ranges.size()}, operands);
  for (const Operand& operand : operands) {
    if (!operand.is_read_first) continue;
    for_each_term(operand.accessor, [&](Term& term) {
      ranges.erase(std::ranges::remove(ranges, &term).begin(), ranges.end());
    });
  }
  part_overlaps({ranges.data(), ranges.size()}, operands);
}

void StagedCall::part_from_flags(std::span<Term* const> ranges,
                                 std::initializer_list<Operand> operands) {
  Ranges copied;
  for (Term* term : ranges) {
    const Access access = term->range.use.access;
    if (term->range.storage->allows_kernels(access) || std::ranges::count(copied, term) > 0)
      continue;
    if (access == Access::read_write && is_viewed(*term, operands)) {
      refuse(call_.request(),
             "kernels must change a copy of a CL_MEM_READ_ONLY or CL_MEM_WRITE_ONLY device_vector, "
             "which the functor's view of it would not show; use CL_MEM_READ_WRITE");
    }
    const Ranges group = is_written(*term) ? outputs_around(*term, ranges) : Ranges{term};
    snapshot({group.data(), group.size()});
    copied.insert(copied.end(), group.begin(), group.end());
  }
}

void StagedCall::part_overlaps(std::span<Term* const> ranges,
                               std::initializer_list<Operand> operands) {
  const auto length = [](const Term* term) {
    const auto [first, last] = touched(term->range);
    return last - first;
  };
  for (Term* read : ranges) {
    for (Term* written : ranges) {
      if (!may_overwrite(*written, *read)) continue;
      // Indices may name any item of a long vector, so a copy of a short output costs less. But
      // on its way back it would undo any other write to that place.
      const bool copies_output =
          read->range.use.reach == Reach::indexed && 2 * length(written) < length(read) &&
          outputs_around(*written, ranges).size() == 1 && !is_viewed(*written, operands);
      snapshot({copies_output ? &written : &read, 1});
    }
  }
}

void StagedCall::check_unviewed(const Term& term, std::initializer_list<Operand> operands) {
  const Access access = term.range.use.access;
  if (access == Access::read || access == Access::write) return;
  const auto wraps_it = [&](const CoherentBuffer& memory) {
    return Footprint(term).with(Footprint(Term(), memory.host_array())) != Overlap::apart;
  };
  if (!has_view_of(operands, wraps_it)) return;
  refuse(call_.request(),
         "the functor has a view of a device_vector that wraps this host range, and the device "
         "would have the two apart; pass the vector's iterators");
}

void StagedCall::note_host_outputs(std::initializer_list<Operand> operands) {
  for (const Operand& operand : operands) {
    for_each_term(operand.accessor, [&](const Term& term) {
      const Range& range = term.range;
      if (range.host != nullptr && range.use.access != Access::read) {
        host_outputs_.push_back(range.host);
      }
    });
  }
}

void StagedCall::snapshot(std::span<Term* const> terms) {
  const Term& one = *terms.front();
  auto [first, last] = touched(one.range);
  for (const Term* term : terms) {
    first = std::min(first, touched(term->range).first);
    last = std::max(last, touched(term->range).last);
  }
  const Index count = last - first;
  if (count == 0) return;
  cl_mem copy = call_.scratch(count, one.type->size);
  const std::size_t offset = bytes_of(first, one) + one.range.skew;
  const std::size_t bytes = bytes_of(count, one);
  call_.copy({one.range.buffer, offset, copy, 0, bytes});
  if (is_written(one)) copies_back_.push_back({copy, 0, one.range.buffer, offset, bytes});
  for (Term* term : terms) {
    Range& range = term->range;
    const Window window = range.window();
    range.buffer = copy;
    range.first -= first;
    range.viewed = {window.first - first, window.last - first};
    range.skew = 0;
  }
}

void StagedCall::stage(Term& accessor, const Positions& positions) {
  if (is_unstaged_host_range(accessor)) return stage_host_range(accessor, positions);
  if (!has_form<accessors::Permuted>(accessor)) {
    for (Term& part : accessor.parts) stage(part, positions);
    return;
  }
  Term& indices = accessor.parts[1];
  stage(indices, positions);
  const Term composed =
      positions.indices == nullptr
          ? indices
          : accessor_term<accessors::Permuted>(indices.type, indices, *positions.indices);
  stage(accessor.parts[0], {positions.operand, &composed, positions.mask});
}

void StagedCall::stage_host_range(Term& term, const Positions& positions) {
  Range& range = term.range;
  has_host_data_ |= !range.use.result_offset || call_.may_wait();
  if (positions.operand.count == 0) return;
  if (range.host == nullptr &&
      (range.scattered.read == nullptr ||
       (range.use.access != Access::read && range.scattered.write == nullptr))) {
    refuse(call_.request(), "items of type " + term.type->name() + " cannot be moved as bytes");
  }
  const auto [first, last] = used_items(range, positions);
  const Index count = last - first;
  if (count == 0 || call_.is_rehearsal()) return;
  require_room(bytes_of(count, term));
  range.first = -first;
  const bool interleaves = may_interleave({&term, first, last});
  if (is_written(term)) outputs_.push_back({&term, first, last});
  if (range.use.result_offset) {
    range.buffer = call_.result_buffer(bytes_of(count, term));
  } else if (range.host != nullptr && !interleaves) {
    range.buffer = wrap(term, host_bytes(term, first, count));
  }
  if (range.buffer != nullptr) return;

  range.buffer = call_.scratch(count, term.type->size);
  if (range.use.access == Access::write) return;
  if (range.host != nullptr && !interleaves)
    return upload(call_, host_bytes(term, first, count), range.buffer);
  std::vector<std::byte>& packed = packed_.emplace_back(bytes_of(count, term));
  if (range.host != nullptr) {
    std::ranges::copy(host_bytes(term, first, count), packed.begin());
  } else {
    range.scattered.read(range.scattered.iterator, first, count, packed.data());
  }
  if (interleaves) outputs_.back().before = packed.data();
  upload(call_, packed, range.buffer);
}

bool StagedCall::may_interleave(const HostOutput& output) const {
  const auto has_gaps = [](const HostOutput& each) {
    const Use& use = each.term->range.use;
    return use.reach == Reach::indexed && use.access != Access::read && use.access != Access::write;
  };
  const auto footprint = [](const HostOutput& each) {
    return Footprint(*each.term, host_bytes(*each.term, each.first, each.last - each.first));
  };
  return has_gaps(output) && std::ranges::any_of(outputs_, [&](const HostOutput& earlier) {
           return has_gaps(earlier) &&
                  (output.term->range.host == nullptr || earlier.term->range.host == nullptr ||
                   footprint(output).with(footprint(earlier)) != Overlap::apart);
         });
}

accessors::IndexBounds StagedCall::used_items(const Range& range, const Positions& positions) {
  const Index count = positions.operand.count;
  const std::optional<Index> first = positions.operand.first;
  if (range.use.reach == Reach::indexed) {
    const Index lookups = range.use.lookups > 0 ? range.use.lookups : count;
    if (!first) return find_bounds_(call_, lookups, *positions.indices, *positions.mask);
    const Shift shift(*first);
    return find_bounds_(call_, count, shift(*positions.indices), shift(*positions.mask));
  }
  if (!first) return {0, range.use.count};
  // In a piece, only the keys of runs reach past their position, and only to the next.
  const Index ahead = range.use.reach == Reach::anywhere ? 1 : 0;
  return {*first, std::min(*first + count + ahead, range.use.count)};
}

void StagedCall::require_room(std::size_t bytes) {
  const DeviceMemory& memory = call_.target().memory;
  staged_bytes_ += bytes;
  if (bytes <= memory.max_allocation_bytes && staged_bytes_ <= memory.bytes) return;
  throw Error(CL_MEM_OBJECT_ALLOCATION_FAILURE,
              "bolt::cl::" + std::string(call_.request().algorithm) + ": a host range of " +
                  std::to_string(bytes) + " bytes does not fit the memory of " +
                  call_.target().device->name + " (" + std::to_string(memory.bytes) +
                  " bytes, at most " + std::to_string(memory.max_allocation_bytes) +
                  " in one buffer), and this call cannot go in pieces; run it on the host");
}

cl_mem StagedCall::wrap(const Term& term, std::span<std::byte> bytes) {
  // An output whose length the call finds may be shorter than `bytes`.
  if (!call_.target().memory.is_the_hosts || bytes.size() < bulk_bytes ||
      term.range.use.written != nullptr) {
    return nullptr;
  }
  // OpenCL leaves overlapping wrappers undefined. A copy also keeps an output off unread input.
  for (const Wrapper& other : wrappers_) {
    const Overlap shared = Footprint(term, bytes).with(Footprint(*other.term, other.bytes));
    if (shared == Overlap::apart) continue;
    const bool is_same = shared == Overlap::in_place && other.bytes.size() == bytes.size();
    return is_same ? other.buffer() : nullptr;
  }
  // An input may be in memory that cannot be written, unless an output starts there too.
  const bool written = std::ranges::count(host_outputs_, term.range.host) > 0;
  const cl_mem_flags flags = CL_MEM_USE_HOST_PTR | (written ? CL_MEM_READ_WRITE : CL_MEM_READ_ONLY);
  wrappers_.push_back(
      {&term, bytes, allocate(*call_.target().device, bytes.size(), flags, bytes.data())});
  return wrappers_.back().buffer();
}

// Reading a wrapper into its own memory is OpenCL's way to bring that up to date. It copies nothing
// where the kernels wrote there.
void StagedCall::write_back(const HostOutput& output) {
  ++progress.host_writes;
  const Term& term = *output.term;
  const Range& range = term.range;
  Index count = output.last - output.first;
  if (range.use.written != nullptr) count = std::min(count, *range.use.written);
  if (count == 0) return;

  if (range.host != nullptr && output.before == nullptr)
    return download(call_, range.buffer, host_bytes(term, output.first, count));
  std::vector<std::byte> packed(bytes_of(count, term));
  download(call_, range.buffer, packed);
  if (output.before == nullptr)
    return range.scattered.write(range.scattered.iterator, output.first, count, packed.data());
  for (Index i = 0; i < count; ++i) {
    const std::byte* item = &packed[bytes_of(i, term)];
    if (std::memcmp(item, output.before + bytes_of(i, term), term.type->size) == 0) continue;
    if (range.host != nullptr) {
      std::memcpy(host_bytes(term, output.first + i, 1).data(), item, term.type->size);
    } else {
      range.scattered.write(range.scattered.iterator, output.first + i, 1, item);
    }
  }
}

void StagedCall::send_result_to_its_element() {
  Deferral& deferral = *call_.request().deferral;
  const auto [storage, type, index] = deferral.element();
  const Range& total = outputs_.front().term->range;
  const ByteRange place{index * type->size, (index + 1) * type->size};
  uses_.emplace_back(storage->memory(), call_.target().queue, Access::write_some, place);
  cl_mem to = uses_.back().buffer()();
  call_.copy({total.buffer, total.use.result_offset.value_or(0), to, place.first, type->size});
  deferral.result_is_enqueued();
  outputs_.clear();
}

void StagedCall::finish() {
  if (call_.is_rehearsal()) return;
  for (const BufferCopy& copy : copies_back_) call_.copy(copy);
  if (!call_.may_wait() && !has_host_data_) {
    if (!outputs_.empty()) send_result_to_its_element();
    if (call_.defer({uses_.data(), uses_.size()})) return;
  }
  // An output's length may itself be an output.
  for (const bool has_length : {false, true}) {
    for (const HostOutput& output : outputs_) {
      if ((output.term->range.use.written != nullptr) == has_length) write_back(output);
    }
  }
  call_.wait();
  for (BufferUse& use : uses_) use.finish();
}

}  // namespace bolt::cl::detail
