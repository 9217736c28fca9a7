// What one call made with `no_wait` keeps track of.
#pragma once

#include <cstddef>
#include <utility>

#include "bolt/cl/no_wait.h"

namespace bolt::cl::detail {

struct Request;

/// An algorithm computes its result into a host variable whether it waits or not. Told the
/// variable's address, staging sends the bytes that were bound for it to the caller's element.
class Deferral {
 public:
  explicit Deferral(const no_wait& how) : ctl_(*how.ctl_), element_(how.result_) {}

  const control& ctl() const { return ctl_; }
  const DeviceElement& element() const { return element_; }

  /// Throws unless the caller has named an element for a result of `type`.
  void expect_result(const Request& request, const DeviceType& type, const void* variable);
  /// Null unless a result is expected.
  const std::byte* variable() const { return variable_; }
  void result_is_enqueued() { has_result_ = true; }
  /// Writes `variable` to the element, unless the device will.
  void deliver_result(const Request& request, const DeviceType& type, const void* variable);

  void ends_with(::cl::Event command) { last_command_ = std::move(command); }
  /// Throws if the caller has named an element for a call that has no result.
  event finish(const Request& request) const;

 private:
  const control& ctl_;
  DeviceElement element_;
  const std::byte* variable_ = nullptr;
  bool has_result_ = false;
  ::cl::Event last_command_;
};

}  // namespace bolt::cl::detail
