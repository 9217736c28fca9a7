#include "system/child.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <filesystem>
#include <system_error>

// Apple's headers do not declare it.
extern char** environ;  // NOLINT(readability-redundant-declaration)

namespace bolt::cl::detail::os {
namespace {

volatile std::sig_atomic_t last_signal = 0;

std::vector<char*> pointers_to(const std::vector<std::string>& words) {
  std::vector<char*> pointers;
  pointers.reserve(words.size() + 1);
  for (const std::string& word : words) pointers.push_back(const_cast<char*>(word.c_str()));
  pointers.push_back(nullptr);
  return pointers;
}

[[noreturn]] void throw_error(int code, const std::string& what) {
  throw std::system_error(code, std::generic_category(), what);
}

}  // namespace

std::string make_temporary_folder(const std::string& prefix) {
  std::string folder = std::filesystem::temp_directory_path() / (prefix + "XXXXXX");
  if (mkdtemp(folder.data()) == nullptr) throw_error(errno, "cannot make " + folder);
  return folder;
}

void defer_signals() {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    struct sigaction action{};
    sigaction(signal, nullptr, &action);
    if (action.sa_handler == SIG_IGN) continue;
    action.sa_handler = [](int number) { last_signal = number; };
    sigaction(signal, &action, nullptr);
  }
}

int run(const std::vector<std::string>& command, const std::string& log) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, log.c_str(),
                                   O_WRONLY | O_CREAT | O_TRUNC, 0600);
  pid_t child = 0;
  const std::vector<char*> words = pointers_to(command);
  const int error = posix_spawnp(&child, words[0], &actions, nullptr, words.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) throw_error(error, "cannot run " + command[0]);
  int status = 0;
  do {
    if (last_signal != 0) kill(child, last_signal);
  } while (waitpid(child, &status, 0) < 0 && errno == EINTR);
  if (last_signal != 0) throw Interrupted{last_signal};
  return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

void become(const std::vector<std::string>& command) {
  const std::vector<char*> words = pointers_to(command);
  execvp(words[0], words.data());
  throw_error(errno, "cannot run " + command[0]);
}

}  // namespace bolt::cl::detail::os
