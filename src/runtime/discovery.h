// Which devices the machine has, and which of them is the default.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "bolt/cl/detail/opencl.h"

namespace bolt::cl::detail {

/// What the choice of a device rests on.
struct Candidate {
  /// `P:D`, the indices of the platform and of the device in it.
  std::string position;
  std::string name;
  cl_device_type type = 0;
  bool shares_host_memory = false;
  cl_uint compute_units = 1;
  cl_uint clock_mhz = 0;
  cl_ulong memory_bytes = 0;
  cl_device_id id = nullptr;
  /// As in fitness.h. A device with a defect is taken only if it is asked for by name or position.
  std::string lack{};
  std::string defect{};
};

struct Choice {
  Candidate device;
  std::string reason;
};

/// Empty where no driver is installed.
std::vector<cl_platform_id> list_platforms();

/// Empty for a platform whose driver fails, so that it cannot hide the others.
std::vector<cl_device_id> list_devices(cl_platform_id platform, cl_device_type type);

std::vector<Candidate> list_candidates();

/// The best of the devices that `request`, a value of `BOLT_DEVICE`, admits: a discrete GPU, then
/// an integrated one, then a CPU; among equals the highest clock times compute units, then the most
/// memory. A request that admits none throws an error that lists them.
std::optional<Choice> choose_device(std::span<const Candidate> candidates, std::string_view request,
                                    std::string_view setting = "BOLT_DEVICE=");

/// That device and its equals on the same platform, among which processes can take turns.
std::vector<Candidate> best_devices(std::span<const Candidate> candidates,
                                    std::string_view request);

/// That error. `setting` says where the request came from.
[[noreturn]] void throw_no_match(std::span<const Candidate> candidates, std::string_view setting,
                                 std::string_view request);

/// A new context on `device` and an in-order queue in it.
::cl::CommandQueue make_queue(cl_device_id device);

/// Throws, saying what to install, if `queue` is null.
void require_device(const ::cl::CommandQueue& queue);

/// `GPU`, `CPU` or `accelerator`.
const char* type_name(cl_device_type type);

}  // namespace bolt::cl::detail
