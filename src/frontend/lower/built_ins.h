// Declarations of the functions of OpenCL C that a program calls.
#pragma once

#include <functional>
#include <set>
#include <string>
#include <utility>

#include "frontend/typed/tree.h"

namespace bolt::cl::detail::frontend {

class BuiltIns {
 public:
  /// `spell` is given only numbers, vectors and `void`.
  void add(const Expr& call, const std::function<std::string(Type)>& spell);
  /// For one that lowering itself calls.
  void add(std::string declaration) { declarations_.insert(std::move(declaration)); }

  /// As `Translation::built_ins`.
  std::string text() const;

 private:
  std::set<std::string> declarations_;
  bool is_complete_ = true;
};

}  // namespace bolt::cl::detail::frontend
