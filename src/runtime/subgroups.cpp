#include "runtime/subgroups.h"

#include <algorithm>
#include <array>
#include <bit>

#include "runtime/device.h"
#include "runtime/query.h"

namespace bolt::cl::detail {
namespace {

/// Zero if there is none. PoCL has the extension, and lists no width.
unsigned width_to_require(const Device& device) {
  std::array<std::size_t, 16> offered{};
  clGetDeviceInfo(device.handle(), CL_DEVICE_SUB_GROUP_SIZES_INTEL, sizeof offered, offered.data(),
                  nullptr);
  // The lanes of an Intel GPU share the registers of one thread, so fewer have more each.
  for (const unsigned width : {8U, 16U, 32U, 64U, 4U}) {
    if (std::ranges::count(offered, width) > 0) return width;
  }
  return 0;
}

unsigned likely_width(const Device& device) {
  // Only OpenCL 3.0 answers. Older drivers leave the guess as it is.
  constexpr cl_device_info preferred_group_size_multiple = 0x1067;
  std::size_t width = 16;
  clGetDeviceInfo(device.handle(), preferred_group_size_multiple, sizeof width, &width, nullptr);
  return static_cast<unsigned>(std::bit_floor(std::clamp<std::size_t>(width, 4, 64)));
}

}  // namespace

Subgroups subgroups_of(const Device& device) {
  if (device.offers("cl_intel_subgroups") && device.offers("cl_intel_required_subgroup_size")) {
    if (const unsigned width = width_to_require(device)) return {Subgroups::Kind::intel, width};
  }
  if (device.offers("cl_khr_subgroups") && device.offers("cl_khr_subgroup_shuffle")) {
    return {Subgroups::Kind::khronos, likely_width(device)};
  }
  return {};
}

std::string options_for(const Device& device, Subgroups subgroups) {
  return subgroups.kind == Subgroups::Kind::khronos ? newer_language(device) : "";
}

std::size_t subgroup_size(const Device& device, cl_kernel kernel,
                          std::span<const std::size_t> group) {
  const auto ask =
      reinterpret_cast<clGetKernelSubGroupInfoKHR_fn>(clGetExtensionFunctionAddressForPlatform(
          device_info<cl_platform_id>(device.handle(), CL_DEVICE_PLATFORM),
          "clGetKernelSubGroupInfoKHR"));
  std::size_t size = 0;
  if (ask != nullptr) {
    ask(kernel, device.handle(), CL_KERNEL_MAX_SUB_GROUP_SIZE_FOR_NDRANGE_KHR, group.size_bytes(),
        group.data(), sizeof size, &size, nullptr);
  }
  return size;
}

bool has_lanes(const Device& device, cl_kernel kernel, std::size_t group_size,
               Subgroups subgroups) {
  // Groups that are smaller than a sub-group make no shuffles.
  if (subgroups.kind != Subgroups::Kind::khronos || group_size < subgroups.width) return true;
  const std::size_t size = subgroup_size(device, kernel, {&group_size, 1});
  return size >= subgroups.width && size % subgroups.width == 0;
}

}  // namespace bolt::cl::detail
