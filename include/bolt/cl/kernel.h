// Your own kernels: defining, finding and launching them. See docs/kernels.md.
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "bolt/cl/bolt.h"
#include "bolt/cl/detail/erasure/kernel_signature.h"
#include "bolt/cl/detail/shared/atomics.h"
#include "bolt/cl/detail/shared/collectives.h"
#include "bolt/cl/detail/shared/sub_groups.h"
#include "bolt/cl/nd_range.h"
#include "bolt/cl/view.h"
#include "bolt/cl/work_items.h"

// NOLINTBEGIN(bugprone-macro-parentheses,misc-use-anonymous-namespace): the arguments are parts of
// a declaration, and an unnamed namespace would enter the name that a debugger needs

/// `BOLT_KERNEL(name, (parameters) { body })` defines the `bolt::cl::kernel` `name`, in any
/// namespace. A debugger knows the body as the function `name_body`.
#define BOLT_KERNEL(name, ...)                                              \
  static void name##_body __VA_ARGS__;                                      \
  static const auto name = ::bolt::cl::detail::written_kernel<name##_body>( \
      name##_body, #name,                                                   \
      BOLT_DETAIL_CODE(#__VA_ARGS__, STRINGIFY_CODE(__VA_ARGS__), BOLT_DETAIL_SCOPE));

// NOLINTEND(bugprone-macro-parentheses,misc-use-anonymous-namespace)

namespace bolt::cl {

/// A text of OpenCL C or device C++ with kernels in it. They run only on a device.
class program {
 public:
  /// `file` names the text in errors, and is where `#include` starts to search.
  explicit program(std::string text, std::string file = "program");

  /// Throws, naming the file, if it cannot be read.
  static program from_file(const std::string& path) { return program(fileToString(path), path); }

  /// For the library's use.
  const detail::Code& bolt_code() const { return code_; }

 private:
  detail::Code code_;
};

namespace detail {

class KernelDefinition;
using KernelPointer = std::shared_ptr<const KernelDefinition>;

/// What does not depend on a kernel's parameters.
class AnyKernel {
 public:
  explicit AnyKernel(KernelPointer definition) : definition_(std::move(definition)) {}

  /// With its namespace.
  const std::string& name() const;

  /// The OpenCL C that the driver of `ctl` is given, and what it makes of that: PTX on NVIDIA's.
  std::string source(const control& ctl = control::getDefault()) const;
  std::string binary(const control& ctl = control::getDefault()) const;

  /// For the library's use.
  const KernelDefinition& bolt_definition() const { return *definition_; }

 private:
  KernelPointer definition_;
};

KernelPointer define_kernel(std::string_view name, Code code, std::vector<ParameterType> signature,
                            HostBody body, bool char_is_signed);
KernelPointer find_defined_kernel(std::string_view name,
                                  const std::vector<ParameterType>& signature);
KernelPointer find_program_kernel(const control& ctl, const Code& text, std::string_view name,
                                  std::vector<ParameterType> signature);

class CoherentBuffer;
using Buffers = std::vector<std::shared_ptr<CoherentBuffer>>;

/// Waits for the kernel, unless there is `in_use`: that then gains the buffers that it uses.
void launch(const control& ctl, const AnyKernel& kernel, const nd_range& range, Arguments arguments,
            Buffers* in_use = nullptr);

}  // namespace detail

/// A handle that is cheap to copy, and that many threads may launch at once. It has `name()`,
/// `source([control])` and `binary([control])`.
template <class... Parameters>
class kernel : public detail::AnyKernel {
 public:
  using AnyKernel::AnyKernel;
};

/// Runs the kernel once for each work-item, and waits for it. `SerialCpu` and `MultiCoreCpu` mode
/// run it on the host, and so does `Automatic` if there is no device.
template <class... Parameters>
void launch(const control& ctl, const kernel<Parameters...>& kernel, const nd_range& range,
            std::type_identity_t<Parameters>... arguments) {
  detail::launch(ctl, kernel, range, detail::erased(arguments...));
}

template <class... Parameters>
void launch(const kernel<Parameters...>& kernel, const nd_range& range,
            std::type_identity_t<Parameters>... arguments) {
  detail::launch(control::getDefault(), kernel, range, detail::erased(arguments...));
}

/// Launches kernels without waiting for them. They run in order, and whatever else uses one of
/// their buffers first waits for them. For one thread at a time.
class compute_context {
 public:
  /// Copies the settings of `ctl`.
  explicit compute_context(const control& ctl = control::getDefault());
  compute_context(const compute_context&) = delete;
  compute_context& operator=(const compute_context&) = delete;
  /// Waits, but only `wait` can report a failure.
  ~compute_context();

  template <class... Parameters>
  void launch(const kernel<Parameters...>& kernel, const nd_range& range,
              std::type_identity_t<Parameters>... arguments) {
    detail::launch(ctl_, kernel, range, detail::erased(arguments...), &in_use_);
  }

  void wait();

 private:
  control ctl_;
  detail::Buffers in_use_;
};

/// The BOLT_KERNEL of this name, such as `"physics::step"`, from any translation unit. Throws
/// unless it has exactly these parameters.
template <class... Parameters>
kernel<Parameters...> find_kernel(std::string_view name) {
  return kernel<Parameters...>(
      detail::find_defined_kernel(name, detail::signature_of<Parameters...>()));
}

/// Builds `text`, and throws unless its kernel `name` takes these parameters: a `view` for a global
/// or constant pointer, and a `local_view` for a local one.
template <class... Parameters>
kernel<Parameters...> find_kernel(const control& ctl, const program& text, std::string_view name) {
  return kernel<Parameters...>(detail::find_program_kernel(ctl, text.bolt_code(), name,
                                                           detail::signature_of<Parameters...>()));
}

template <class... Parameters>
kernel<Parameters...> find_kernel(const program& text, std::string_view name) {
  return cl::find_kernel<Parameters...>(control::getDefault(), text, name);
}

/// The names of all BOLT_KERNELs, sorted.
std::vector<std::string> kernel_names();

namespace detail {

template <auto Body, class... Parameters>
kernel<Parameters...> written_kernel(void (* /*body*/)(Parameters...), std::string_view name,
                                     Code code) {
  return
      kernel<Parameters...>(define_kernel(name, std::move(code), signature_of<Parameters...>(),
                                          call_body<Body, Parameters...>, std::is_signed_v<char>));
}

}  // namespace detail
}  // namespace bolt::cl
