// libFuzzer's entry for the scanner. scripts/fuzz runs it.
#include <cstddef>
#include <cstdint>

#include "cxx/scanning.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  scanner_test::scan_or_refuse({reinterpret_cast<const char*>(data), size});
  return 0;
}
