#include "programs/program.h"

#include <algorithm>
#include <array>
#include <future>
#include <thread>
#include <utility>

#include "bolt/cl/detail/call/observation.h"
#include "bolt/cl/detail/error.h"
#include "programs/builder.h"
#include "programs/library.h"
#include "programs/missing_code.h"
#include "programs/terms.h"
#include "runtime/query.h"

namespace bolt::cl::detail {
namespace {

std::string with_arguments(std::string name, const std::vector<std::string>& arguments) {
  name += '<';
  for (std::size_t i = 0; i < arguments.size(); ++i) name += (i > 0 ? ", " : "") + arguments[i];
  return name + '>';
}

/// An item type may be its own comparator, and a value of it may then be either.
bool is_item_type(const DeviceType* type, const KernelName& kernel) {
  bool found = false;
  for_each_term(kernel, [&](const Term& term) {
    found |= term.kind != Term::Kind::value && term.type == type;
  });
  return found;
}

std::string spell(const Term& term, const KernelName& kernel) {
  if (term.is_large_functor && !is_item_type(term.type, kernel))
    return with_arguments("bolt::cl::detail::accessors::Borrowed", {term.type->name()});
  if (term.kind == Term::Kind::value) return term.type->name();
  std::vector<std::string> arguments;
  if (term.type != nullptr) arguments.push_back(term.type->name());
  for (const Term& part : term.parts) arguments.push_back(spell(part, kernel));
  const std::string_view form = term.kind == Term::Kind::range ? "Array" : term.form;
  return with_arguments("bolt::cl::detail::accessors::" + std::string(form), arguments);
}

std::string spell(const KernelName& name, std::string_view policy) {
  std::vector<std::string> arguments;
  for (const TemplateArgument& argument : name.arguments) {
    if (const auto* text = std::get_if<std::string_view>(&argument)) {
      arguments.emplace_back(*text == tried_policy ? policy : *text);
    } else {
      arguments.push_back(spell(*std::get<const Term*>(argument), name));
    }
  }
  return with_arguments("bolt::kernels::" + std::string(name.function), arguments);
}

/// Every node of the names' terms that has a type: ranges first, then accessors, then functors and
/// other values. Bolt 1.x programs rely on that order of code.
std::vector<const Term*> typed_terms(std::initializer_list<KernelName> names) {
  std::vector<const Term*> terms;
  for (const KernelName& name : names)
    for_each_term(name, [&](const Term& term) {
      if (term.type != nullptr) terms.push_back(&term);
    });
  std::ranges::stable_sort(terms, {}, &Term::kind);
  return terms;
}

Recipe recipe_for(const Request& request, std::initializer_list<KernelName> names) {
  Recipe recipe{.code = {}, .char_is_signed = request.char_is_signed};
  recipe.logs = request.ctl.getDebugMode() & control::debug::Assert;
  recipe.code.home = request.unit->id();
  recipe.code.add({std::string(request.cl_code)});
  for (const Term* term : typed_terms(names)) {
    if (!term->type->facts().can_have_code) {
      CodeList own;
      term->type->add_code(own);
      refuse(request, missing_code_advice(own).value_or(advice_on_type(term->type->name())));
    }
    term->type->add_code(recipe.code);
    if (term->range.iterator_type != nullptr) term->range.iterator_type->add_code(recipe.code);
    std::string name = term->type->name();
    if (std::ranges::count(recipe.layouts, name, &frontend::HostLayout::type) == 0) {
      recipe.layouts.push_back({std::move(name), term->type->size, term->type->alignment});
    }
  }
  return recipe;
}

std::shared_ptr<Kernel> unbuilt_kernel(const std::vector<frontend::Kernel>& translated,
                                       const std::string& name) {
  const auto found = std::ranges::find(translated, name, &frontend::Kernel::name);
  if (found == translated.end()) {
    throw Error(CL_INVALID_KERNEL_NAME, "the program has no kernel " + name);
  }
  auto kernel = std::make_shared<Kernel>();
  kernel->name = name;
  kernel->parameters = found->parameters;
  kernel->has_plain_parameters =
      std::ranges::all_of(found->parameters, [](const frontend::Parameter& parameter) {
        return parameter.source == frontend::Parameter::Source::caller &&
               parameter.kind != frontend::Parameter::Kind::value_in_buffer;
      });
  kernel->log_sites = found->log_sites;
  kernel->group_capacity = found->group_capacity;
  return kernel;
}

void take_from(const ::cl::Program& program, const Device& device, Kernel& kernel) {
  const std::scoped_lock lock(kernel.launch_mutex);
  if (kernel.is_built) return;
  kernel.handle = create_kernel(program, kernel.name);
  const auto ask = [&](cl_kernel asked, auto... question) {
    return clGetKernelWorkGroupInfo(asked, device.handle(), question...);
  };
  cl_kernel handle = kernel.handle();
  kernel.largest_group = query<std::size_t>(ask, handle, CL_KERNEL_WORK_GROUP_SIZE);
  kernel.required_group =
      query<std::array<std::size_t, 3>>(ask, handle, CL_KERNEL_COMPILE_WORK_GROUP_SIZE)[0];
  kernel.local_bytes = query<cl_ulong>(ask, handle, CL_KERNEL_LOCAL_MEM_SIZE);
  kernel.is_built = true;
}

/// Each batch becomes one program of the driver's. PoCL builds one at a time, so there the kernels
/// of one translation stay together.
std::vector<Kernels> batches_of(const Device& device, const Kernels& kernels) {
  std::vector<Kernels> batches;
  for (const std::shared_ptr<Kernel>& kernel : kernels) {
    const auto belongs = [&](const Kernels& batch) {
      return device.is_pocl ? batch[0]->source == kernel->source : batch[0] == kernel;
    };
    if (kernel->is_built) continue;
    if (const auto batch = std::ranges::find_if(batches, belongs); batch == batches.end()) {
      batches.push_back({kernel});
    } else if (std::ranges::count(*batch, kernel) == 0) {
      batch->push_back(kernel);
    }
  }
  return batches;
}

void build_together(const Device& device, const Kernels& batch) {
  std::vector<std::string> names(batch.size());
  std::ranges::transform(batch, names.begin(), &Kernel::name);
  const ::cl::Program program = build_kernels(device, *batch[0]->source, names);
  for (const std::shared_ptr<Kernel>& kernel : batch) take_from(program, device, * kernel);
}

/// One for each entry, or none if one needs too much local memory.
Program kernels_of(const control& ctl, const Target& target, const Recipe& recipe) {
  const auto source =
      std::make_shared<const TranslatedProgram>(translate_program(ctl, target, recipe));
  if (source->translation.kernels.empty()) return {};
  Program kernels;
  for (const frontend::Entry& entry : recipe.entries) {
    kernels.emplace_back(unbuilt_kernel(source->translation.kernels, entry.name))->source = source;
  }
  return kernels;
}

/// Nothing if the compiler gives a kernel sub-groups of another size, or does not take them at all,
/// as under a `-cl-std` of the user's. The kernels of the `gpu` strategy then do the same work.
std::optional<Program> kernels_with_lanes(const control& ctl, const Target& target, Recipe recipe) {
  recipe.subgroups = target.subgroups;
  try {
    Program kernels = kernels_of(ctl, target, recipe);
    build(*target.device, kernels);
    const auto is_sound = [&](const std::shared_ptr<Kernel>& kernel) {
      return has_lanes(*target.device, kernel->handle(), kernel->required_group, target.subgroups);
    };
    if (std::ranges::all_of(kernels, is_sound)) return kernels;
  } catch (const Error& error) {
    if (error.err() != CL_BUILD_PROGRAM_FAILURE && error.err() != CL_INVALID_BUILD_OPTIONS) throw;
  }
  return std::nullopt;
}

}  // namespace

std::shared_ptr<Kernel> make_kernel(const Device& device, const BuiltProgram& built,
                                    const std::string& name) {
  std::shared_ptr<Kernel> made = unbuilt_kernel(built.kernels, name);
  take_from(built.program, device, *made);
  return made;
}

// A build blocks, and may wait for another thread's, so these are threads of their own and not the
// host paths' workers.
void build(const Device& device, const Kernels& kernels) {
  const std::vector<Kernels> batches = batches_of(device, kernels);
  std::atomic<std::size_t> next = 0;
  const auto work = [&, call = Observation::current()] {
    const RunningAs role(call, nullptr);
    for (std::size_t i = next++; i < batches.size(); i = next++) build_together(device, batches[i]);
  };
  // Oclgrind's compiler crashes on two threads.
  const std::size_t threads =
      device.name.starts_with("Oclgrind")
          ? 1
          : std::min<std::size_t>(batches.size(), std::thread::hardware_concurrency());
  std::vector<std::future<void>> helpers;
  // Where no thread can start, `get` does the work.
  while (helpers.size() + 1 < threads) helpers.push_back(std::async(work));
  work();
  for (std::future<void>& helper : helpers) helper.get();
}

Program make_program(const Request& request, const Target& target,
                     std::initializer_list<KernelName> names, const Trial& trial) {
  Recipe recipe = recipe_for(request, names);
  recipe.most_local_bytes = trial.most_local_bytes;
  std::vector<std::string> policy;
  policy.reserve(trial.policy.size());
  for (const Index number : trial.policy) policy.push_back(std::to_string(number));
  std::vector<std::size_t> entry_of_name;
  for (const KernelName& name : names) {
    recipe.options += name.options;
    std::string function = spell(name, with_arguments("bolt::kernels::TilePolicy", policy));
    const auto entry = std::ranges::find(recipe.entries, function, &frontend::Entry::function);
    entry_of_name.push_back(static_cast<std::size_t>(entry - recipe.entries.begin()));
    if (entry != recipe.entries.end()) continue;
    recipe.entries.push_back(
        {"bolt_" + std::string(name.function) + std::to_string(recipe.entries.size()),
         std::move(function)});
  }

  std::optional<Program> distinct;
  // Without a required width, the other kernels leave the compiler free to choose the best.
  if (target.subgroups && std::ranges::any_of(names, may_use_lanes, &KernelName::function))
    distinct = kernels_with_lanes(request.ctl, target, recipe);
  if (!distinct) distinct = kernels_of(request.ctl, target, recipe);
  if (distinct->empty()) return {};
  Program program;
  for (const std::size_t entry : entry_of_name) program.push_back((*distinct)[entry]);
  return program;
}

frontend::SortKey prove_sort_key(const Request& request, const Target& target,
                                 const KernelName& probe) try {
  Recipe recipe = recipe_for(request, {probe});
  recipe.entries.push_back({"bolt_probe", spell(probe, "")});
  return translate_only(request.ctl, target, recipe).sort_key;
} catch (const Error& error) {
  // If the comparator is to blame, the merge sort's program will say so.
  if (error.err() != CL_BUILD_PROGRAM_FAILURE) throw;
  return {};
}

}  // namespace bolt::cl::detail
