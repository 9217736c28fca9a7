// What the tests of asserts and prints share.
#pragma once

#include <cstdint>
#include <functional>

#include "bolt/cl/algorithm.h"
#include "support/backends.h"

namespace checking {

using bolt::cl::control;
using Ints = bolt::cl::device_vector<int>;

class AssertingTest : public support::BackendTest {
 protected:
  AssertingTest() { ctl.setDebugMode(control::debug::Assert); }
};

/// Empty if `call` throws no `assertion_error`.
inline bolt::cl::log_records failures_of(const std::function<void()>& call) {
  try {
    call();
  } catch (const bolt::cl::assertion_error& error) {
    return error.failures();
  }
  return {};
}

/// The record's value `i`, a signed integer.
inline std::int64_t integer(const bolt::cl::log_record& record, std::size_t i) {
  return std::get<std::int64_t>(record.values.at(i).numbers.at(0));
}

/// The numbers from 0 up to `count`.
inline std::vector<int> positions(int count) {
  std::vector<int> all(static_cast<std::size_t>(count));
  std::iota(all.begin(), all.end(), 0);
  return all;
}

}  // namespace checking

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are a name and a statement
#define ASSERTING_SUITE(Name, backends)           \
  class Name : public checking::AssertingTest {}; \
  INSTANTIATE_TEST_SUITE_P(, Name, testing::ValuesIn(backends), testing::PrintToStringParamName())

#define FAILURES_OF(...) checking::failures_of([&] { __VA_ARGS__; })
// NOLINTEND(bugprone-macro-parentheses)
