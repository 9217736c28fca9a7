#include "bolt/cl/detail/call/deferral.h"

#include <cstring>
#include <string>

#include "bolt/cl/detail/call/dispatch.h"
#include "bolt/cl/detail/call/request.h"
#include "runtime/events.h"
#include "runtime/transfer.h"

namespace bolt::cl {

void event::wait() const {
  detail::await_all(awaited_);
  if (last_command_() != nullptr) detail::await(last_command_, "waiting for the device");
}

bool event::is_done() const {
  detail::require_none_failed(awaited_);
  if (last_command_() != nullptr && detail::status_of(last_command_) > CL_COMPLETE) return false;
  wait();
  return true;
}

void after_events::add(cl_event handle) {
  if (handle != nullptr) events_.emplace_back(handle, true);
}

void after_events::add(const event& call) {
  // Its last command follows the others, so only a failure among them has more to tell.
  for (const ::cl::Event& earlier : call.awaited_) {
    if (detail::status_of(earlier) < CL_COMPLETE) add(earlier);
  }
  add(call.last_command_);
}

after_events::operator const control&() const {
  if (!detail::only_builds()) detail::await_all(events_);
  return *ctl_;
}

namespace detail {

Deferral::Deferral(const no_wait& how)
    : ctl_(*how.ctl_), awaited_(how.awaited_), element_(how.result_) {
  if (awaited_.empty() || only_builds()) return;
  last_command_ = hold_back(ctl_.getCommandQueue(), awaited_);
  events_of_call = &awaited_;
}

Deferral::~Deferral() {
  if (events_of_call == &awaited_) events_of_call = nullptr;
}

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
  return event(last_command_, awaited_);
}

}  // namespace detail
}  // namespace bolt::cl
