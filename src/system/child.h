// What bolt-cxx needs of the operating system, to run a compiler.
#pragma once

#include <string>
#include <vector>

namespace bolt::cl::detail::os {

/// Makes a new folder for temporary files, whose name starts with `prefix`.
std::string make_temporary_folder(const std::string& prefix);

struct Interrupted {
  int signal;
};

/// From now on, a signal to end this process goes to its child, and `run` throws `Interrupted`.
void defer_signals();

/// Gives the command's exit status. Its standard error goes to the file `log`.
int run(const std::vector<std::string>& command, const std::string& log);

/// Becomes the command. Throws if it cannot be started.
[[noreturn]] void become(const std::vector<std::string>& command);

}  // namespace bolt::cl::detail::os
