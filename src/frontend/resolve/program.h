// The resolver's interface: declarations in, kernels out.
#pragma once

#include <memory>
#include <vector>

#include "frontend/parse/ast.h"
#include "frontend/support/arena.h"
#include "frontend/support/diagnostics.h"
#include "frontend/typed/tree.h"

namespace bolt::cl::detail::frontend {

struct World;

class Program {
 public:
  Program(const ast::Decls& declarations, Unreadable unreadable, const Target& target,
          Arena& arena);
  ~Program();

  /// The kernels that are no templates, and the explicitly instantiated ones.
  std::vector<KernelEntry> written_kernels();
  KernelEntry requested_kernel(const std::string& name, const ast::Name& function);
  void expect_operators(const HostOperators& host, const ast::Type& written);
  void check_layout(const HostLayout& host, const ast::Type& written);
  Definitions& definitions();
  const SortKey& sort_key() const;

 private:
  std::unique_ptr<World> world_;
};

}  // namespace bolt::cl::detail::frontend
