// Compares the parameters of a kernel in a `program` with those that the caller expects.
#include <algorithm>
#include <string_view>

#include "bolt/cl/detail/error.h"
#include "user_kernels/definition.h"

namespace bolt::cl::detail {
namespace {

using frontend::Parameter;
using Kind = ParameterType::Kind;

/// How OpenCL C spells a host's scalar or vector; any other type keeps a name that OpenCL lacks.
std::string opencl_name(std::string name) {
  if (constexpr std::string_view vec = "bolt::cl::vec<"; name.starts_with(vec)) {
    const auto comma = name.find(", ");
    return opencl_name(name.substr(vec.size(), comma - vec.size())) +
           name.substr(comma + 2, name.size() - comma - 3);
  }
  if (name == "bolt::cl::half") return "half";
  if (name == "__host_long") return sizeof(long) == sizeof(int) ? "int" : "long";
  if (name == "__host_ulong") return 'u' + opencl_name("__host_long");
  if (name.ends_with("long long") || name.starts_with("long long"))
    return name.find("unsigned") == std::string::npos ? "long" : "ulong";
  return name.starts_with("cl_") ? name.substr(3) : name;
}

/// The host's `cl_float3` is its `cl_float4`.
std::string as_laid_out(std::string name) {
  if (name.ends_with('3')) name.back() = '4';
  return name;
}

/// The host cannot list a struct's members, so its size and its padding must do.
bool is_same_struct(const DeviceType& host, const Parameter& device) {
  CodeList code;
  host.add_code(code);
  const auto layout = std::ranges::find(code.layouts, host.name(), &ClassLayout::type);
  return host.size == device.size &&
         (layout == code.layouts.end() ||
          !frontend::first_lost_byte(layout->data_bytes(), device.data_bytes));
}

bool is_same_item(const DeviceType& host, const Parameter& device) {
  const bool is_void_pointer = device.size == 0;
  if (is_void_pointer) return true;
  const std::string name = opencl_name(host.plain_name());
  if (!frontend::names_opencl_type(device.type)) return is_same_struct(host, device);
  return as_laid_out(name) == as_laid_out(device.type);
}

bool suits(const ParameterType& host, const Parameter& device) {
  switch (device.kind) {
    case Parameter::Kind::buffer:
      return host.kind == Kind::view || (host.kind == Kind::const_view && device.is_const);
    case Parameter::Kind::local_memory:
      return host.kind == Kind::local_view;
    default:
      return host.kind == Kind::value;
  }
}

std::string text_of(const Parameter& parameter) {
  const std::string type = (parameter.is_const ? "const " : "") + parameter.type;
  if (parameter.kind == Parameter::Kind::buffer) return "global " + type + "*";
  return parameter.kind == Parameter::Kind::local_memory ? "local " + type + "*" : type;
}

}  // namespace

void check_signature(const KernelDefinition& definition, const BuiltProgram& built) {
  const auto kernel = std::ranges::find(built.kernels, definition.name, &frontend::Kernel::name);
  if (kernel == built.kernels.end()) {
    const std::string known = listed(built.kernels, &frontend::Kernel::name);
    throw Error(CL_INVALID_KERNEL_NAME, definition.code.file + " has no kernel '" +
                                            definition.name + "'; it has " +
                                            (known.empty() ? "none" : known));
  }
  const std::string subject = "the kernel " + definition.name + " of " + definition.code.file;
  std::vector<Parameter> parameters;
  for (const Parameter& parameter : kernel->parameters) {
    if (parameter.source == Parameter::Source::caller) parameters.push_back(parameter);
    if (parameter.source != Parameter::Source::held) continue;
    throw Error(CL_INVALID_KERNEL_ARGS,
                subject + " takes a view; outside BOLT_KERNEL it must take a pointer");
  }
  const auto matches = [](const ParameterType& host, const Parameter& device) {
    return suits(host, device) && is_same_item(*host.item, device);
  };
  if (std::ranges::equal(definition.signature, parameters, matches)) return;
  throw Error(CL_INVALID_KERNEL_ARGS,
              subject + " takes (" + listed(parameters, [](const auto& p) { return text_of(p); }) +
                  "), and not " + text_of(definition.signature));
}

}  // namespace bolt::cl::detail
