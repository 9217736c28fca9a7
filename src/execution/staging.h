// Makes a whole call of an engine's launcher: brings the caller's ranges to the device, and the
// results back.
#pragma once

#include <boost/container/small_vector.hpp>
#include <cstddef>
#include <initializer_list>
#include <optional>
#include <span>
#include <vector>

#include "bolt/cl/detail/shared/index_bounds.h"
#include "execution/call.h"

namespace bolt::cl::detail {

/// An accessor that the call reads or writes at `count` positions. Its host ranges are staged
/// whole, unless the call is a piece of a longer one and starts at `first`.
struct Operand {
  Term& accessor;
  Index count;
  std::optional<Index> first{};
  /// The launcher reads all of it before it writes anything, so outputs may lie on it.
  bool is_read_first = false;
};

/// The least and greatest of `count` staged indices that `mask` allows.
using BoundsFinder = accessors::IndexBounds (*)(Call& call, Index count, const Term& indices,
                                                const Term& mask);

class StagedCall {
 public:
  /// Gives a buffer to every range of the operands that has none. If the last is `Masked`, all are
  /// used only where its mask allows.
  StagedCall(const Request& request, std::initializer_list<Operand> operands,
             BoundsFinder find_bounds);

  Call& call() { return call_; }
  /// Another call for the same request.
  StagedCall beside(std::initializer_list<Operand> operands) const {
    return {call_.request(), operands, find_bounds_};
  }

  /// Waits for the call, and writes the host's outputs. A call that may not wait is left running if
  /// all its ranges are on the device.
  void finish();

 private:
  /// The positions at which an accessor is used: `indices[i]`, or else i, for the operand's i.
  struct Positions {
    const Operand& operand;
    const Term* indices;
    const Term* mask;
  };

  /// Items `first` to `last` of a host range.
  struct HostOutput {
    Term* term;
    Index first;
    Index last;
    /// The items as they were, if only those that change may go back.
    const std::byte* before = nullptr;
  };

  /// A buffer that is the caller's own memory.
  struct Wrapper {
    const Term* term;
    std::span<std::byte> bytes;
    ::cl::Buffer buffer;
  };

  void bind_device_ranges(std::initializer_list<Operand> operands);
  /// Snapshots the ranges that their vectors' flags keep from kernels.
  void part_from_flags(std::span<Term* const> ranges, std::initializer_list<Operand> operands);
  /// Snapshots one of each two ranges that a kernel could not use side by side.
  void part_overlaps(std::span<Term* const> ranges, std::initializer_list<Operand> operands);
  /// Refuses a host range whose way back would undo what a view writes.
  void check_unviewed(const Term& term, std::initializer_list<Operand> operands);
  void note_host_outputs(std::initializer_list<Operand> operands);
  /// Has kernels use one copy of these ranges of a vector, which `finish` copies back if they are
  /// outputs.
  void snapshot(std::span<Term* const> terms);
  void stage(Term& accessor, const Positions& positions);
  void stage_host_range(Term& term, const Positions& positions);
  /// Whether an earlier output may write to the items that this one skips.
  bool may_interleave(const HostOutput& output) const;
  accessors::IndexBounds used_items(const Range& range, const Positions& positions);
  void require_room(std::size_t bytes);
  /// A buffer through which kernels use `bytes` where they are, or null if they need a copy.
  cl_mem wrap(const Term& term, std::span<std::byte> bytes);
  void write_back(const HostOutput& output);
  /// Whether `range` is the variable for the result of a call that may not wait.
  void send_result_to_its_element();

  // Vectors in use, items of scattered ranges on their way, and wrappers. They must outlive
  // `call_`.
  boost::container::small_vector<BufferUse, 4> uses_;
  std::vector<std::vector<std::byte>> packed_;
  std::vector<Wrapper> wrappers_;
  Call call_;
  BoundsFinder find_bounds_;
  std::size_t staged_bytes_ = 0;
  /// Where the written host ranges start, known before any range is staged.
  std::vector<const std::byte*> host_outputs_;
  boost::container::small_vector<HostOutput, 2> outputs_;
  std::vector<BufferCopy> copies_back_;
  bool has_host_data_ = false;
};

}  // namespace bolt::cl::detail
