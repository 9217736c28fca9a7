#include "user_kernels/definition.h"

#include <algorithm>
#include <cstdint>
#include <map>
#include <mutex>
#include <utility>

#include "bolt/cl/detail/error.h"
#include "programs/definitions.h"
#include "programs/driver_build.h"
#include "programs/program_map.h"

namespace bolt::cl::detail {
namespace {

/// The device must lay out the arguments, and the items of views, as the host does.
void add_parameter_types(Recipe& recipe, const std::vector<ParameterType>& signature) {
  for (const ParameterType& parameter : signature) {
    const DeviceType& item = *parameter.item;
    item.add_code(recipe.code);
    recipe.layouts.push_back({item.name(), item.size, item.alignment});
  }
}

struct Build {
  bool has_fp64;
  unsigned debug_mode;
  std::string options;
  /// Of the users' code and of the program map.
  std::pair<std::uint32_t, std::uint32_t> generations{};
  std::shared_ptr<const BuiltKernel> result{};
};

struct Builds {
  std::mutex mutex;
  std::vector<Build> all;
};

/// What users' kernels have been built into for one device.
class BuildsOfKernels : public Belonging {
 public:
  Builds& of(const KernelDefinition& kernel) {
    const std::scoped_lock lock(mutex_);
    const auto [entry, is_new] = builds_.try_emplace(kernel.weak_from_this());
    if (is_new) std::erase_if(builds_, [](const auto& each) { return each.first.expired(); });
    return entry->second;
  }

 private:
  std::mutex mutex_;
  std::map<std::weak_ptr<const KernelDefinition>, Builds, std::owner_less<>> builds_;
};

}  // namespace

BuiltKernel KernelDefinition::build(const control& ctl, const Target& target) const {
  Recipe recipe{.code = {}, .char_is_signed = char_is_signed};
  recipe.logs = ctl.getDebugMode() & control::debug::Assert;
  recipe.code.home = code.unit;
  if (!is_plain()) add_parameter_types(recipe, signature);
  recipe.code.add(code);
  BuiltProgram program = build_program(ctl, target, recipe);
  if (is_plain()) check_signature(*this, program);
  std::shared_ptr<Kernel> kernel = make_kernel(*target.device, program, opencl_name);
  kernel->name = name;
  if (kernel->local_bytes > target.limits.local_memory_bytes) {
    throw Error(CL_OUT_OF_RESOURCES, "the kernel " + name + " has " +
                                         std::to_string(kernel->local_bytes) +
                                         " bytes of local variables, and the device room for " +
                                         std::to_string(target.limits.local_memory_bytes));
  }
  return {std::move(program), std::move(kernel)};
}

std::shared_ptr<const BuiltKernel> KernelDefinition::built_for(const control& ctl,
                                                               const Target& target) const {
  Builds& builds = target.device->belongings.get<BuildsOfKernels>().of(*this);
  const std::scoped_lock lock(builds.mutex);
  auto known = std::ranges::find_if(builds.all, [&](const Build& build) {
    return build.has_fp64 == target.limits.has_fp64 && build.debug_mode == ctl.getDebugMode() &&
           build.options == ctl.getCompileOptions();
  });
  if (known == builds.all.end()) {
    known = builds.all.insert(
        known, {target.limits.has_fp64, ctl.getDebugMode(), ctl.getCompileOptions()});
  }
  const std::pair generations(code_generation(), program_map_generation());
  if (known->generations != generations) {
    known->result = std::make_shared<const BuiltKernel>(build(ctl, target));
    known->generations = generations;
  }
  return known->result;
}

std::string text_of(const std::vector<ParameterType>& signature) {
  std::string text;
  for (const ParameterType& parameter : signature) {
    text.append(text.empty() ? "" : ", ").append(parameter.spelling);
  }
  return "(" + text + ")";
}

const std::string& AnyKernel::name() const { return definition_->name; }

std::string AnyKernel::source(const control& ctl) const {
  return definition_->built_for(ctl, target_of(ctl))->program.source;
}

std::string AnyKernel::binary(const control& ctl) const {
  return binary_of(definition_->built_for(ctl, target_of(ctl))->program.program);
}

}  // namespace bolt::cl::detail
