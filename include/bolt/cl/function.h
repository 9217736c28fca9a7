// A functor whose text is known only at run time.
#pragma once

#include <string_view>
#include <vector>

#include "bolt/cl/detail/erasure/device_type.h"

namespace bolt::cl {

namespace detail {

/// The type of a functor that calls `name`. `signature` holds the result, then the parameters.
const DeviceType& function_type(std::string_view name, std::string_view text,
                                const std::vector<const DeviceType*>& signature);

[[noreturn]] void throw_function_needs_device();

}  // namespace detail

template <class Signature>
class function;

/// Calls the function `name` that the device source `text` defines. It runs only on the device:
/// calling it on the host, as the host run modes do, throws.
template <class Result, class... Parameters>
class function<Result(Parameters...)> {
 public:
  function(std::string_view name, std::string_view text)
      : type_(
            &detail::function_type(name, text,
                                   {&detail::device_type<std::remove_cvref_t<Result>>(),
                                    &detail::device_type<std::remove_cvref_t<Parameters>>()...})) {}

  Result operator()(Parameters... /*arguments*/) const { detail::throw_function_needs_device(); }

  /// For the library's use.
  const detail::DeviceType& bolt_type() const { return *type_; }

 private:
  const detail::DeviceType* type_;
};

}  // namespace bolt::cl
