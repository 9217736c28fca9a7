#pragma once

#include <gtest/gtest.h>

#include <string>
#include <string_view>

#include "frontend/frontend.h"

namespace bolt::cl::detail::frontend {

/// One source, `user.h`, which starts at line 10.
Unit unit_of(std::string text);

/// A kernel with the given body and the arguments `global int* out` and `local int* shared`.
std::string in_kernel(std::string_view body);

/// The message of the error; empty if the unit translates.
std::string error_of(const Unit& unit);
std::string error_of(std::string text);

testing::AssertionResult contains(std::string_view text, std::string_view part);

}  // namespace bolt::cl::detail::frontend
