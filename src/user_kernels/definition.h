// A user's kernel, and what it is built into.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "bolt/cl/kernel.h"
#include "programs/builder.h"
#include "programs/program.h"

namespace bolt::cl::detail {

/// Whether the driver chooses their size.
inline bool is_drivers(OwnLanes lanes) {
  return lanes == OwnLanes::khronos || lanes == OwnLanes::intel;
}

struct BuiltKernel {
  BuiltProgram program;
  std::shared_ptr<Kernel> kernel;
  /// `none` also if it does not use them.
  OwnLanes lanes = OwnLanes::none;
};

class KernelDefinition : public std::enable_shared_from_this<KernelDefinition> {
 public:
  /// The kernel for `ctl`. A warm call handles no source text.
  std::shared_ptr<const BuiltKernel> built_for(const control& ctl, const Target& target) const;
  /// The same, with sub-groups of one work-item.
  std::shared_ptr<const BuiltKernel> built_without_lanes(const control& ctl,
                                                         const Target& target) const;

  /// Whether it is a kernel of a `program`, which takes plain pointers and has no host side.
  bool is_plain() const { return host_body == nullptr; }

  std::string name;
  std::string opencl_name;
  Code code;
  std::vector<ParameterType> signature;
  HostBody host_body = nullptr;
  bool char_is_signed = std::is_signed_v<char>;

 private:
  BuiltKernel build(const control& ctl, const Target& target, OwnLanes lanes) const;
  std::shared_ptr<const BuiltKernel> built_with(const control& ctl, const Target& target,
                                                OwnLanes lanes) const;
};

/// The text of each of `items`, with commas between them.
template <class Text = std::identity>
std::string listed(const auto& items, Text text = {}) {
  std::string list;
  for (const auto& each : items)
    list.append(list.empty() ? "" : ", ").append(std::invoke(text, each));
  return list;
}

/// Such as `(bolt::cl::view<float>, int)`.
std::string text_of(const std::vector<ParameterType>& signature);

/// Throws unless `built` has the plain kernel `definition`, with parameters that suit its
/// signature.
void check_signature(const KernelDefinition& definition, const BuiltProgram& built);

}  // namespace bolt::cl::detail
