#include <type_traits>

#include "bolt/cl/bolt.h"
#include "bolt/cl/detail/error.h"
#include "programs/builder.h"

namespace bolt::cl {

std::vector<::cl::Kernel> getKernels(const control& ctl, const std::vector<std::string>& typeNames,
                                     const KernelTemplateSpecializer* specializer,
                                     const std::vector<std::string>& typeDefinitions,
                                     const std::string& source, const std::string& options) {
  if (specializer == nullptr)
    throw detail::Error(CL_INVALID_VALUE, "getKernels: the specializer is null");

  detail::Recipe recipe{.code = {}, .options = options, .char_is_signed = std::is_signed_v<char>};
  recipe.checks = false;  // the caller sets the arguments, and knows of no log
  for (const std::string& definition : typeDefinitions) recipe.code.add({definition});
  recipe.code.add({source});
  recipe.code.add({.text = (*specializer)(typeNames), .file = "specializer", .line = 1});
  const ::cl::Program program = build_program(ctl, detail::target_of(ctl), recipe).program;

  std::vector<::cl::Kernel> kernels;
  kernels.reserve(specializer->numKernels());
  for (const std::string& name : specializer->kernelNames) {
    kernels.push_back(detail::create_kernel(program, name + "Instantiated"));
  }
  return kernels;
}

}  // namespace bolt::cl
