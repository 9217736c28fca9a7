// Running the compiler, and the folder for its files.
#pragma once

#include <string>

#include "cxx/command.h"

namespace bolt::cl::detail::cxx {

struct Outcome {
  int status = 0;
  /// Its standard error.
  std::string messages;

  bool succeeded() const { return status == 0; }
};

/// Is removed with all that it holds, also when a signal ends the process.
class Workshop {
 public:
  Workshop();
  Workshop(const Workshop&) = delete;
  Workshop& operator=(const Workshop&) = delete;
  ~Workshop();

  const std::string& folder() const { return folder_; }

  /// Throws `os::Interrupted` if a signal came.
  Outcome run(const Words& command) const;

 private:
  std::string folder_;
};

}  // namespace bolt::cl::detail::cxx
