// The cache of built programs.
#pragma once

#include <cstdint>
#include <memory>
#include <mutex>

#include "bolt/cl/bolt.h"
#include "programs/definitions.h"
#include "runtime/device.h"

namespace bolt::cl::detail {

/// The program for this OpenCL C, from the map or built now. The build runs outside the lock, and
/// threads that want the same program wait for one build. Throws with the build log if it fails.
::cl::Program built_program(const Device& device, const std::string& options,
                            const std::string& opencl_c, const std::string& built_ins);

/// Rises when the user is seen to have changed the map.
std::uint32_t program_map_generation();

/// What was made from users' code and the map's programs, until either changes.
template <class T>
class Remembered {
 public:
  /// Threads that want it at once do the work once.
  std::shared_ptr<const T> get(const std::invocable auto& make) {
    const std::scoped_lock lock(mutex_);
    const std::pair generations(code_generation(), program_map_generation());
    if (generations_ != generations) {
      value_ = std::make_shared<const T>(make());
      generations_ = generations;
    }
    return value_;
  }

 private:
  std::mutex mutex_;
  std::pair<std::uint32_t, std::uint32_t> generations_;
  std::shared_ptr<const T> value_;
};

}  // namespace bolt::cl::detail
