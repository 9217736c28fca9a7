// From device C++ to a built program.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "bolt/cl/detail/source/code.h"
#include "frontend/frontend.h"
#include "programs/library.h"
#include "runtime/target.h"

namespace bolt::cl::detail {

struct Recipe {
  CodeList code;
  std::vector<frontend::Entry> entries{};
  std::vector<frontend::HostLayout> layouts{};
  /// Besides the control's.
  std::string options{};
  bool char_is_signed = true;
  /// Whether asserts and prints act. A kernel that has any then takes a log from its `Call`.
  bool logs = false;
  /// Likewise for `assert` and `std::array::at`.
  bool checks = true;
  /// For the library's kernels to use.
  Subgroups subgroups{};
  OwnLanes own_lanes = OwnLanes::none;
  /// If a kernel needs more, the driver never sees the program, and it has no kernels.
  std::optional<std::size_t> most_local_bytes{};
};

/// What the driver is given.
struct TranslatedProgram {
  frontend::Translation translation;
  std::string options;
};

/// Whether a translation calls the driver's sub-group functions.
bool calls_sub_groups(const std::string& opencl_c);

/// Shows the code as the control's debug mode asks.
TranslatedProgram translate_program(const control& ctl, const Target& target, const Recipe& recipe);

/// A program with only the kernels `names`.
::cl::Program build_kernels(const Device& device, const TranslatedProgram& translated,
                            const std::vector<std::string>& names);

struct BuiltProgram {
  ::cl::Program program;
  std::vector<frontend::Kernel> kernels;
  /// The OpenCL C.
  std::string source;
};

/// Translates, and builds every kernel.
BuiltProgram build_program(const control& ctl, const Target& target, const Recipe& recipe);

/// The driver never sees it.
frontend::Translation translate_only(const control& ctl, const Target& target,
                                     const Recipe& recipe);

::cl::Kernel create_kernel(const ::cl::Program& program, const std::string& name);

}  // namespace bolt::cl::detail
