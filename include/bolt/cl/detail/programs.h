// The program cache, and Bolt 1.x's way to build one's own kernel templates.
#pragma once

#include <boost/thread/lock_guard.hpp>
#include <boost/thread/mutex.hpp>
#include <cstddef>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "bolt/cl/detail/control_class.h"

namespace bolt::cl {

struct ProgramMapKey {
  ::cl::Context context;
  std::string device;
  std::string compileOptions;
  /// The OpenCL C that the driver was given.
  std::string kernelSource;
};

struct ProgramMapValue {
  ::cl::Program program;
  /// Keeps what the library knows of the device, once no control or vector does.
  std::shared_ptr<const void> device{};
};

struct ProgramMapKeyComp {
  bool operator()(const ProgramMapKey& a, const ProgramMapKey& b) const;
};

using ProgramMap = std::map<ProgramMapKey, ProgramMapValue, ProgramMapKeyComp>;

namespace detail {
ProgramMap& program_map();
boost::mutex& program_map_mutex();
}  // namespace detail

/// The programs of every context in use. Hold `programMapMutex` to use it; an erased program is
/// built again. Both are ready before any static object of the user's, and never destroyed.
[[gnu::visibility("hidden")]] inline ProgramMap& programMap = detail::program_map();
[[gnu::visibility("hidden")]] inline boost::mutex& programMapMutex = detail::program_map_mutex();

/// Names some kernels, and gives the text that instantiates them for a list of types.
class KernelTemplateSpecializer {
 public:
  virtual ~KernelTemplateSpecializer() = default;

  // NOLINTNEXTLINE(readability-const-return-type): programs override exactly this signature
  virtual const std::string operator()(const std::vector<std::string>& /*typeNames*/) const {
    return {};
  }

  void addKernelName(const std::string& kernelName) { kernelNames.push_back(kernelName); }
  std::string name(std::size_t index) const { return kernelNames.at(index); }
  std::size_t numKernels() const { return kernelNames.size(); }
  std::vector<std::string> getKernelNames() const { return kernelNames; }

  std::vector<std::string> kernelNames;
};

/// Builds `typeDefinitions`, `source` and the specializer's text as one program of device C++.
/// Gives a new kernel for each of the specializer's names, found as that name + "Instantiated".
std::vector<::cl::Kernel> getKernels(const control& ctl, const std::vector<std::string>& typeNames,
                                     const KernelTemplateSpecializer* specializer,
                                     const std::vector<std::string>& typeDefinitions,
                                     const std::string& source, const std::string& options = "");

/// The kernel source that serves each algorithm.
extern const std::string &binary_search_kernels, &copy_kernels, &count_kernels, &fill_kernels,
    &gather_kernels, &generate_kernels, &merge_kernels, &min_element_kernels, &reduce_kernels,
    &reduce_by_key_kernels, &scan_kernels, &scan_by_key_kernels, &scatter_kernels, &sort_kernels,
    &stablesort_kernels, &stablesort_by_key_kernels, &sort_uint_kernels, &sort_int_kernels,
    &sort_common_kernels, &sort_by_key_kernels, &sort_by_key_int_kernels, &sort_by_key_uint_kernels,
    &transform_kernels, &transform_reduce_kernels, &transform_scan_kernels;

}  // namespace bolt::cl
