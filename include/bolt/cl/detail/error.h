// The one exception type that the device side throws.
#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "bolt/cl/detail/opencl.h"

namespace bolt::cl::detail {

/// A `::cl::Error` that owns its message. The message ends in the name of `code`.
class Error : public ::cl::Error {
 public:
  Error(cl_int code, std::string_view message);
  const char* what() const noexcept override { return message_->c_str(); }

 private:
  Error(cl_int code, std::shared_ptr<const std::string> message);

  std::shared_ptr<const std::string> message_;
};

/// Throws `Error` naming `action` unless `code` is `CL_SUCCESS`.
void check(cl_int code, std::string_view action);

/// The `CL_...` name of an OpenCL status code.
std::string status_name(cl_int code);

}  // namespace bolt::cl::detail
