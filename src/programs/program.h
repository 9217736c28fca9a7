// The library's kernel templates, specialised for a call's terms.
#pragma once

#include <array>
#include <atomic>
#include <cstddef>
#include <initializer_list>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "bolt/cl/detail/call/request.h"
#include "bolt/cl/detail/erasure/term.h"
#include "frontend/frontend.h"
#include "programs/terms.h"
#include "runtime/target.h"

namespace bolt::cl::detail {

/// The device type of a term, or text such as "true".
using TemplateArgument = std::variant<const Term*, std::string_view>;

/// Stands among template arguments for the tile policy that is being tried.
inline constexpr std::string_view tried_policy = "Policy";

/// A tile policy on trial.
struct Trial {
  /// The arguments of the kernels' `TilePolicy`.
  std::array<Index, 3> policy{};
  /// If a kernel needs more, the program is empty.
  std::optional<std::size_t> most_local_bytes{};
};

/// A function template of `bolt::kernels`, with its arguments.
struct KernelName {
  std::string_view function;
  std::initializer_list<TemplateArgument> arguments;
  /// For the driver. They must follow from the rest, since the memo does not compare them.
  std::string_view options{};
};

template <std::invocable<const Term&> Visit>
void for_each_term(const KernelName& name, const Visit& visit) {
  for (const TemplateArgument& argument : name.arguments) {
    if (const auto* term = std::get_if<const Term*>(&argument)) for_each_term(**term, visit);
  }
}

struct TranslatedProgram;

struct Kernel {
  std::string name;
  std::vector<frontend::Parameter> parameters;
  /// Whether the caller gives each of them just as the driver takes it.
  bool has_plain_parameters = false;
  std::vector<frontend::LogSite> log_sites;
  /// The most work-items that its `group_scratch` variables have room for.
  std::optional<std::size_t> group_capacity;

  /// The library's kernels reach the driver only when a call needs them.
  std::shared_ptr<const TranslatedProgram> source;
  /// Until then, the next four members mean nothing.
  std::atomic<bool> is_built = false;
  ::cl::Kernel handle;
  /// One that needs many registers may allow smaller groups than its device does.
  std::size_t largest_group = 0;
  /// Zero if it takes groups of any size.
  std::size_t required_group = 0;
  /// What its own variables take of a group's local memory.
  std::size_t local_bytes = 0;
  /// Whether a launch has had the names of its arguments' types compared with the parameters'.
  std::atomic<bool> has_checked_names = false;
  /// A `cl_kernel` holds its arguments, so setting them and enqueuing must not interleave.
  std::mutex launch_mutex;
  /// What tells the arguments that it holds from others.
  std::vector<std::string> values;
};

struct BuiltProgram;

/// Throws if `built` has no kernel of that name.
std::shared_ptr<Kernel> make_kernel(const Device& device, const BuiltProgram& built,
                                    const std::string& name);

using Kernels = std::vector<std::shared_ptr<Kernel>>;

/// Kernels that were translated together. Equal names share one.
using Program = Kernels;

/// Builds those that are not built, side by side.
void build(const Device& device, const Kernels& kernels);

/// Translates. Its kernels may not be built yet.
Program make_program(const Request& request, const Target& target,
                     std::initializer_list<KernelName> names, const Trial& trial);

/// The same, remembered by the identities of the types, so that a warm call handles no source text.
std::shared_ptr<const Program> find_program(const Request& request, const Target& target,
                                            std::initializer_list<KernelName> names,
                                            const Trial& trial);

/// What translating the kernel `probe` proves about its comparator. Nothing is built.
frontend::SortKey prove_sort_key(const Request& request, const Target& target,
                                 const KernelName& probe);

/// The same, remembered as a program is.
std::shared_ptr<const frontend::SortKey> find_sort_key(const Request& request, const Target& target,
                                                       const KernelName& probe);

}  // namespace bolt::cl::detail
