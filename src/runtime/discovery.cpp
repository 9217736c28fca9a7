#include "runtime/discovery.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <mutex>
#include <tuple>

#include "runtime/environment.h"
#include "runtime/fitness.h"
#include "runtime/known_devices.h"
#include "runtime/process.h"
#include "runtime/query.h"

namespace bolt::cl::detail {
namespace {

/// Runs one of OpenCL's count-then-fill listings.
template <class Id, class List>
std::vector<Id> list_ids(List list) {
  require_driver();
  // Some loaders and drivers set themselves up in these calls, without a lock of their own.
  static auto& listing = *new std::mutex;
  const std::scoped_lock lock(listing);
  cl_uint count = 0;
  if (list(0, nullptr, &count) != CL_SUCCESS) return {};
  note_driver_use();
  std::vector<Id> ids(count);
  if (count > 0 && list(count, ids.data(), nullptr) != CL_SUCCESS) return {};
  return ids;
}

Candidate describe(cl_device_id id, std::string position) {
  const std::string lack = lack_of(id);
  return {.position = std::move(position),
          .name = device_info<std::string>(id, CL_DEVICE_NAME),
          .type = device_info<cl_device_type>(id, CL_DEVICE_TYPE),
          .shares_host_memory =
              lack.empty() && device_info<cl_bool>(id, CL_DEVICE_HOST_UNIFIED_MEMORY) != CL_FALSE,
          .compute_units = device_info<cl_uint>(id, CL_DEVICE_MAX_COMPUTE_UNITS),
          .clock_mhz = device_info<cl_uint>(id, CL_DEVICE_MAX_CLOCK_FREQUENCY),
          .memory_bytes = device_info<cl_ulong>(id, CL_DEVICE_GLOBAL_MEM_SIZE),
          .id = id,
          .lack = lack,
          .defect = defect_of(id)};
}

/// In ASCII, whatever the global locale.
std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) {
    if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
  }
  return lower;
}

bool admits(const std::string& request, const Candidate& device) {
  if (!device.lack.empty()) return false;
  if (request.empty()) return device.defect.empty();
  if (request == "gpu") return device.defect.empty() && (device.type & CL_DEVICE_TYPE_GPU);
  if (request == "cpu") return device.defect.empty() && (device.type & CL_DEVICE_TYPE_CPU);
  return request == device.position || lower_case(device.name).find(request) != std::string::npos;
}

// Vendors count compute units differently: an integrated GPU can report more of them than a
// discrete one ten times as fast. So the kind of device comes first.
auto merit(const Candidate& device) {
  const bool gpu = device.type & CL_DEVICE_TYPE_GPU;
  const bool cpu = device.type & CL_DEVICE_TYPE_CPU;
  return std::tuple(gpu, gpu && !device.shares_host_memory, cpu,
                    std::uint64_t{device.clock_mhz} * device.compute_units, device.memory_bytes);
}

std::string reason_for(const Candidate& device, std::string_view request) {
  if (!request.empty()) return "it is the best match for BOLT_DEVICE=" + std::string(request);
  if (device.type & CL_DEVICE_TYPE_GPU) {
    return "it is the best GPU (discrete first, then by clock x compute units, then by memory)";
  }
  return "there is no usable GPU";
}

}  // namespace

std::vector<cl_platform_id> list_platforms() { return list_ids<cl_platform_id>(clGetPlatformIDs); }

std::vector<cl_device_id> list_devices(cl_platform_id platform, cl_device_type type) {
  return list_ids<cl_device_id>([&](cl_uint room, cl_device_id* ids, cl_uint* count) {
    return clGetDeviceIDs(platform, type, room, ids, count);
  });
}

std::vector<Candidate> list_candidates() {
  std::vector<Candidate> candidates;
  const auto platforms = list_platforms();
  for (std::size_t p = 0; p < platforms.size(); ++p) {
    const auto devices = list_devices(platforms[p], CL_DEVICE_TYPE_ALL);
    for (std::size_t d = 0; d < devices.size(); ++d) {
      candidates.push_back(describe(devices[d], std::to_string(p) + ":" + std::to_string(d)));
    }
  }
  return candidates;
}

void throw_no_match(std::span<const Candidate> candidates, std::string_view setting,
                    std::string_view request) {
  std::string message = std::string(setting) + std::string(request) +
                        " matches no usable device; it takes P:D, gpu, cpu or part of a name, and "
                        "this machine has";
  for (const Candidate& device : candidates) {
    const std::string& obstacle = device.lack.empty() ? device.defect : device.lack;
    message += " " + device.position + " '" + device.name + "' (" + type_name(device.type) +
               (obstacle.empty() ? ")" : ", which " + obstacle + ")");
  }
  if (candidates.empty()) message += " no OpenCL device";
  throw Error(CL_DEVICE_NOT_FOUND, message);
}

std::optional<Choice> choose_device(std::span<const Candidate> candidates, std::string_view request,
                                    std::string_view setting) {
  const std::string wanted = lower_case(request);
  const Candidate* best = nullptr;
  for (const Candidate& device : candidates) {
    if (!admits(wanted, device)) continue;
    if (best == nullptr || merit(device) > merit(*best)) best = &device;
  }
  if (best != nullptr) return Choice{*best, reason_for(*best, request)};
  if (!request.empty()) throw_no_match(candidates, setting, request);
  return std::nullopt;
}

std::vector<Candidate> best_devices(std::span<const Candidate> candidates,
                                    std::string_view request) {
  const std::optional<Choice> best = choose_device(candidates, request);
  if (!best) return {};
  // Two drivers may offer one device. Equal cards may report slightly different memory.
  const auto kind = [](const Candidate& device) {
    return std::pair(device.position.substr(0, device.position.find(':')), device.name);
  };
  std::vector<Candidate> equals;
  for (const Candidate& device : candidates) {
    if (admits(lower_case(request), device) && kind(device) == kind(best->device)) {
      equals.push_back(device);
    }
  }
  return equals;
}

::cl::CommandQueue make_queue(cl_device_id device) {
  auto* platform = device_info<cl_platform_id>(device, CL_DEVICE_PLATFORM);
  const std::array<cl_context_properties, 3> properties = {
      CL_CONTEXT_PLATFORM, reinterpret_cast<cl_context_properties>(platform), 0};
  const auto name = device_info<std::string>(device, CL_DEVICE_NAME);
  cl_int status = CL_SUCCESS;
  ::cl::Context context(clCreateContext(properties.data(), 1, &device, nullptr, nullptr, &status));
  check(status, "creating a context on " + name);
  const bool is_timed = environment().debug_mode & control::debug::Profile;
  ::cl::CommandQueue queue = create_queue(context(), device, "creating a queue on " + name,
                                          is_timed ? CL_QUEUE_PROFILING_ENABLE : 0);
  // The library keeps the context from here on, for as long as the queue lives.
  const DeviceHold hold = hold_device_of(queue);
  context = ::cl::Context();
  return queue;
}

void require_device(const ::cl::CommandQueue& queue) {
  if (queue() != nullptr) return;
  throw Error(CL_DEVICE_NOT_FOUND,
              "no OpenCL device: install a GPU driver or PoCL, or give the control a queue "
              "(bolt-info shows what is missing, and why it passes a device over)");
}

const char* type_name(cl_device_type type) {
  if (type & CL_DEVICE_TYPE_GPU) return "GPU";
  return (type & CL_DEVICE_TYPE_CPU) ? "CPU" : "accelerator";
}

}  // namespace bolt::cl::detail
