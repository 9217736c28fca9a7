#include "programs/builder.h"

#include <algorithm>
#include <fstream>
#include <iostream>
#include <utility>

#include "bolt/cl/detail/error.h"
#include "observe/span.h"
#include "programs/compile_options.h"
#include "programs/library.h"
#include "programs/program_map.h"
#include "programs/translation.h"

namespace bolt::cl::detail {
namespace {

frontend::Unit unit_for(const Target& target, const Recipe& recipe) {
  using enum frontend::DoubleSupport;
  frontend::Unit unit = library_unit({.char_is_signed = recipe.char_is_signed,
                                      .doubles = target.limits.has_fp64 ? native : refused,
                                      .logs = recipe.logs,
                                      .checks = recipe.checks,
                                      .address_bits = target.device->address_bits,
                                      .extensions = target.device->extensions},
                                     target.strategy, recipe.subgroups);
  unit.entries = recipe.entries;
  unit.layouts = recipe.layouts;
  return unit;
}

std::string name_of(const Recipe& recipe) {
  std::string name = "building";
  for (const frontend::Entry& entry : recipe.entries) name += ' ' + entry.name;
  return name;
}

void show_source(const Recipe& recipe, const std::string& options) {
  std::string text = "// bolt: device C++, with the options \"" + options + "\"\n";
  for (const Code& piece : recipe.code.pieces) text += piece.text + "\n";
  for (const frontend::Entry& entry : recipe.entries) text += "// kernel " + entry.function + "\n";
  std::cout << text << std::flush;
}

void save_source(const std::string& opencl_c) {
  const std::string path = unique_name("bolt_", {opencl_c}) + ".cl";
  if (!(std::ofstream(path) << opencl_c << std::flush)) {
    throw Error(CL_INVALID_OPERATION, "SaveCompilerTemps cannot write " + path);
  }
}

}  // namespace

BuiltProgram build_program(const control& ctl, const Target& target, const Recipe& recipe) {
  const unsigned debug = ctl.getDebugMode();
  const std::string options = recipe.options + options_for(*target.device, recipe.subgroups) + " " +
                              ctl.getCompileOptions();
  if (debug & control::debug::Compile) show_source(recipe, options);

  const std::string name = name_of(recipe);
  Span span({activity_kind::build, name}, debug);
  frontend::Unit unit = unit_for(target, recipe);
  const std::string driver_options = apply_compile_options(options, target, unit);
  frontend::Translation translation = translate_with(std::move(unit), recipe.code);
  const auto overflows = [&](const frontend::Kernel& kernel) {
    return recipe.most_local_bytes&& kernel.local_bytes > *recipe.most_local_bytes;
  };
  if (std::ranges::any_of(translation.kernels, overflows)) return {};
  span.set_bytes(translation.opencl_c.size());
  if (debug & control::debug::ShowCode) std::cerr << translation.opencl_c;
  if (debug & control::debug::SaveCompilerTemps) save_source(translation.opencl_c);

  return {
      built_program(*target.device, driver_options, translation.opencl_c, translation.built_ins),
      std::move(translation.kernels), std::move(translation.opencl_c)};
}

frontend::Translation translate_only(const control& ctl, const Target& target,
                                     const Recipe& recipe) {
  frontend::Unit unit = unit_for(target, recipe);
  apply_compile_options(ctl.getCompileOptions(), target, unit);
  return translate_with(std::move(unit), recipe.code);
}

::cl::Kernel create_kernel(const ::cl::Program& program, const std::string& name) {
  cl_int status = CL_SUCCESS;
  ::cl::Kernel kernel(clCreateKernel(program(), name.c_str(), &status));
  check(status, "finding the kernel " + name);
  return kernel;
}

}  // namespace bolt::cl::detail
