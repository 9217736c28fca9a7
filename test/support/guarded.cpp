#include "support/guarded.h"

#include <algorithm>
#include <cstring>
#include <iomanip>
#include <sstream>
#include <string>

namespace support {
namespace {

std::string leading_bytes(const unsigned char* item, std::size_t size) {
  std::ostringstream text;
  for (std::size_t i = 0; i < std::min<std::size_t>(size, 32); ++i) {
    text << ' ' << std::hex << std::setw(2) << std::setfill('0') << unsigned{item[i]};
  }
  return text.str();
}

}  // namespace

testing::AssertionResult same_bytes(const void* expected, const void* actual, std::size_t count,
                                    ItemComparison item) {
  if (count == 0 || std::memcmp(expected, actual, count * item.size) == 0) {
    return testing::AssertionSuccess();
  }
  for (std::size_t i = 0; i < count; ++i) {
    const auto* wanted = static_cast<const unsigned char*>(expected) + i * item.size;
    const auto* found = static_cast<const unsigned char*>(actual) + i * item.size;
    if (std::memcmp(wanted, found, item.size) == 0) continue;
    if (item.equal != nullptr && item.equal(wanted, found)) continue;
    return testing::AssertionFailure()
           << "item " << i << " of " << count << " has the bytes" << leading_bytes(found, item.size)
           << " instead of" << leading_bytes(wanted, item.size);
  }
  return testing::AssertionSuccess();
}

}  // namespace support
