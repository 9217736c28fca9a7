// `control`: the device, run mode and options of a call.
#pragma once

#include <boost/smart_ptr/shared_ptr.hpp>
#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "bolt/cl/detail/opencl.h"

namespace bolt::cl {

namespace detail {
class ControlState;
}

/// Where and how algorithms run. Many threads may use one control at once, but none while another
/// changes its settings.
class control {
 public:
  // NOLINTBEGIN(performance-enum-size): programs convert these to and from int
  enum e_UseHostMode { NoUseHost, UseHost };
  enum e_RunMode { Automatic, SerialCpu, MultiCoreCpu, OpenCL };
  enum e_WaitMode { BalancedWait, NiceWait, BusyWait, ClFinish };
  enum e_AutoTuneMode { NoAutoTune, AutoTuneDevice, AutoTuneWorkShape, AutoTuneAll };
  // NOLINTEND(performance-enum-size)

  /// Bits of the debug mode.
  struct debug {
    static constexpr unsigned None = 0;
    static constexpr unsigned Compile = 1;
    static constexpr unsigned ShowCode = 2;
    static constexpr unsigned SaveCompilerTemps = 4;
    static constexpr unsigned DebugKernelRun = 8;
    static constexpr unsigned AutoTune = 16;
    static constexpr unsigned Profile = 32;
    static constexpr unsigned Assert = 64;
  };

  using buffPointer = boost::shared_ptr<::cl::Buffer>;

  /// Takes the settings of `getDefault()`.
  control();
  /// Runs on `queue` in `OpenCL` mode, with the other settings of `getDefault()`.
  control(const ::cl::CommandQueue& queue, e_UseHostMode useHost = getDefault().getUseHost(),
          unsigned debugMode = getDefault().getDebugMode());
  /// The same for a handle of the C API, to which it takes a reference of its own.
  explicit control(cl_command_queue queue, e_UseHostMode useHost = getDefault().getUseHost(),
                   unsigned debugMode = getDefault().getDebugMode());
  /// Takes every setting, and starts with an empty pool.
  control(const control& other);
  control& operator=(const control&) = delete;
  ~control();

  /// The control of calls that name none. It is never destroyed, and making it does not start the
  /// OpenCL driver. Throws if a `BOLT_*` environment variable has a wrong value.
  static control& getDefault();

  /// A new context and queue on the device that `BOLT_DEVICE` names, else the best GPU, else a CPU
  /// device. Null if there is no device.
  static ::cl::CommandQueue getDefaultCommandQueue();

  /// Null if there is no device.
  ::cl::CommandQueue& getCommandQueue();
  const ::cl::CommandQueue& getCommandQueue() const;
  void setCommandQueue(::cl::CommandQueue queue);

  /// These two throw if there is no device.
  ::cl::Context getContext() const;
  ::cl::Device getDevice() const;

  e_RunMode getForceRunMode() const { return settings_.run_mode; }
  void setForceRunMode(e_RunMode mode) { settings_.run_mode = mode; }

  /// `OpenCL` on a GPU or for a control made from a queue, else `MultiCoreCpu`.
  e_RunMode getDefaultPathToRun() const;

  e_UseHostMode getUseHost() const { return settings_.use_host; }
  void setUseHost(e_UseHostMode mode) { settings_.use_host = mode; }

  unsigned getDebugMode() const { return settings_.debug_mode; }
  void setDebugMode(unsigned mode) { settings_.debug_mode = mode; }

  int getWGPerComputeUnit() const { return settings_.groups_per_compute_unit; }
  void setWGPerComputeUnit(int groups) { settings_.groups_per_compute_unit = groups; }

  int getUnroll() const { return settings_.unroll; }
  void setUnroll(int unroll) { settings_.unroll = unroll; }

  e_WaitMode getWaitMode() const { return settings_.wait_mode; }
  void setWaitMode(e_WaitMode mode) { settings_.wait_mode = mode; }

  /// Makes floating-point scans repeat bit for bit, as reductions always do.
  bool getDeterministic() const { return settings_.deterministic; }
  void setDeterministic(bool deterministic) { settings_.deterministic = deterministic; }

  /// Added to every device build.
  const std::string& getCompileOptions() const { return settings_.compile_options; }
  void setCompileOptions(std::string options) { settings_.compile_options = std::move(options); }

  static bool getCompileForAllDevices() { return true; }

  /// The smallest idle buffer of this context and `flags` that holds `bytes`, else a new one of
  /// exactly `bytes`. Dropping the handle makes it idle again. A buffer made from `host` is always
  /// new and is never kept.
  buffPointer acquireBuffer(std::size_t bytes, cl_mem_flags flags = CL_MEM_READ_WRITE,
                            const void* host = nullptr) const;
  /// Busy and idle bytes in the pool.
  std::size_t totalBufferSize() const;
  /// Frees the idle buffers now, and each busy one when its handle is dropped.
  void freeBuffers();
  /// The most bytes that idle buffers may hold; past it, those used longest ago are freed. Without
  /// a value, half of the device's memory.
  std::optional<std::size_t> getBufferLimit() const;
  void setBufferLimit(std::optional<std::size_t> bytes);

  /// Describes the platforms, and their devices of `type`, on standard output.
  static void printPlatforms(bool printDevices = true, cl_device_type type = CL_DEVICE_TYPE_ALL);
  static void printPlatformsRange(std::vector<::cl::Platform>::const_iterator first,
                                  std::vector<::cl::Platform>::const_iterator last,
                                  bool printDevices = true,
                                  cl_device_type type = CL_DEVICE_TYPE_ALL);

 private:
  friend class detail::ControlState;

  struct Settings {
    e_RunMode run_mode = Automatic;
    bool made_from_queue = false;
    e_UseHostMode use_host = UseHost;
    unsigned debug_mode = debug::None;
    int groups_per_compute_unit = 8;
    int unroll = 1;
    e_WaitMode wait_mode = BusyWait;
    bool deterministic = false;
    std::string compile_options;
  };

  explicit control(Settings settings);

  Settings settings_;
  std::unique_ptr<detail::ControlState> state_;
};

}  // namespace bolt::cl

// As in Bolt 1.x, each of these two headers brings all that the other has.
#include "bolt/cl/bolt.h"  // NOLINT(misc-header-include-cycle)
