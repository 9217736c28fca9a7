// Makes a blocking call of an engine's driver: brings the caller's ranges to the device, and the
// results back.
#pragma once

#include <cstddef>
#include <initializer_list>
#include <vector>

#include "algorithms/call.h"

namespace bolt::cl::detail {

/// A view that the call reads or writes at the positions below `count`.
struct Operand {
  Term& view;
  Index count;
};

class StagedCall {
 public:
  /// Gives every range of the operands a buffer. If the last is `Masked`, all are used only where
  /// its mask allows.
  StagedCall(const Request& request, std::initializer_list<Operand> operands);

  Call& call() { return call_; }

  /// Waits for the call, and writes the host's outputs.
  void finish();

 private:
  /// The positions at which a view is used: `indices[i]`, or else i, for i below `count`.
  struct Positions {
    Index count;
    const Term* indices;
    const Term* mask;
  };

  /// Items `first` to `last` of a host range.
  struct HostOutput {
    Term* term;
    Index first;
    Index last;
  };

  void bind_device_ranges(std::initializer_list<Operand> operands);
  /// Has kernels use a copy of the range, which `finish` copies back if they write to it.
  void snapshot(Term& term);
  void stage(Term& view, const Positions& positions);
  void stage_host_range(Term& term, const Positions& positions);
  void write_back(const HostOutput& output);

  /// Items of scattered ranges on their way. They must outlive `call_`.
  std::vector<std::vector<std::byte>> packed_;
  Call call_;
  std::vector<HostOutput> outputs_;
  std::vector<BufferCopy> copies_back_;
  std::vector<const DeviceStorage*> written_;
};

}  // namespace bolt::cl::detail
