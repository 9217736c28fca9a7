// Calls that only enqueue. See docs/no-wait.md.
#pragma once

#include <cstddef>
#include <utility>

#include "bolt/cl/control.h"
#include "bolt/cl/detail/container/device_iterator.h"
#include "bolt/cl/detail/erasure/device_type.h"

namespace bolt::cl {

/// The end of a call that did not wait. Dropping it does not wait either.
// NOLINTNEXTLINE(bugprone-exception-escape): cl::Event's move throws only for a broken handle
class event {
 public:
  event() = default;
  explicit event(::cl::Event last_command) : last_command_(std::move(last_command)) {}

  /// These two throw if the call's commands failed.
  void wait() const;
  bool is_done() const;

  /// Null if the call had finished when it returned.
  const ::cl::Event& get() const { return last_command_; }

 private:
  ::cl::Event last_command_;
};

namespace detail {

/// One element of a `device_vector`, without its type.
struct DeviceElement {
  const DeviceStorage* storage = nullptr;
  const DeviceType* type = nullptr;
  std::size_t index = 0;
};

class Deferral;

}  // namespace detail

/// In the place of a control, makes a call on device data enqueue its commands and return their
/// `event`. Later uses of its vectors, on either side, come after those commands.
class no_wait {
 public:
  explicit no_wait(const control& ctl = control::getDefault()) : ctl_(&ctl) {}
  explicit no_wait(const control&& temporary) = delete;

  /// For a call that computes one value, which then goes to `element`.
  template <class T>
  no_wait into(const detail::iterators::DeviceReference<T>& element) const {
    no_wait with_result(*ctl_);
    with_result.result_ = {&element.bolt_position().storage(), &detail::device_type<T>(),
                           element.getIndex()};
    return with_result;
  }

 private:
  friend class detail::Deferral;

  const control* ctl_;
  detail::DeviceElement result_;
};

}  // namespace bolt::cl
