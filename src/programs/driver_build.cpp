#include "programs/driver_build.h"

#include <algorithm>
#include <optional>
#include <vector>

#include "programs/disk_cache.h"
#include "runtime/environment.h"
#include "runtime/query.h"

namespace bolt::cl::detail {
namespace {

cl_int build(const ::cl::Program& program, const Device& device, const std::string& options) {
  return clBuildProgram(program(), 1, &device.handle(), options.c_str(), nullptr, nullptr);
}

::cl::Program from_source(const Device& device, const std::string& options,
                          const std::string& opencl_c) {
  const char* source = opencl_c.c_str();
  cl_int status = CL_SUCCESS;
  ::cl::Program program(clCreateProgramWithSource(device.context(), 1, &source, nullptr, &status));
  check(status, "creating a program");

  status = build(program, device, options);
  if (status == CL_SUCCESS) return program;
  // After any other failure a driver may have no log to give.
  if (status != CL_BUILD_PROGRAM_FAILURE && status != CL_INVALID_BUILD_OPTIONS)
    check(status, "building a program");
  const auto log = query<std::string>(
      [&](cl_program failed, cl_uint name, std::size_t room, void* text, std::size_t* size) {
        return clGetProgramBuildInfo(failed, device.handle(), name, room, text, size);
      },
      program(), CL_PROGRAM_BUILD_LOG);
  throw Error(status, "building for " + device.name + " with the options \"" + options +
                          "\" failed; the build log is:\n" + log + "\n");
}

/// Most of a small build on PoCL goes into reading the 18,000 lines of Clang's opencl-c.h, twice.
/// Defining that header's guard skips it. A declaration that PoCL's library lacks fails to link.
::cl::Program with_own_declarations(const Device& device, const std::string& options,
                                    const std::string& opencl_c, const std::string& built_ins) {
  if (!device.is_pocl || built_ins.empty()) return from_source(device, options, opencl_c);
  try {
    return from_source(device, options + " -D_OPENCL_H_", built_ins + opencl_c);
  } catch (const Error& error) {
    if (error.err() != CL_BUILD_PROGRAM_FAILURE) throw;
    return from_source(device, options, opencl_c);
  }
}

/// PoCL compiles a kernel when it is first launched, into a cache of its own. Asked for a binary,
/// it compiles every kernel once more, in a form that its launches then do not use.
bool keeps_own_binaries(const Device& device) {
  return device.is_pocl && environment().pocl_caches;
}

std::optional<::cl::Program> from_binary(const Device& device, const std::string& options,
                                         const std::string& binary) {
  const auto* bytes = reinterpret_cast<const unsigned char*>(binary.data());
  const std::size_t size = binary.size();
  cl_int status = CL_SUCCESS;
  ::cl::Program program(clCreateProgramWithBinary(device.context(), 1, &device.handle(), &size,
                                                  &bytes, nullptr, &status));
  if (status != CL_SUCCESS || build(program, device, options) != CL_SUCCESS) return std::nullopt;
  return program;
}

/// The translation holds all that users' code and included files came to.
std::string cache_key(const Device& device, const std::string& options,
                      const std::string& opencl_c) {
  return "Bolt " BOLT_VERSION "\n" + device.identity + options + "\n" + opencl_c;
}

}  // namespace

std::string binary_of(const ::cl::Program& program) {
  // There is a slot for each device of the context, and only the one built for has a size.
  std::vector<std::size_t> sizes(
      query<cl_uint>(clGetProgramInfo, program(), CL_PROGRAM_NUM_DEVICES));
  if (clGetProgramInfo(program(), CL_PROGRAM_BINARY_SIZES, sizes.size() * sizeof(std::size_t),
                       sizes.data(), nullptr) != CL_SUCCESS) {
    return {};
  }
  const auto built = std::ranges::max_element(sizes);
  std::string binary(*built, '\0');
  std::vector<char*> slots(sizes.size());
  slots[static_cast<std::size_t>(built - sizes.begin())] = binary.data();
  const cl_int status =
      clGetProgramInfo(program(), CL_PROGRAM_BINARIES, slots.size() * sizeof(char*),
                       static_cast<void*>(slots.data()), nullptr);
  return status == CL_SUCCESS ? binary : std::string();
}

::cl::Program build_with_driver(const Device& device, const std::string& options,
                                const std::string& opencl_c, const std::string& built_ins) {
  const std::filesystem::path& folder = environment().cache_folder;
  if (folder.empty() || keeps_own_binaries(device))
    return with_own_declarations(device, options, opencl_c, built_ins);

  const DiskCache cache(folder);
  const std::string key = cache_key(device, options, opencl_c);
  if (const auto binary = cache.load(key)) {
    if (auto program = from_binary(device, options, *binary)) return std::move(*program);
  }
  ::cl::Program program = with_own_declarations(device, options, opencl_c, built_ins);
  if (const std::string binary = binary_of(program); !binary.empty()) cache.store(key, binary);
  return program;
}

}  // namespace bolt::cl::detail
