#include "system/child.h"

#include <windows.h>

#include <csignal>
#include <cstdlib>
#include <filesystem>
#include <memory>
#include <random>
#include <system_error>

namespace bolt::cl::detail::os {
namespace {

using Handle = std::unique_ptr<void, decltype(&CloseHandle)>;

volatile std::sig_atomic_t last_signal = 0;

[[noreturn]] void throw_last_error(const std::string& what) {
  throw std::system_error(static_cast<int>(GetLastError()), std::system_category(), what);
}

/// A program gets one line, and splits it itself. Backslashes are special only before a quote.
std::string command_line(const std::vector<std::string>& words) {
  std::string line;
  for (const std::string& word : words) {
    if (!line.empty()) line += ' ';
    const bool needs_quotes = word.empty() || word.find_first_of(" \t\n\"") != std::string::npos;
    if (needs_quotes) line += '"';
    std::size_t backslashes = 0;
    for (const char c : word) {
      if (c == '"') line.append(backslashes + 1, '\\');
      backslashes = c == '\\' ? backslashes + 1 : 0;
      line += c;
    }
    if (needs_quotes) line.append(backslashes, '\\') += '"';
  }
  return line;
}

int run_with(const std::vector<std::string>& command, HANDLE errors) {
  STARTUPINFOA streams{};
  streams.cb = sizeof streams;
  streams.dwFlags = STARTF_USESTDHANDLES;
  streams.hStdInput = GetStdHandle(STD_INPUT_HANDLE);
  streams.hStdOutput = GetStdHandle(STD_OUTPUT_HANDLE);
  streams.hStdError = errors;
  PROCESS_INFORMATION child{};
  if (CreateProcessA(nullptr, command_line(command).data(), nullptr, nullptr, TRUE, 0, nullptr,
                     nullptr, &streams, &child) == 0) {
    throw_last_error("cannot run " + command[0]);
  }
  CloseHandle(child.hThread);
  const Handle process(child.hProcess, CloseHandle);
  WaitForSingleObject(process.get(), INFINITE);
  DWORD status = 1;
  GetExitCodeProcess(process.get(), &status);
  return static_cast<int>(status);
}

}  // namespace

std::string make_temporary_folder(const std::string& prefix) {
  for (std::random_device random;;) {
    const auto folder =
        std::filesystem::temp_directory_path() / (prefix + std::to_string(random()));
    if (std::filesystem::create_directory(folder)) return folder.generic_string();
  }
}

// The console sends Ctrl-C to the child too.
void defer_signals() {
  std::signal(SIGINT, [](int number) { last_signal = number; });
}

int run(const std::vector<std::string>& command, const std::string& log) {
  SECURITY_ATTRIBUTES inherited{sizeof inherited, nullptr, TRUE};
  const Handle file(CreateFileA(log.c_str(), GENERIC_WRITE, FILE_SHARE_READ, &inherited,
                                CREATE_ALWAYS, FILE_ATTRIBUTE_NORMAL, nullptr),
                    CloseHandle);
  if (file.get() == INVALID_HANDLE_VALUE) throw_last_error("cannot write " + log);
  const int status = run_with(command, file.get());
  if (last_signal != 0) throw Interrupted{last_signal};
  return status;
}

// Windows' own `exec` would leave the caller thinking that the command had ended.
void become(const std::vector<std::string>& command) {
  std::exit(run_with(command, GetStdHandle(STD_ERROR_HANDLE)));
}

}  // namespace bolt::cl::detail::os
