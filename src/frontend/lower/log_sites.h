// What lowering adds to a program that logs: hidden parameters, and a table of the places.
#pragma once

#include <map>
#include <vector>

#include "frontend/logging.h"
#include "frontend/typed/tree.h"

namespace bolt::cl::detail::frontend {

/// The hidden parameters of every function that logs, or that calls one that does. A kernel takes
/// the first, and asks for the ids itself: PoCL inlines any function that asks.
namespace hidden {
inline constexpr const char* buffer = "bolt_log";
inline constexpr const char* ids = "bolt_ids";
inline constexpr const char* buffer_parameter = "__global void *bolt_log";
inline constexpr const char* ids_parameter = "__private ulong *bolt_ids";
inline constexpr const char* ids_definition =
    "ulong bolt_ids[] = {get_global_id(0), get_global_id(1), get_global_id(2), get_local_id(0), "
    "get_local_id(1), get_local_id(2), get_group_id(0), get_group_id(1), get_group_id(2)}";
}  // namespace hidden

/// Whether it is, or calls, the function `name` of logging.cl.
bool is_logging(const Function& function, std::string_view name);
bool calls_logging(const Expr& expr, std::string_view name);

class LogSites {
 public:
  /// Enters a call of `log_record`, unless it is known. Refuses a value that cannot be logged.
  void add(const Expr& record);
  /// For the call of `log_site` in a record that was added.
  std::size_t index_of(const Expr& site) const;

  const std::vector<LogSite>& table() const { return table_; }

 private:
  std::map<const Expr*, std::size_t> indices_;
  std::vector<LogSite> table_;
};

}  // namespace bolt::cl::detail::frontend
