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
  frontend::Unit unit =
      library_unit({.char_is_signed = recipe.char_is_signed,
                    .doubles = target.limits.has_fp64 ? native : refused,
                    .logs = recipe.logs,
                    .checks = recipe.checks,
                    .address_bits = target.device->address_bits,
                    .extensions = target.device->extensions,
                    .flushes_denormal_floats = target.device->flushes_denormal_floats,
                    .copies_structs_by_members = target.device->is_mesa,
                    .varies_addresses = is_llvmpipe(*target.device),
                    .widens_halves_by_bits = target.device->is_mesa,
                    .guards_divisions = is_llvmpipe(*target.device),
                    .uses_own_math = is_llvmpipe(*target.device)},
                   target.strategy, recipe.subgroups);
  configure_own_code(unit, *target.device, recipe.own_lanes);
  unit.entries = recipe.entries;
  unit.layouts = recipe.layouts;
  return unit;
}

std::string build_of(const std::vector<std::string>& kernels) {
  std::string name = "building";
  for (const std::string& kernel : kernels) name += ' ' + kernel;
  return name;
}

/// The front end gives a kernel's heading a line, and only its last brace starts one.
void remove_kernel(std::string& opencl_c, const std::string& name) {
  const std::size_t heading = opencl_c.find("void " + name + '(');
  const std::size_t first = opencl_c.rfind('\n', heading);
  opencl_c.erase(first, opencl_c.find("\n}", heading) + 2 - first);
}

/// Other programs stay with OpenCL C 1.2.
bool needs_newer_language(const Recipe& recipe, const std::string& opencl_c) {
  return opencl_c.find("memory_scope_device") != std::string::npos ||
         (recipe.own_lanes == OwnLanes::khronos && calls_sub_groups(opencl_c));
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

bool calls_sub_groups(const std::string& opencl_c) {
  return opencl_c.find("sub_group_") != std::string::npos;
}

TranslatedProgram translate_program(const control& ctl, const Target& target,
                                    const Recipe& recipe) {
  const unsigned debug = ctl.getDebugMode();
  const std::string options = recipe.options + options_for(*target.device, recipe.subgroups) + " " +
                              ctl.getCompileOptions();
  if (debug & control::debug::Compile) show_source(recipe, options);

  Span failed({activity_kind::build, "translating"}, debug);
  frontend::Unit unit = unit_for(target, recipe);
  std::string driver_options = apply_compile_options(options, target, unit);
  frontend::Translation translation = translate_with(std::move(unit), recipe.code);
  failed.dismiss();
  const auto overflows = [&](const frontend::Kernel& kernel) {
    return recipe.most_local_bytes&& kernel.local_bytes > *recipe.most_local_bytes;
  };
  if (std::ranges::any_of(translation.kernels, overflows)) return {};
  if (debug & control::debug::ShowCode) std::cerr << translation.opencl_c;
  if (debug & control::debug::SaveCompilerTemps) save_source(translation.opencl_c);

  if (options.find("-cl-std") == std::string::npos &&
      needs_newer_language(recipe, translation.opencl_c)) {
    driver_options += newer_language(*target.device);
  }
  return {std::move(translation), driver_options};
}

::cl::Program build_kernels(const Device& device, const TranslatedProgram& translated,
                            const std::vector<std::string>& names) {
  const auto& [translation, options] = translated;
  std::string opencl_c = translation.opencl_c;
  for (const frontend::Kernel& kernel : translation.kernels) {
    if (std::ranges::count(names, kernel.name) == 0) remove_kernel(opencl_c, kernel.name);
  }
  const std::string name = build_of(names);
  const Span span({activity_kind::build, name, opencl_c.size()});
  return built_program(device, options, opencl_c, translation.built_ins);
}

BuiltProgram build_program(const control& ctl, const Target& target, const Recipe& recipe) {
  auto [translation, options] = translate_program(ctl, target, recipe);
  const Span span({activity_kind::build, "building", translation.opencl_c.size()},
                  ctl.getDebugMode());
  return {built_program(*target.device, options, translation.opencl_c, translation.built_ins),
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
