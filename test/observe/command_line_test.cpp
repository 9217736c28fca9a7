#include "bolt/cl/command_line.h"

#include "runtime/discovery.h"
#include "support/backends.h"

namespace {

using bolt::cl::control;
using Words = std::vector<std::string>;

/// The arguments that are left.
Words left_by(control& ctl, Words words) {
  words.insert(words.begin(), "program");
  std::vector<char*> argv;
  for (std::string& word : words) argv.push_back(word.data());
  argv.push_back(nullptr);
  int argc = static_cast<int>(words.size());
  bolt::cl::apply_command_line(argc, argv.data(), ctl);
  EXPECT_EQ(argv.at(static_cast<std::size_t>(argc)), nullptr);
  return {argv.begin() + 1, argv.begin() + argc};
}

TEST(CommandLine, LetsTheLastDebugFlagWinAndKeepsTheRest) {
  control ctl;
  ctl.setDebugMode(control::debug::AutoTune);
  EXPECT_EQ(left_by(ctl, {"a", "--ndebug", "--size=3", "--debug", "--", "--ndebug"}),
            (Words{"a", "--size=3", "--", "--ndebug"}));
  EXPECT_EQ(ctl.getDebugMode(), control::debug::AutoTune | control::debug::Assert);
  EXPECT_EQ(left_by(ctl, {"--debugger"}), Words{"--debugger"});
  EXPECT_EQ(ctl.getDebugMode(), control::debug::AutoTune | control::debug::Assert);
  EXPECT_EQ(left_by(ctl, {"--debug", "--ndebug"}), Words{});
  EXPECT_EQ(ctl.getDebugMode(), control::debug::AutoTune);
}

TEST(CommandLine, ChoosesTheDevice) {
  const bolt::cl::detail::Candidate first = bolt::cl::detail::list_candidates().at(0);
  const std::string platform = first.position.substr(0, first.position.find(':'));
  for (const Words& words : {Words{"--device", first.position}, Words{"--device=" + platform},
                             Words{"--device", "9:9", "--device", first.name}}) {
    control ctl;
    EXPECT_EQ(left_by(ctl, words), Words{});
    EXPECT_NE(ctl.getCommandQueue()(), control::getDefault().getCommandQueue()());
    EXPECT_EQ(ctl.getDevice()(), first.id);
  }
}

TEST(CommandLine, ListsTheDevicesIfGivenAWrongOne) {
  const std::string listed = bolt::cl::detail::list_candidates().at(0).name;
  control ctl;
  ctl.setDebugMode(control::debug::None);
  for (const char* wrong : {"99", "0:99", "-1:0", "0:-1", "", "--ndebug"}) {
    EXPECT_REFUSAL(left_by(ctl, {"--debug", "--device", wrong}), listed);
  }
  EXPECT_REFUSAL(left_by(ctl, {"--device"}), "--device= matches no usable device");
  EXPECT_EQ(ctl.getDebugMode(), control::debug::None);
}

}  // namespace
