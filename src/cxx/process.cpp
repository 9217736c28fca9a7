#include "cxx/process.h"

#include <filesystem>
#include <system_error>

#include "frontend/frontend.h"
#include "system/child.h"

namespace bolt::cl::detail::cxx {

Workshop::Workshop() : folder_(os::make_temporary_folder("bolt-cxx-")) { os::defer_signals(); }

Workshop::~Workshop() {
  std::error_code ignored;
  std::filesystem::remove_all(folder_, ignored);
}

Outcome Workshop::run(const Words& command) const {
  const std::string log = folder_ + "/messages";
  const int status = os::run(command, log);
  return {status, frontend::text_of_file(log).value_or("")};
}

}  // namespace bolt::cl::detail::cxx
