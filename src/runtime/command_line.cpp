#include "bolt/cl/command_line.h"

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/discovery.h"

namespace bolt::cl {
namespace {

constexpr std::string_view device_flag = "--device=";

::cl::CommandQueue queue_on(std::string request) {
  const std::vector<detail::Candidate> candidates = detail::list_candidates();
  if (request.empty()) detail::throw_no_match(candidates, device_flag, request);
  if (request.find_first_not_of("0123456789") == std::string::npos) request += ":0";
  // NOLINTNEXTLINE(bugprone-unchecked-optional-access): a request is met or throws
  return detail::make_queue(detail::choose_device(candidates, request, device_flag)->device.id);
}

}  // namespace

void apply_command_line(int& argc, char** argv, control& ctl) {
  if (argc < 1) return;
  std::optional<std::string> device;
  unsigned debug_mode = ctl.getDebugMode();
  std::vector<char*> kept{argv[0]};
  int next = 1;
  for (; next < argc && argv[next] != std::string_view("--"); ++next) {
    const std::string_view argument = argv[next];
    if (argument == "--debug") {
      debug_mode |= control::debug::Assert;
    } else if (argument == "--ndebug") {
      debug_mode &= ~control::debug::Assert;
    } else if (argument == "--device") {
      device = next + 1 < argc ? argv[++next] : "";
    } else if (argument.starts_with(device_flag)) {
      device = argument.substr(device_flag.size());
    } else {
      kept.push_back(argv[next]);
    }
  }
  kept.insert(kept.end(), argv + next, argv + argc);

  if (device) ctl.setCommandQueue(queue_on(*device));
  ctl.setDebugMode(debug_mode);
  std::fill(std::ranges::copy(kept, argv).out, argv + argc, nullptr);
  argc = static_cast<int>(kept.size());
}

}  // namespace bolt::cl
