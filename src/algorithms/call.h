// The commands of one algorithm call, and the scratch that they use.
#pragma once

#include <cstddef>
#include <initializer_list>
#include <memory>
#include <span>
#include <type_traits>
#include <vector>

#include "programs/program.h"

namespace bolt::cl::detail {

struct Grid {
  Index groups;
  Index group_size = 1;

  static Grid covering(Index work_items, Index group_size) {
    return {(work_items + group_size - 1) / group_size, group_size};
  }
};

struct BufferCopy {
  cl_mem from;
  std::size_t from_offset;
  cl_mem to;
  std::size_t to_offset;
  std::size_t bytes;
};

/// Commands run in the order in which they are enqueued, whatever the queue. Only `download` and
/// `wait` block. Scratch goes back to the pool when the call is destroyed, which waits if need be.
class Call {
 public:
  explicit Call(const Request& request);
  Call(const Call&) = delete;
  Call& operator=(const Call&) = delete;
  ~Call();

  const Target& target() const { return target_; }
  const Request& request() const { return request_; }

  const Program& program(std::initializer_list<KernelName> names);

  cl_mem scratch(Index count, std::size_t item_bytes);

  /// An argument is a `Term`, which stands for its leaves, or a plain value or `cl_mem`.
  template <class... Arguments>
  void launch(const std::shared_ptr<Kernel>& kernel, Grid grid, const Arguments&... arguments) {
    arguments_.clear();
    (add_argument(arguments), ...);
    enqueue(*kernel, grid);
  }

  void zero(cl_mem buffer, std::size_t bytes);
  void copy(const BufferCopy& copy);
  /// `from` must outlive the call.
  void upload(std::span<const std::byte> from, cl_mem to);
  void download(cl_mem from, std::span<std::byte> to);

  void wait();

 private:
  void add_argument(const Term& term);

  template <class T>
    requires std::is_trivially_copyable_v<T>
  void add_argument(const T& value) {
    arguments_.push_back(std::as_bytes(std::span(&value, 1)));
  }

  void enqueue(Kernel& kernel, Grid grid);

  /// Runs `command(wait count, wait list, event)`, an OpenCL call less its first arguments.
  template <class Command>
  void chain(std::string_view action, const Command& command);

  const Request& request_;
  Target target_;
  std::vector<std::shared_ptr<const Program>> programs_;
  std::vector<control::buffPointer> scratch_;
  std::vector<std::span<const std::byte>> arguments_;
  bool uses_events_;
  ::cl::Event last_;
  bool pending_ = false;
};

}  // namespace bolt::cl::detail
