// Runs a launcher without its commands, to learn which kernels it needs.
#pragma once

#include <cstddef>
#include <deque>
#include <exception>
#include <memory>
#include <span>

#include "bolt/cl/detail/call/dispatch.h"
#include "programs/program.h"

namespace bolt::cl::detail {

/// While it lives, the thread's new `Call`s touch no range, take no scratch and enqueue nothing.
class Rehearsal {
 public:
  Rehearsal(const Rehearsal&) = delete;
  Rehearsal& operator=(const Rehearsal&) = delete;

  /// Null outside one.
  static Rehearsal* current();

  /// Builds every kernel that the launcher behind `step` names at any of `sizes`.
  static void build_all(const Device& device, DeviceStep step, std::span<const Index> sizes);

  /// Builds `kernels`, and beside them those that the step under `perform` is sure to launch.
  static void build_with_forecast(const Device& device, Kernels kernels);

  /// The launcher has asked for these, and may or may not launch them.
  void names(const Program& program);
  void needs(const std::shared_ptr<Kernel>& kernel);
  /// A handle for scratch. It only tells one range from another.
  cl_mem stand_in_buffer() { return reinterpret_cast<cl_mem>(&stand_ins_.emplace_back()); }
  /// The launcher wants to read what a kernel found. It gets zeros.
  void reads(std::span<std::byte> to) const;

 private:
  /// Ends a forecast, since the rest depends on the data.
  struct Uncertain : std::exception {};

  explicit Rehearsal(bool is_forecast);
  ~Rehearsal();

  bool is_forecast_;
  Kernels unbuilt_;
  std::deque<std::byte> stand_ins_;
};

/// Runs `step` in earnest.
void perform(DeviceStep step);

}  // namespace bolt::cl::detail
