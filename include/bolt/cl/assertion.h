// Asserts and prints in device code, and how they reach the caller. See docs/debugging.md.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <variant>
#include <vector>

#include "bolt/cl/detail/error.h"
#include "bolt/cl/detail/kernels/logging.h"

/// `BOLT_ASSERT(condition, values...)`. Under `control::debug::Assert` a false condition is logged
/// with the values, the work-item goes on, and the call ends in `assertion_error`. Otherwise
/// nothing is evaluated. A value is a number, an enumerator, a vector, an array of numbers or a
/// string literal.
#define BOLT_ASSERT(condition, ...)                                                           \
  bolt_detail_log(                                                                            \
      ::bolt::cl::detail::logging::is_on() && !static_cast<bool>(condition) &&                \
      ::bolt::cl::detail::logging::log_record(                                                \
          ::bolt::cl::detail::logging::failures,                                              \
          ::bolt::cl::detail::logging::log_site(__LINE__, __FILE__, #condition, #__VA_ARGS__) \
              __VA_OPT__(, ) __VA_ARGS__))

/// `BOLT_PRINT(values...)`. Under `control::debug::Assert` the values go to standard output, or to
/// a `print_capture`, when the call ends. Otherwise nothing is evaluated.
#define BOLT_PRINT(...)                                                                           \
  bolt_detail_log(::bolt::cl::detail::logging::is_on() &&                                         \
                  ::bolt::cl::detail::logging::log_record(                                        \
                      ::bolt::cl::detail::logging::prints,                                        \
                      ::bolt::cl::detail::logging::log_site(__LINE__, __FILE__, "", #__VA_ARGS__) \
                          __VA_OPT__(, ) __VA_ARGS__))

namespace bolt::cl {

struct work_item {
  std::array<std::size_t, 3> global_id{};
  std::array<std::size_t, 3> local_id{};
  std::array<std::size_t, 3> group_id{};
};

struct log_value {
  /// Signed integers, unsigned ones and `bool`, and floating types; each exactly.
  using number = std::variant<std::int64_t, std::uint64_t, double>;

  /// As the source has it.
  std::string expression;
  /// As OpenCL C spells it, such as `uint`, `float4` or `int[3]`; or `string`.
  std::string type;
  /// One for each element; none for a string.
  std::vector<number> numbers{};
  std::string text{};
};

/// One failure or print. All of it comes from one execution of the macro.
struct log_record {
  std::string file;
  int line = 0;
  /// Empty for a print.
  std::string condition{};
  /// The device's kernel; on the host, the call.
  std::string kernel{};
  work_item item{};
  std::vector<log_value> values{};
};

/// The record as one line.
std::string to_string(const log_record& record);

/// What a bounded log took in.
struct log_records {
  /// By kernel, then by work-item, then in the order of execution.
  std::vector<log_record> kept;
  /// How many more there were.
  std::uint64_t dropped = 0;

  std::uint64_t total() const { return kept.size() + dropped; }
};

/// Thrown when a call in which asserts failed has ended. The message gives the first record and the
/// total.
class assertion_error : public detail::Error {
 public:
  /// `failures` must have kept a record.
  assertion_error(std::string_view call, log_records failures);

  const log_records& failures() const noexcept { return *failures_; }

 private:
  std::shared_ptr<const log_records> failures_;
};

/// While it lives, it takes the prints of the calls that its thread makes, in place of standard
/// output. Captures nest; the innermost gets the prints.
class print_capture {
 public:
  print_capture();
  print_capture(const print_capture&) = delete;
  print_capture& operator=(const print_capture&) = delete;
  ~print_capture();

  const log_records& prints() const { return prints_; }

 private:
  mutable log_records prints_;
  log_records* outer_;
};

}  // namespace bolt::cl
