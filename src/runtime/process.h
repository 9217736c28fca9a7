// The two times in a process's life when an OpenCL driver cannot be trusted.
#pragma once

namespace bolt::cl::detail {

/// Call after the driver has started or compiled, since both leave threads and static objects.
void note_driver_use();

/// Whether this process is a fork of one that had started the driver. The driver's threads are not
/// in it, so a command would never end.
bool is_forked();

/// Throws if it is.
void require_driver();

/// Whether `exit` may have destroyed the static objects of the driver's compiler.
bool is_exiting();

/// Throws if so.
void require_compiler();

/// The one `T`. It is never destroyed, because a user's static objects may need it to the end.
template <class T>
T& immortal() {
  static T& object = *new T;
  return object;
}

}  // namespace bolt::cl::detail
