#include "runtime/support.h"

#include <cstdlib>
#include <iostream>
#include <thread>

namespace runtime_test {
namespace {

/// GoogleTest prints nothing in a death test's process, so failures go to standard error here.
[[noreturn]] void run_and_exit(const Variables& variables, const std::function<void()>& test) {
  for (const char* name : {"BOLT_DEVICE", "BOLT_RUN_MODE", "BOLT_STRATEGY", "BOLT_DEBUG"})
    unsetenv(name);
  for (const auto& [name, value] : variables) setenv(name.c_str(), value.c_str(), 1);
  test();
  const auto& result = *testing::UnitTest::GetInstance()->current_test_info()->result();
  for (int i = 0; i < result.total_part_count(); ++i) std::cerr << result.GetTestPartResult(i);
  std::exit(result.Failed() ? EXIT_FAILURE : EXIT_SUCCESS);
}

}  // namespace

void in_new_process(const Variables& variables, const std::function<void()>& test) {
  // This style starts the program again, where the other would only fork it.
  testing::GTEST_FLAG(death_test_style) = "threadsafe";
  EXPECT_EXIT(run_and_exit(variables, test), testing::ExitedWithCode(EXIT_SUCCESS), "");
}

void in_threads(std::size_t count, const std::function<void(std::size_t)>& work) {
  std::vector<std::jthread> threads;
  threads.reserve(count);
  for (std::size_t i = 0; i < count; ++i) threads.emplace_back(work, i);
}

}  // namespace runtime_test
