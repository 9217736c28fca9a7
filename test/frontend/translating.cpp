#include "translating.h"

namespace bolt::cl::detail::frontend {

Unit unit_of(std::string text) {
  Unit unit;
  unit.sources = {{"user.h", 10, std::move(text)}};
  return unit;
}

std::string in_kernel(std::string_view body) {
  return "kernel void k(global int* out, local int* shared) { " + std::string(body) + " }";
}

std::string error_of(const Unit& unit) {
  try {
    translate(unit);
    return {};
  } catch (const Error& error) {
    return error.what();
  }
}

std::string error_of(std::string text) { return error_of(unit_of(std::move(text))); }

testing::AssertionResult contains(std::string_view text, std::string_view part) {
  if (text.find(part) != std::string_view::npos) return testing::AssertionSuccess();
  return testing::AssertionFailure() << '"' << part << "\" is not in:\n" << text;
}

}  // namespace bolt::cl::detail::frontend
