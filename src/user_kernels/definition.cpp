#include "user_kernels/definition.h"

#include <algorithm>
#include <cstdint>
#include <map>
#include <mutex>
#include <tuple>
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

OwnLanes lanes_of(const Target& target) {
  if (target.strategy == Strategy::nvidia) return OwnLanes::warps;
  // PoCL imitates sub-groups with barriers of the whole group, so they cannot branch apart.
  if (!target.subgroups || target.device->is_pocl) return OwnLanes::none;
  return target.subgroups.kind == Subgroups::Kind::intel ? OwnLanes::intel : OwnLanes::khronos;
}

/// What users' kernels have been built into for one device.
class BuildsOfKernels : public Belonging {
 public:
  /// Whether there is `double`, the debug mode, the compile options and the lanes.
  using Variant = std::tuple<bool, unsigned, std::string, OwnLanes>;

  Remembered<BuiltKernel>& of(const KernelDefinition& kernel, const Variant& variant) {
    const std::scoped_lock lock(mutex_);
    const auto [entry, is_new] = builds_.try_emplace(kernel.weak_from_this());
    if (is_new) std::erase_if(builds_, [](const auto& each) { return each.first.expired(); });
    return entry->second[variant];
  }

 private:
  using Builds = std::map<Variant, Remembered<BuiltKernel>>;

  std::mutex mutex_;
  std::map<std::weak_ptr<const KernelDefinition>, Builds, std::owner_less<>> builds_;
};

}  // namespace

BuiltKernel KernelDefinition::build(const control& ctl, const Target& target,
                                    OwnLanes lanes) const {
  Recipe recipe{.code = {}, .char_is_signed = char_is_signed};
  recipe.logs = ctl.getDebugMode() & control::debug::Assert;
  recipe.own_lanes = lanes;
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
  if (!calls_sub_groups(program.source)) lanes = OwnLanes::none;
  return {std::move(program), std::move(kernel), lanes};
}

std::shared_ptr<const BuiltKernel> KernelDefinition::built_with(const control& ctl,
                                                                const Target& target,
                                                                OwnLanes lanes) const {
  return target.device->belongings.get<BuildsOfKernels>()
      .of(*this, {target.limits.has_fp64, ctl.getDebugMode(), ctl.getCompileOptions(), lanes})
      .get([&] {
        try {
          return build(ctl, target, lanes);
        } catch (const Error& error) {
          // The driver may not take its own sub-groups, as under a `-cl-std` of the user's.
          if (!is_drivers(lanes) || error.err() != CL_BUILD_PROGRAM_FAILURE) throw;
          return build(ctl, target, OwnLanes::none);
        }
      });
}

std::shared_ptr<const BuiltKernel> KernelDefinition::built_for(const control& ctl,
                                                               const Target& target) const {
  // A plain kernel calls OpenCL's own sub-group functions, and may require a size of its groups.
  return built_with(ctl, target, is_plain() ? OwnLanes::none : lanes_of(target));
}

std::shared_ptr<const BuiltKernel> KernelDefinition::built_without_lanes(
    const control& ctl, const Target& target) const {
  return built_with(ctl, target, OwnLanes::none);
}

std::string text_of(const std::vector<ParameterType>& signature) {
  return "(" + listed(signature, &ParameterType::spelling) + ")";
}

const std::string& AnyKernel::name() const { return definition_->name; }

std::string AnyKernel::source(const control& ctl) const {
  return definition_->built_for(ctl, target_of(ctl))->program.source;
}

std::string AnyKernel::binary(const control& ctl) const {
  return binary_of(definition_->built_for(ctl, target_of(ctl))->program.program);
}

}  // namespace bolt::cl::detail
