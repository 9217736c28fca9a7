// bolt-cxx COMPILER ARGUMENTS...: compiles so that the device sees plain C++. See docs/building.md.
#include <csignal>
#include <exception>
#include <iostream>

#include "cxx/compile.h"
#include "system/child.h"

namespace {

namespace cxx = bolt::cl::detail::cxx;
namespace os = bolt::cl::detail::os;

constexpr const char* usage = R"(usage: bolt-cxx [ccache] COMPILER ARGUMENTS...

Runs GCC or Clang with these arguments. The lambdas that a file gives to Bolt, and the declarations
that they reach, are embedded in its object, so that they can run on the device.
)";

/// Nothing that goes wrong here may break a file that compiles without it.
std::optional<int> try_to_compile(const cxx::Words& words) try {
  return cxx::compile(words);
} catch (const std::exception& error) {
  std::cerr << "bolt-cxx: warning: the device will see only the macros: " << error.what() << '\n';
  return std::nullopt;
}

}  // namespace

int main(int argc, char** argv) try {
  const cxx::Words words(argv + 1, argv + argc);
  if (words.empty() || words[0].starts_with('-')) {
    const bool is_asked_for = !words.empty() && (words[0] == "--help" || words[0] == "-h");
    (is_asked_for ? std::cout : std::cerr) << usage;
    return is_asked_for ? 0 : 2;
  }
  if (const std::optional<int> status = try_to_compile(words)) return *status;
  os::become(words);
} catch (const os::Interrupted& interrupted) {
  std::signal(interrupted.signal, SIG_DFL);
  std::raise(interrupted.signal);
  return 128 + interrupted.signal;
} catch (const std::exception& error) {
  std::cerr << "bolt-cxx: " << error.what() << '\n';
  return 127;
}
