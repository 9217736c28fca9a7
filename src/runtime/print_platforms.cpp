// control's descriptions of platforms and devices.
#include <iostream>
#include <string>

#include "bolt/cl/control.h"
#include "runtime/discovery.h"
#include "runtime/query.h"

namespace bolt::cl {
namespace {

using detail::device_info;

void print_device(cl_device_id device, std::size_t index) {
  const auto text = [&](cl_device_info name) { return device_info<std::string>(device, name); };
  const auto count = [&](cl_device_info name) { return device_info<cl_uint>(device, name); };
  const auto bytes = [&](cl_device_info name) { return device_info<cl_ulong>(device, name); };
  std::cout << "  Device " << index << ": " << text(CL_DEVICE_NAME) << " ("
            << detail::type_name(device_info<cl_device_type>(device, CL_DEVICE_TYPE)) << ")\n"
            << "    " << text(CL_DEVICE_VERSION) << ", driver " << text(CL_DRIVER_VERSION) << '\n'
            << "    " << count(CL_DEVICE_MAX_COMPUTE_UNITS) << " compute units at "
            << count(CL_DEVICE_MAX_CLOCK_FREQUENCY) << " MHz, work-groups of up to "
            << device_info<std::size_t>(device, CL_DEVICE_MAX_WORK_GROUP_SIZE) << '\n'
            << "    " << (bytes(CL_DEVICE_GLOBAL_MEM_SIZE) >> 20)
            << " MiB of memory, buffers of up to " << (bytes(CL_DEVICE_MAX_MEM_ALLOC_SIZE) >> 20)
            << " MiB, " << (bytes(CL_DEVICE_LOCAL_MEM_SIZE) >> 10) << " KiB of local memory\n";
}

}  // namespace

void control::printPlatforms(bool printDevices, cl_device_type type) {
  std::vector<::cl::Platform> platforms;
  for (cl_platform_id id : detail::list_platforms()) platforms.emplace_back(id);
  if (platforms.empty()) std::cout << "No OpenCL platform is installed.\n";
  printPlatformsRange(platforms.begin(), platforms.end(), printDevices, type);
}

void control::printPlatformsRange(std::vector<::cl::Platform>::const_iterator first,
                                  std::vector<::cl::Platform>::const_iterator last,
                                  bool printDevices, cl_device_type type) {
  for (auto platform = first; platform != last; ++platform) {
    cl_platform_id id = (*platform)();
    std::cout << "Platform " << platform - first << ": "
              << detail::platform_info(id, CL_PLATFORM_NAME) << " ("
              << detail::platform_info(id, CL_PLATFORM_VENDOR) << ")\n"
              << "  " << detail::platform_info(id, CL_PLATFORM_VERSION) << '\n';
    if (!printDevices) continue;
    std::size_t index = 0;
    for (cl_device_id device : detail::list_devices(id, type)) print_device(device, index++);
  }
}

}  // namespace bolt::cl
