// Makes kernels, and finds them by name.
#include <algorithm>
#include <map>
#include <mutex>

#include "bolt/cl/detail/error.h"
#include "programs/definitions.h"
#include "programs/scopes.h"
#include "runtime/process.h"
#include "user_kernels/definition.h"

namespace bolt::cl {
namespace detail {
namespace {

/// A kernel in a header has a definition in each translation unit, which ends with its library.
struct NamedKernels {
  std::mutex mutex;
  std::multimap<std::string, std::weak_ptr<const KernelDefinition>> kernels;
};

NamedKernels& registry() { return immortal<NamedKernels>(); }

/// Sorted by name.
std::vector<KernelPointer> all_kernels() {
  const std::scoped_lock lock(registry().mutex);
  std::vector<KernelPointer> kernels;
  for (const auto& entry : registry().kernels) {
    if (KernelPointer kernel = entry.second.lock()) kernels.push_back(std::move(kernel));
  }
  return kernels;
}

[[noreturn]] void throw_unknown_kernel(std::string_view name) {
  const std::string known = listed(kernel_names());
  throw Error(CL_INVALID_KERNEL_NAME, "no BOLT_KERNEL is named '" + std::string(name) +
                                          "'; there are " + (known.empty() ? "none" : known));
}

}  // namespace

KernelPointer define_kernel(std::string_view name, Code code, std::vector<ParameterType> signature,
                            HostBody body, bool char_is_signed) {
  auto kernel = std::make_shared<KernelDefinition>();
  kernel->name = without_unnamed_namespaces(qualified(code.scope, name));
  // A kernel's name reaches the driver, where `step` or `normalize` is taken.
  kernel->opencl_name = std::string(name) + "_kernel";
  const std::string head = "__kernel void " + kernel->opencl_name;
  code.text.insert(0, head);
  code.expanded.insert(0, head);
  kernel->code = std::move(code);
  kernel->signature = std::move(signature);
  kernel->host_body = body;
  kernel->char_is_signed = char_is_signed;

  const std::scoped_lock lock(registry().mutex);
  registry().kernels.emplace(kernel->name, kernel);
  return kernel;
}

KernelPointer find_defined_kernel(std::string_view name,
                                  const std::vector<ParameterType>& signature) {
  const std::vector<KernelPointer> kernels = all_kernels();
  const auto named = std::ranges::equal_range(kernels, name, {}, &KernelDefinition::name);
  if (named.empty()) throw_unknown_kernel(name);
  const KernelPointer& found = named.front();
  const std::string subject = "the kernel " + found->name;
  for (const KernelPointer& other : named) {
    if (other->code.text == found->code.text && other->code.line == found->code.line) continue;
    throw Error(CL_INVALID_KERNEL_NAME, subject + " is defined differently at " +
                                            place_of(found->code) + " and " +
                                            place_of(other->code));
  }
  if (text_of(signature) != text_of(found->signature)) {
    throw Error(CL_INVALID_KERNEL_ARGS, subject + " takes " + text_of(found->signature) +
                                            ", and not " + text_of(signature));
  }
  return found;
}

KernelPointer find_program_kernel(const control& ctl, const Code& text, std::string_view name,
                                  std::vector<ParameterType> signature) {
  auto kernel = std::make_shared<KernelDefinition>();
  kernel->name = kernel->opencl_name = name;
  kernel->code = text;
  kernel->signature = std::move(signature);
  kernel->built_for(ctl, target_of(ctl));
  return kernel;
}

}  // namespace detail

program::program(std::string text, std::string file)
    : code_{.text = std::string(detail::without_byte_order_mark(text)),
            .file = std::move(file),
            .line = 1} {}

std::vector<std::string> kernel_names() {
  std::vector<std::string> names;
  for (const detail::KernelPointer& kernel : detail::all_kernels()) {
    if (names.empty() || names.back() != kernel->name) names.push_back(kernel->name);
  }
  return names;
}

}  // namespace bolt::cl
