#include "runtime/fitness.h"

#include <bit>
#include <charconv>
#include <iostream>
#include <memory>
#include <mutex>
#include <set>
#include <utility>

#include "runtime/process.h"
#include "runtime/query.h"

namespace bolt::cl::detail {
namespace {

using Version = std::pair<int, int>;

/// The first two numbers in a text such as "OpenCL C 1.2 Mesa".
Version version_in(std::string_view text) {
  Version version;
  text.remove_prefix(std::min(text.find_first_of("0123456789"), text.size()));
  const char* const end = std::to_address(text.end());
  const char* const dot = std::from_chars(std::to_address(text.begin()), end, version.first).ptr;
  if (dot != end) std::from_chars(dot + 1, end, version.second);
  return version;
}

}  // namespace

bool has_mesas_driver(cl_device_id device) {
  return platform_info(device_info<cl_platform_id>(device, CL_DEVICE_PLATFORM), CL_PLATFORM_NAME) ==
         "rusticl";
}

std::string lack_of(cl_device_id device) {
  const auto text = [device](cl_device_info name) {
    return device_info<std::string>(device, name);
  };
  const auto is = [device](cl_device_info name) {
    return device_info<cl_bool>(device, name) != CL_FALSE;
  };
  if (!is(CL_DEVICE_AVAILABLE)) return "is not available";
  if (!is(CL_DEVICE_COMPILER_AVAILABLE)) return "has no compiler";
  // A device of OpenCL 1.0 does not know the second question.
  for (const cl_device_info name :
       std::initializer_list<cl_device_info>{CL_DEVICE_VERSION, CL_DEVICE_OPENCL_C_VERSION}) {
    if (const std::string version = text(name); version_in(version) < Version(1, 2))
      return "has only " + version + ", and Bolt needs 1.2";
  }
  if (text(CL_DEVICE_PROFILE) != "FULL_PROFILE" &&
      text(CL_DEVICE_EXTENSIONS).find("cles_khr_int64") == std::string::npos) {
    return "has no 64-bit integers";
  }
  if (is(CL_DEVICE_ENDIAN_LITTLE) != (std::endian::native == std::endian::little))
    return "has another byte order than the host, so items cannot be moved as bytes";
  return {};
}

std::string defect_of(cl_device_id device) {
  if (!has_mesas_driver(device)) return {};
  const auto version = device_info<std::string>(device, CL_DRIVER_VERSION);
  // 22.3 ends long loops early, and those between have not been tried.
  if (version_in(version) >= Version(25, 0)) return {};
  return "has the driver of Mesa " + version +
         ", which may give wrong answers; Bolt needs Mesa 25.0 or later";
}

void warn_of_defect(cl_device_id device) {
  const std::string defect = defect_of(device);
  if (defect.empty()) return;
  struct Warnings {
    std::mutex mutex;
    std::set<std::string> given;
  };
  auto& warnings = immortal<Warnings>();
  const std::string text =
      "bolt: " + device_info<std::string>(device, CL_DEVICE_NAME) + ' ' + defect + '\n';
  const std::scoped_lock lock(warnings.mutex);
  if (warnings.given.insert(text).second) std::cerr << text;
}

}  // namespace bolt::cl::detail
