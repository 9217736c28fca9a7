// libFuzzer's entry: any text must translate or be refused. scripts/fuzz runs it.
#include <cstddef>
#include <cstdint>
#include <string>

#include "frontend/frontend.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  namespace frontend = bolt::cl::detail::frontend;
  std::string text(reinterpret_cast<const char*>(data), size);
  // It would read whichever files the text happens to name.
  if (text.find("include") != std::string::npos) return -1;

  frontend::Unit unit;
  unit.target.logs = size % 2 == 1;
  unit.sources.push_back({.file = "fuzz.h", .text = std::move(text)});
  try {
    frontend::translate(unit);
  } catch (const frontend::Error&) {  // NOLINT(bugprone-empty-catch): a refusal is a right answer
  }
  return 0;
}
