// The table of the places where a program logs.
#pragma once

#include <map>
#include <span>
#include <vector>

#include "frontend/logging.h"
#include "frontend/typed/tree.h"

namespace bolt::cl::detail::frontend {

/// Whether `expr` calls the function `name` of logging.cl.
bool calls_logging(const Expr& expr, std::string_view name);

class LogSites {
 public:
  explicit LogSites(std::span<const Source> sources) : sources_(sources) {}

  /// Enters a call of `log_record`, unless it is known. Refuses a value that cannot be logged.
  void add(const Expr& record);
  /// For the call of `log_site` in a record that was added.
  std::size_t index_of(const Expr& site) const;

  const std::vector<LogSite>& table() const { return table_; }

 private:
  int line_of(const Expr& line) const;

  std::span<const Source> sources_;
  std::map<const Expr*, std::size_t> indices_;
  std::vector<LogSite> table_;
};

}  // namespace bolt::cl::detail::frontend
