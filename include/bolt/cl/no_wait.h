// Calls that only enqueue. See docs/no-wait.md.
#pragma once

#include <cstddef>

#include "bolt/cl/control.h"
#include "bolt/cl/detail/container/device_iterator.h"
#include "bolt/cl/detail/erasure/device_type.h"
#include "bolt/cl/event.h"

namespace bolt::cl {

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
  /// The device waits for the events, and the calling thread does not.
  explicit no_wait(const after_events& after) : ctl_(after.ctl_), awaited_(after.events_) {}

  /// For a call that computes one value, which then goes to `element`.
  template <class T>
  no_wait into(const detail::iterators::DeviceReference<T>& element) const {
    no_wait with_result = *this;
    with_result.result_ = {&element.bolt_position().storage(), &detail::device_type<T>(),
                           element.getIndex()};
    return with_result;
  }

 private:
  friend class detail::Deferral;

  const control* ctl_;
  detail::Events awaited_;
  detail::DeviceElement result_;
};

}  // namespace bolt::cl
