#include "bolt/cl/detail/call/deferral.h"

#include <cstring>
#include <string>

#include "bolt/cl/detail/call/dispatch.h"
#include "bolt/cl/detail/call/request.h"
#include "runtime/transfer.h"

namespace bolt::cl {

void event::wait() const {
  if (last_command_() != nullptr) detail::await(last_command_, "waiting for the device");
}

bool event::is_done() const {
  if (last_command_() != nullptr && detail::status_of(last_command_) > CL_COMPLETE) return false;
  wait();
  return true;
}

namespace detail {

void Deferral::expect_result(const Request& request, const DeviceType& type) {
  if (element_.storage == nullptr) {
    refuse(request, "its result needs a place on the device: use no_wait(ctl).into(vector[i])");
  }
  // Each shared library may have its own object for a type.
  if (element_.type != &type && element_.type->name() != type.name()) {
    refuse(request, "its result is a " + type.name() + ", and into() names an element of type " +
                        element_.type->name());
  }
  if (element_.index >= element_.storage->size()) {
    refuse(request, "into() names element " + std::to_string(element_.index) +
                        " of a device_vector of size " + std::to_string(element_.storage->size()));
  }
  result_.resize(type.size);
}

void Deferral::keep_result(const void* value) noexcept {
  std::memcpy(result_.data(), value, result_.size());
}

event Deferral::finish(const Request& request) const {
  if (element_.storage != nullptr && !is_enqueued_ && !only_builds()) {
    if (result_.empty()) refuse(request, "it has run, but computes no value for into()");
    // `into` took a mutable element.
    const_cast<DeviceStorage*>(element_.storage)->write(element_.index, result_.data());
  }
  return event(last_command_);
}

}  // namespace detail
}  // namespace bolt::cl
