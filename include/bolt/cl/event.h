// Events: those that a call waits for, and the one that it gives back. See docs/interop.md.
#pragma once

#include <concepts>
#include <ranges>
#include <utility>
#include <vector>

#include "bolt/cl/control.h"

namespace bolt::cl {

namespace detail {
using Events = std::vector<::cl::Event>;
}

/// The end of a call that did not wait. Dropping it does not wait either.
// NOLINTNEXTLINE(bugprone-exception-escape): cl::Event's move throws only for a broken handle
class event {
 public:
  event() = default;
  explicit event(::cl::Event last_command, detail::Events awaited = {})
      : last_command_(std::move(last_command)), awaited_(std::move(awaited)) {}

  /// These two throw if the call's commands failed, or an event that it was to wait for.
  void wait() const;
  bool is_done() const;

  /// Null if the call had finished when it returned.
  const ::cl::Event& get() const { return last_command_; }

 private:
  friend class after_events;

  ::cl::Event last_command_;
  /// OpenCL does not promise that a command fails because one before it did.
  detail::Events awaited_;
};

namespace detail {

template <class T>
concept OneEvent =
    std::same_as<T, cl_event> || std::derived_from<T, ::cl::Event> || std::same_as<T, event>;

template <class T>
concept EventOrEvents = OneEvent<T> || OneEvent<std::ranges::range_value_t<const T>>;

}  // namespace detail

/// In the place of a control, makes a call wait for events before it uses any of its data. It keeps
/// a reference to each event, and passes over null ones.
class after_events {
 public:
  template <detail::EventOrEvents... Events>
  explicit after_events(const control& ctl, const Events&... events) : ctl_(&ctl) {
    (add(events), ...);
  }
  template <detail::EventOrEvents... Events>
  explicit after_events(const control&& temporary, const Events&... events) = delete;
  template <detail::EventOrEvents... Events>
  explicit after_events(const Events&... events) : after_events(control::getDefault(), events...) {}

  /// Whatever takes a control gets it only when the events have ended. Throws if one failed.
  operator const control&() const;

 private:
  friend class no_wait;

  void add(cl_event handle);
  void add(const ::cl::Event& one) { add(one()); }
  void add(const event& call);
  template <std::ranges::range Range>
  void add(const Range& events) {
    for (const auto& each : events) add(each);
  }

  const control* ctl_;
  detail::Events events_;
};

}  // namespace bolt::cl
