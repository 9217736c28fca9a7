#include "execution/arguments.h"

#include <cstring>
#include <string>

#include "bolt/cl/detail/error.h"
#include "runtime/process.h"

namespace bolt::cl::detail {
namespace {

bool has_kind_and_size(const Argument& given, const frontend::Parameter& wanted) {
  using enum Argument::Kind;
  if (given.kind == value) {
    return (wanted.kind == value || wanted.kind == value_in_buffer) && given.size == wanted.size;
  }
  return given.kind == wanted.kind && (given.type == nullptr || given.type->size == wanted.size);
}

/// Other types than OpenCL's may go by several names.
bool may_have_type(const Argument& given, const frontend::Parameter& wanted) {
  if (given.type == nullptr || !frontend::names_opencl_type(wanted.type)) return true;
  const std::string name = given.type->name();
  return !name.starts_with("cl_") || name.substr(3) == wanted.type;
}

/// Bytes that are equal only for arguments that the driver cannot tell apart, or else none.
std::string_view identity_of(const Argument& given) {
  if (given.kind == Argument::Kind::value) {
    return {static_cast<const char*>(given.value), given.size};
  }
  if (given.stamp != 0) return {reinterpret_cast<const char*>(&given.stamp), sizeof given.stamp};
  const bool is_null =
      given.kind == Argument::Kind::buffer && *static_cast<const cl_mem*>(given.value) == nullptr;
  return is_null ? "null" : "";
}

/// Most arguments are one word, which needs no call of the C library.
bool are_equal(std::string_view a, std::string_view b) {
  constexpr std::size_t word = sizeof(std::uint64_t);
  return a.size() == word && b.size() == word ? std::memcmp(a.data(), b.data(), word) == 0 : a == b;
}

}  // namespace

void check_arguments(Kernel& kernel, std::span<const Argument> arguments) {
  std::atomic<bool>& has_checked_names = kernel.has_checked_names;
  const bool checks_names = !has_checked_names;
  std::size_t taken = 0;
  for (const frontend::Parameter& wanted : kernel.parameters) {
    if (wanted.source != frontend::Parameter::Source::caller || ++taken > arguments.size())
      continue;
    const Argument& given = arguments[taken - 1];
    if (has_kind_and_size(given, wanted) && (!checks_names || may_have_type(given, wanted)))
      continue;
    const bool is_pointer =
        wanted.kind == Argument::Kind::buffer || wanted.kind == Argument::Kind::local_memory;
    throw Error(CL_INVALID_KERNEL_ARGS, "argument " + std::to_string(taken) + " of " + kernel.name +
                                            " is no " + wanted.type + (is_pointer ? "*" : ""));
  }
  if (taken != arguments.size()) {
    throw Error(CL_INVALID_KERNEL_ARGS, kernel.name + " was given the wrong number of arguments");
  }
  if (checks_names) has_checked_names = true;
}

// Setting an argument costs more than comparing it, and many values repeat from launch to launch.
void set_arguments(Kernel& kernel, std::span<const Argument> arguments) {
  // PoCL compiles a kernel again at its first launch.
  if (kernel.values.empty()) require_compiler();
  kernel.values.resize(arguments.size());
  for (cl_uint i = 0; i < arguments.size(); ++i) {
    const Argument& argument = arguments[i];
    const std::string_view bytes = identity_of(argument);
    std::string& last = kernel.values[i];
    if (!bytes.empty() && are_equal(bytes, last)) continue;
    check(clSetKernelArg(kernel.handle(), i, argument.size, argument.value), kernel.name);
    last = bytes;
  }
}

}  // namespace bolt::cl::detail
