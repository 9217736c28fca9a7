// What the runtime's tests share.
#pragma once

#include <gtest/gtest.h>

#include <cstddef>
#include <functional>
#include <map>
#include <numeric>
#include <string>
#include <vector>

#include "bolt/cl/device_vector.h"
#include "runtime/buffer_use.h"

namespace runtime_test {

using bolt::cl::control;
using bolt::cl::device_vector;
using Ints = std::vector<int>;

inline bool contains(const std::string& text, const std::string& part) {
  return text.find(part) != std::string::npos;
}

/// Passes if `call` throws a `cl::Error` whose message holds `text`.
template <class Call>
testing::AssertionResult throws(Call call, const std::string& text) {
  try {
    call();
  } catch (const cl::Error& error) {
    if (contains(error.what(), text)) return testing::AssertionSuccess();
    return testing::AssertionFailure() << "the message is: " << error.what();
  }
  return testing::AssertionFailure() << "nothing was thrown";
}

#define EXPECT_REFUSED(statement, text) EXPECT_TRUE(runtime_test::throws([&] { statement; }, text))

using Variables = std::map<std::string, std::string>;

/// Runs `test` in a process where the library has not yet started, with `variables` in the place of
/// the BOLT_* ones.
void in_new_process(const Variables& variables, const std::function<void()>& test);

/// Runs `work(0)` to `work(count - 1)` at once.
void in_threads(std::size_t count, const std::function<void(std::size_t)>& work);

inline Ints iota(std::size_t count) {
  Ints values(count);
  std::iota(values.begin(), values.end(), 0);
  return values;
}

inline device_vector<int> on_device(const Ints& values) { return {values.begin(), values.end()}; }

/// The elements as the driver has them, read without any cache or map.
template <class T>
std::vector<T> contents(const device_vector<T>& vector) {
  std::vector<T> values(vector.size());
  if (vector.empty()) return values;
  const auto& storage = vector.begin().storage();
  const cl::CommandQueue& queue = storage.queue();
  const bolt::cl::detail::BufferUse use(storage.memory(), queue, bolt::cl::detail::Access::read);
  queue.enqueueReadBuffer(use.buffer(), CL_TRUE, 0, storage.size_bytes(), values.data());
  return values;
}

/// Another queue in the default control's context.
inline cl::CommandQueue second_queue(cl_command_queue_properties properties = 0) {
  return {control::getDefault().getContext(), control::getDefault().getDevice(), properties};
}

/// A queue in a context other than the default control's.
inline const cl::CommandQueue& foreign_queue() {
  static const auto& queue = *new cl::CommandQueue(control::getDefaultCommandQueue());
  return queue;
}

}  // namespace runtime_test
