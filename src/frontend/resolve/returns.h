// Returning a local object: it is moved, unless the host's compiler builds it in the result's
// place.
#pragma once

#include "frontend/resolve/scope.h"

namespace bolt::cl::detail::frontend {

/// The return statements of one function. Each one's meaning depends on all the others.
class Returns {
 public:
  explicit Returns(Routine& routine) : routine_(routine) {}

  /// `stmt` holds the value as written, which is `written`.
  void add(Scope& scope, Stmt& stmt, const ast::Expr& written);
  /// Settles the statements that return a local object of the result's class.
  void finish() const;

 private:
  struct Return {
    Scope* scope;
    Stmt* stmt;
    /// The local object, if its move may be elided.
    const Entity* local;
  };

  void settle(const Return& own) const;

  Routine& routine_;
  std::vector<Return> returns_;
};

}  // namespace bolt::cl::detail::frontend
