// The way in: every algorithm takes an optional leading control or no_wait, and an optional
// trailing cl_code.
#pragma once

#include <concepts>
#include <memory>
#include <optional>
#include <string_view>
#include <type_traits>

#include "bolt/cl/control.h"
#include "bolt/cl/detail/call/deferral.h"
#include "bolt/cl/detail/call/observation.h"
#include "bolt/cl/detail/source/translation_unit.h"

namespace bolt::cl::detail {

/// What may come before an algorithm's own arguments.
template <class T>
concept ExecutionPolicy =
    std::is_convertible_v<const T&, const control&> || std::same_as<T, no_wait>;

/// What a call holds besides its algorithm's own arguments.
struct Request {
  const control& ctl;
  std::string_view algorithm;
  /// Device source, placed ahead of all other user code.
  std::string_view cl_code;
  /// As the caller was compiled, which may differ from the library.
  bool char_is_signed = std::is_signed_v<char>;
  /// Null if the caller waits.
  Deferral* deferral = nullptr;
  /// The caller's, whose blocks the call's templates see.
  TranslationUnit* unit = &this_unit;

  /// For a step whose result the host needs.
  Request waiting() const { return {ctl, algorithm, cl_code, char_is_signed, nullptr, unit}; }
};

namespace algorithms {
/// Lets argument-dependent lookup find an algorithm's body, which is declared after its callers.
struct Entry : Request {};
}  // namespace algorithms

/// Throws an error whose message is the algorithm's name and `problem`.
[[noreturn]] void refuse(const Request& request, std::string_view problem);

/// The variable in which a call computes its one value. If the call does not wait, the value goes
/// to the caller's element: from a `result_sink` on the device, or else from here when the call
/// ends.
template <class T>
class Result {
 public:
  Result(const Request& request, const T& value) : value_(value), deferral_(request.deferral) {
    if (deferral_ != nullptr) deferral_->expect_result(request, device_type<T>());
  }
  Result(const Result&) = delete;
  Result& operator=(const Result&) = delete;
  ~Result() {
    if (deferral_ != nullptr) deferral_->keep_result(std::addressof(**this));
  }

  T& operator*() { return *value_; }  // NOLINT(bugprone-unchecked-optional-access): never empty
  /// Copies `value`, so that no assignment operator of the user's takes part.
  T& set(const T& value) { return value_.emplace(value); }

 private:
  std::optional<T> value_;
  Deferral* deferral_;
};

/// Runs `body(request)` as the public call `name`.
template <class Body>
auto enter(const control& ctl, std::string_view name, std::string_view cl_code, const Body& body) {
  const algorithms::Entry request{{ctl, name, cl_code}};
  Observation observation(ctl, name);
  try {
    if constexpr (std::is_void_v<decltype(body(request))>) {
      body(request);
      observation.finish();
    } else {
      auto result = body(request);
      observation.finish();
      return result;
    }
  } catch (...) {
    // An assert that failed earlier is the likelier cause of any other error.
    observation.finish();
    throw;
  }
}

template <class Body>
event enter(const no_wait& how, std::string_view name, std::string_view cl_code, const Body& body) {
  Deferral deferral(how);
  return detail::enter(deferral.ctl(), name, cl_code, [&](algorithms::Entry request) {
    request.deferral = &deferral;
    body(request);
    return deferral.finish(request);
  });
}

}  // namespace bolt::cl::detail
