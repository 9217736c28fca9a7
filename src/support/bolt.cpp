#include "bolt/cl/bolt.h"

#include <array>
#include <cerrno>
#include <filesystem>
#include <fstream>
#include <system_error>

#include "bolt/cl/detail/error.h"
#include "runtime/target.h"

namespace bolt::cl {

void getVersion(cl_uint& major, cl_uint& minor, cl_uint& patch) {
  major = BoltVersionMajor;
  minor = BoltVersionMinor;
  patch = BoltVersionPatch;
}

std::string fileToString(const std::string& fileName) {
  // With libc++, it would read as an empty file.
  if (std::error_code ignored; std::filesystem::is_directory(fileName, ignored))
    throw detail::Error(CL_INVALID_VALUE, "cannot read '" + fileName + "', which is a directory");
  std::ifstream file(fileName, std::ios::binary);
  std::string text;
  std::array<char, 4096> block{};
  while (file) {
    file.read(block.data(), block.size());
    text.append(block.data(), static_cast<std::size_t>(file.gcount()));
  }
  if (file.eof()) return text;
  const std::string cause = std::generic_category().message(errno);
  throw detail::Error(CL_INVALID_VALUE, "cannot read '" + fileName + "' (" + cause + ")");
}

std::string clErrorStringA(cl_int status) { return detail::status_name(status); }

std::wstring clErrorStringW(cl_int status) {
  const std::string name = detail::status_name(status);
  return {name.begin(), name.end()};
}

cl_int V_OpenCL(cl_int status, const std::string& message, std::size_t line) {
  if (status == CL_SUCCESS) return status;
  throw detail::Error(status, message + " (line " + std::to_string(line) + ")");
}

void wait(const control& ctl, const ::cl::Event& event) { detail::wait_for(ctl, event); }

}  // namespace bolt::cl
