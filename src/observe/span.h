// Measures an activity, for the live profiles and for the debug modes that print.
#pragma once

#include <cstddef>
#include <memory>
#include <string_view>

#include "bolt/cl/detail/call/observation.h"
#include "bolt/cl/profile.h"

namespace bolt::cl::detail {

/// What is known of an activity before it runs.
struct Subject {
  activity_kind kind;
  std::string_view name;
  std::size_t bytes = 0;
};

/// Whether there are live profiles. One relaxed load.
bool is_recording();

/// Gives `ended` to each profile that was alive when it was queued.
void record(const activity& ended);

/// Whether anyone wants the activities of a control in this mode.
bool is_profiled(unsigned debug_mode);

/// That of the current call, or else of the default control.
unsigned ambient_debug_mode();

/// Times its own life by the host's clock and then reports it, if `is_profiled`.
class Span {
 public:
  /// Measures nothing.
  Span() = default;
  explicit Span(const Subject& subject, unsigned debug_mode = ambient_debug_mode()) {
    if (is_profiled(debug_mode)) start(subject, debug_mode);
  }
  Span(Span&&) noexcept = default;
  Span& operator=(Span&&) = delete;
  ~Span() {
    if (activity_) end();
  }

  explicit operator bool() const { return activity_ != nullptr; }

  /// Reports nothing after all.
  void dismiss() { activity_.reset(); }

  /// Takes the times of a finished command, enqueued as the span began, if its queue has them.
  void take_times_from(const ::cl::Event& event);

 private:
  void start(const Subject& subject, unsigned debug_mode);
  void end();

  std::unique_ptr<activity> activity_;
  unsigned debug_mode_ = control::debug::None;
};

bool reports_choices(unsigned debug_mode);

/// Reports a path or a method that the current call takes.
void note_choice(activity_kind kind, std::string_view name, std::size_t items,
                 std::string_view reason, unsigned debug_mode);

inline void note_path(std::string_view path, std::size_t items, std::string_view reason,
                      unsigned debug_mode = ambient_debug_mode()) {
  note_choice(activity_kind::path, path, items, reason, debug_mode);
}

}  // namespace bolt::cl::detail
