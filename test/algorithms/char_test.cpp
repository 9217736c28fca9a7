// Built once with `-fsigned-char` and once with `-funsigned-char`.
#include <type_traits>

#include "support/compare.h"

// clang-format off
BOLT_FUNCTOR(CharLess, struct CharLess {
  bool operator()(char a, char b) const { return a < b; }
};);
// clang-format on

namespace support {
namespace {

BACKEND_SUITE(CharKeys, every_strategy());
BACKEND_SUITE(CharItems, every_mode());

const std::string unsorted_chars = "\x80\x01\xFF";
const std::string sorted_chars = std::is_signed_v<char> ? "\x80\xFF\x01" : "\x01\x80\xFF";

TEST_P(CharKeys, SortInTheHostsOrder) {
  std::string keys = unsorted_chars;
  bolt::cl::sort(ctl, keys.begin(), keys.end());
  EXPECT_EQ(keys, sorted_chars);
}

TEST_P(CharItems, CompareInTheHostsOrder) {
  const std::string& items = unsorted_chars;
  EXPECT_EQ(*bolt::cl::max_element(ctl, items.begin(), items.end(), CharLess()), sorted_chars[2]);
}

}  // namespace
}  // namespace support
