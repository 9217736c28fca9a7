#include "runtime/device.h"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <iterator>
#include <mutex>
#include <sstream>
#include <utility>

#include "runtime/fitness.h"
#include "runtime/query.h"
#include "system/system.h"

namespace bolt::cl::detail {
namespace {

std::vector<std::string> extensions_in(const std::string& text) {
  std::istringstream stream(text);
  return {std::istream_iterator<std::string>(stream), {}};
}

/// Kernels are one-dimensional, so the first dimension's limit binds too.
std::size_t largest_group(cl_device_id id) {
  std::vector<std::size_t> sizes(device_info<cl_uint>(id, CL_DEVICE_MAX_WORK_ITEM_DIMENSIONS));
  check(clGetDeviceInfo(id, CL_DEVICE_MAX_WORK_ITEM_SIZES, sizes.size() * sizeof(std::size_t),
                        sizes.data(), nullptr),
        "asking for the device's work-item limits");
  return std::min(sizes.at(0), device_info<std::size_t>(id, CL_DEVICE_MAX_WORK_GROUP_SIZE));
}

/// PoCL on CUDA answers NVIDIA's queries too, but takes neither its options nor its PTX.
bool has_nvidias_driver(cl_device_id id) {
  return platform_info(device_info<cl_platform_id>(id, CL_DEVICE_PLATFORM), CL_PLATFORM_VENDOR)
      .starts_with("NVIDIA");
}

/// Mesa drives Intel's GPUs too, and knows nothing of Intel's flags and options.
bool has_intels_gpu_driver(cl_device_id id) {
  return (device_info<cl_device_type>(id, CL_DEVICE_TYPE) & CL_DEVICE_TYPE_GPU) &&
         platform_info(device_info<cl_platform_id>(id, CL_DEVICE_PLATFORM), CL_PLATFORM_VENDOR)
             .starts_with("Intel");
}

constexpr std::uint64_t intels_longest_plain_buffer = std::uint64_t{4} << 30;

/// PoCL names its version as in "OpenCL 3.0 PoCL 3.1", and did so in lower case up to 1.8.
bool has_recent_pocl(cl_device_id id) {
  return platform_info(device_info<cl_platform_id>(id, CL_DEVICE_PLATFORM), CL_PLATFORM_VERSION)
             .find(" PoCL ") != std::string::npos;
}

/// PoCL 7.0 and 7.1 miscompile some kernels whose barriers are in branches, unless they take their
/// other method of running a group. They may also repeat a load whose value has changed. Their
/// compiler reads both variables for each kernel.
void steer_pocl_7(cl_device_id id) {
  auto* const platform = device_info<cl_platform_id>(id, CL_DEVICE_PLATFORM);
  if (platform_info(platform, CL_PLATFORM_VERSION).find(" PoCL 7.") == std::string::npos) return;
  static std::once_flag once;
  std::call_once(once, [] {
    os::set_variable_unless_set("POCL_WORK_GROUP_METHOD", "cbs");
    os::set_variable_unless_set("POCL_PREGION_VALUE_REMAT", "0");
  });
}

bool has_device_scope(cl_device_id id) {
  if (device_info<std::string>(id, CL_DEVICE_OPENCL_C_VERSION).starts_with("OpenCL C 2."))
    return true;
  // Only OpenCL 3.0 answers these.
  const auto capabilities = [&](cl_device_info question) {
    cl_bitfield answer = 0;
    clGetDeviceInfo(id, question, sizeof answer, &answer, nullptr);
    return answer;
  };
  constexpr cl_device_info of_atomics = 0x1063;
  constexpr cl_device_info of_fences = 0x1064;
  constexpr cl_bitfield seq_cst = 1 << 2;
  constexpr cl_bitfield device_scope = 1 << 5;
  const cl_bitfield fences = capabilities(of_fences);
  return (capabilities(of_atomics) & fences & device_scope) != 0 && (fences & seq_cst) != 0;
}

Vendor vendor_of(cl_device_id id) {
  // These are PCI's numbers.
  switch (device_info<cl_uint>(id, CL_DEVICE_VENDOR_ID)) {
    case 0x10DE:
      return Vendor::nvidia;
    case 0x1002:
      return Vendor::amd;
    case 0x8086:
      return Vendor::intel;
    default:
      return Vendor::other;
  }
}

}  // namespace

bool Device::offers(std::string_view extension) const {
  return std::ranges::count(extensions, extension) > 0;
}

void describe_device(cl_device_id id, Device& device) {
  device.handle = ::cl::Device(id, true);
  device.name = device_info<std::string>(id, CL_DEVICE_NAME);
  if (const std::string lack = lack_of(id); !lack.empty())
    throw Error(CL_INVALID_DEVICE, device.name + ' ' + lack);
  warn_of_defect(id);
  device.identity = device.name + '\n' + device_info<std::string>(id, CL_DEVICE_VERSION) + '\n' +
                    device_info<std::string>(id, CL_DRIVER_VERSION) + '\n';
  device.type = device_info<cl_device_type>(id, CL_DEVICE_TYPE);
  device.vendor = vendor_of(id);
  device.is_pocl = (device.type & CL_DEVICE_TYPE_CPU) && has_recent_pocl(id);
  device.is_mesa = has_mesas_driver(id);
  steer_pocl_7(id);
  device.compute_units = device_info<cl_uint>(id, CL_DEVICE_MAX_COMPUTE_UNITS);
  device.memory = memory_of(id);
  if (has_intels_gpu_driver(id) && device.memory.bytes > intels_longest_plain_buffer) {
    device.soft_allocation_limit =
        std::exchange(device.memory.max_allocation_bytes, device.memory.bytes);
  }
  device.address_bits = device_info<cl_uint>(id, CL_DEVICE_ADDRESS_BITS);
  const auto floats = device_info<cl_device_fp_config>(id, CL_DEVICE_SINGLE_FP_CONFIG);
  device.rounds_divide_and_sqrt_correctly = floats & CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT;
  device.flushes_denormal_floats = !(floats & CL_FP_DENORM);
  device.extensions = extensions_in(device_info<std::string>(id, CL_DEVICE_EXTENSIONS));

  device.has_device_scope = has_device_scope(id);
  device.subgroups = subgroups_of(device);
  device.limits = {largest_group(id), device_info<cl_ulong>(id, CL_DEVICE_LOCAL_MEM_SIZE),
                   device.offers("cl_khr_fp64")};
  device.has_host_buffers = device.offers("cl_nv_create_buffer");
  if (device.offers("cl_nv_device_attribute_query") && has_nvidias_driver(id)) {
    device.compute_capability =
        device_info<cl_uint>(id, CL_DEVICE_COMPUTE_CAPABILITY_MAJOR_NV) * 10 +
        device_info<cl_uint>(id, CL_DEVICE_COMPUTE_CAPABILITY_MINOR_NV);
  }
}

DeviceMemory memory_of(cl_device_id id) {
  return {device_info<cl_ulong>(id, CL_DEVICE_GLOBAL_MEM_SIZE),
          device_info<cl_ulong>(id, CL_DEVICE_MAX_MEM_ALLOC_SIZE),
          device_info<cl_bool>(id, CL_DEVICE_HOST_UNIFIED_MEMORY) != CL_FALSE};
}

const char* newer_language(const Device& device) {
  return device_info<std::string>(device.handle(), CL_DEVICE_VERSION).starts_with("OpenCL 2.")
             ? " -cl-std=CL2.0"
             : " -cl-std=CL3.0";
}

bool can_run(const Device& device, Strategy strategy) {
  // Forward progress and the warp operations came with Volta.
  if (strategy == Strategy::nvidia) return device.compute_capability >= 70;
  return strategy != Strategy::subgroup || device.subgroups;
}

Strategy default_strategy(const Device& device) {
  if (can_run(device, Strategy::nvidia)) return Strategy::nvidia;
  if (device.type & CL_DEVICE_TYPE_CPU) return Strategy::cpu;
  return can_run(device, Strategy::subgroup) ? Strategy::subgroup : Strategy::gpu;
}

const char* strategy_name(Strategy strategy) {
  return std::array{"nvidia", "subgroup", "gpu", "cpu"}.at(static_cast<std::size_t>(strategy));
}

}  // namespace bolt::cl::detail
