// bolt-info: the machine's OpenCL devices, which one Bolt takes and why, and what is missing.
#include <algorithm>
#include <exception>
#include <filesystem>
#include <iostream>
#include <span>
#include <string>
#include <vector>

#include "bolt/cl/bolt.h"
#include "frontend/frontend.h"
#include "info/check.h"
#include "info/tune.h"
#include "launchers/tuned_shapes.h"
#include "programs/library.h"
#include "runtime/discovery.h"
#include "runtime/environment.h"
#include "runtime/query.h"
#include "runtime/target.h"
#include "system/system.h"

namespace {

using namespace bolt::cl;
using namespace bolt::cl::detail;

constexpr const char* usage =
    R"(usage: bolt-info                   devices, the default choice and why, what is missing
       bolt-info --check [CALL...] every engine on the default device, against the host
       bolt-info --tune [--from-poor] [CALL...]
                                   find the fastest tile shapes, and keep them in the cache
       bolt-info --translate FILE  the OpenCL C for the kernels in a file of device C++
       bolt-info --help
)";

/// Containers often get the driver's library without the file that tells the loader about it.
bool nvidia_driver_is_unlisted() {
  for (cl_platform_id platform : list_platforms()) {
    if (platform_info(platform, CL_PLATFORM_VENDOR).starts_with("NVIDIA")) return false;
  }
  return os::can_load_library("libnvidia-opencl.so.1");
}

std::vector<std::string> missing_drivers(const std::vector<Candidate>& devices) {
  std::vector<std::string> missing;
  const auto is_gpu = [](const Candidate& device) { return device.type & CL_DEVICE_TYPE_GPU; };
  if (nvidia_driver_is_unlisted()) {
    missing.emplace_back(
        "NVIDIA's libnvidia-opencl.so.1 is installed, but the OpenCL loader does not list it.\n"
        "    If nvidia-smi shows a GPU, the file nvidia.icd is missing. Run, as root:\n"
        "      mkdir -p /etc/OpenCL/vendors\n"
        "      echo libnvidia-opencl.so.1 > /etc/OpenCL/vendors/nvidia.icd\n"
        "    or put that file in a folder of your own and point OCL_ICD_VENDORS at the folder.");
  } else if (std::ranges::none_of(devices, is_gpu)) {
    missing.emplace_back(
        "No GPU is listed. If there is one, install its OpenCL driver: nvidia-opencl-icd,\n"
        "    intel-opencl-icd or rocm-opencl-icd.");
  }
  if (devices.empty()) {
    missing.emplace_back(
        "No OpenCL device is listed, so only host ranges work. PoCL (pocl-opencl-icd) runs\n"
        "    OpenCL on the CPU.");
  }
  for (const Candidate& device : devices) {
    if (!device.lack.empty()) {
      missing.push_back(device.name + ' ' + device.lack + '.');
    } else if (!device.defect.empty()) {
      missing.push_back(device.name + ' ' + device.defect +
                        ".\n    It is passed over, unless you set BOLT_DEVICE=" + device.position +
                        '.');
    }
  }
  return missing;
}

void print_missing(const std::vector<Candidate>& devices) {
  const auto missing = missing_drivers(devices);
  if (missing.empty()) return;
  std::cout << "\nMissing:\n";
  for (const std::string& line : missing) std::cout << "  - " << line << '\n';
}

void print_default(const std::vector<Candidate>& devices) {
  const auto choice = choose_device(devices, environment().device);
  if (!choice) {
    std::cout << "\nDefault device: none\n";
    return;
  }
  std::cout << "\nDefault device: " << choice->device.position << ' ' << choice->device.name
            << "\n  Chosen because " << choice->reason << ".\n";
  const Target target = target_of(control::getDefault());
  std::cout << "  Strategy: " << strategy_name(target.strategy)
            << (environment().strategy ? " (from BOLT_STRATEGY)" : "")
            << "\n  Double precision: " << (target.limits.has_fp64 ? "yes" : "no")
            << "\n  Tile shapes from --tune: " << tuned_shapes(target).size() << '\n';
}

// The default comes last: a wrong BOLT_* variable ends the report there, and the rest helps to mend
// it.
void report() {
  std::cout << "Bolt " BOLT_VERSION "\n\n";
  control::printPlatforms();
  const auto devices = list_candidates();
  print_missing(devices);
  print_default(devices);
}

void translate(const std::string& file) {
  frontend::Unit unit = library_unit({.extensions = {"cl_khr_fp64"}});
  unit.sources.push_back({file, 1, fileToString(file)});
  unit.include_directories.push_back(std::filesystem::absolute(file).parent_path().string());
  add_needed_files(unit);
  const frontend::Translation translation = frontend::translate(unit);
  std::cout << translation.opencl_c;
  if (translation.kernels.empty()) {
    std::cerr << "bolt-info: " << file
              << " has no kernel, and only what a kernel reaches is translated\n";
  }
}

int run(const std::vector<std::string>& arguments) {
  if (arguments.empty()) {
    report();
  } else if (arguments[0] == "--check") {
    return info::check(std::span(arguments).subspan(1)) ? 0 : 1;
  } else if (arguments[0] == "--tune") {
    const bool is_poor = arguments.size() > 1 && arguments[1] == "--from-poor";
    return info::tune(std::span(arguments).subspan(is_poor ? 2 : 1),
                      is_poor ? info::Start::poor : info::Start::usual)
               ? 0
               : 1;
  } else if (arguments.size() == 2 && arguments[0] == "--translate") {
    translate(arguments[1]);
  } else if (arguments.size() == 1 && arguments[0] == "--help") {
    std::cout << usage;
  } else {
    std::cerr << usage;
    return 2;
  }
  return 0;
}

}  // namespace

int main(int argc, char** argv) {
  try {
    return run({argv + 1, argv + argc});
  } catch (const std::exception& error) {
    std::cerr << "bolt-info: " << error.what() << '\n';
    return 1;
  }
}
