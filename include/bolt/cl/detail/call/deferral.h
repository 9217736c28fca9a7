// What one call made with `no_wait` keeps track of.
#pragma once

#include <cstddef>
#include <utility>
#include <vector>

#include "bolt/cl/no_wait.h"

namespace bolt::cl::detail {

struct Request;

/// Orders the call after the caller's events, and brings its `Result` to the caller's element.
class Deferral {
 public:
  /// Holds the queue back until the events of `how` have ended.
  explicit Deferral(const no_wait& how);
  Deferral(const Deferral&) = delete;
  Deferral& operator=(const Deferral&) = delete;
  ~Deferral();

  const control& ctl() const { return ctl_; }
  const DeviceElement& element() const { return element_; }

  /// Throws unless the caller has named an element for a result of `type`.
  void expect_result(const Request& request, const DeviceType& type);
  void keep_result(const void* value) noexcept;
  void result_is_enqueued() { is_enqueued_ = true; }

  void ends_with(::cl::Event command) { last_command_ = std::move(command); }
  /// Writes the result to the element, unless the device will. Throws if the caller has named an
  /// element for a call that has no result.
  event finish(const Request& request) const;

 private:
  const control& ctl_;
  const Events& awaited_;
  DeviceElement element_;
  /// Empty if the call has none.
  std::vector<std::byte> result_;
  bool is_enqueued_ = false;
  ::cl::Event last_command_;
};

}  // namespace bolt::cl::detail
