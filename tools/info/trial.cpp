#include "info/trial.h"

#include <algorithm>
#include <bit>
#include <iomanip>
#include <numeric>
#include <sstream>

namespace bolt::cl::info {
namespace {

std::string in_hex(std::span<const std::byte> item) {
  std::ostringstream text;
  text << std::hex << std::setfill('0');
  for (const std::byte each : item) text << ' ' << std::setw(2) << std::to_integer<int>(each);
  return text.str();
}

}  // namespace

void require_same_bytes(std::span<const std::byte> found, std::span<const std::byte> expected,
                        std::size_t item_bytes, Index first_position) {
  const auto differs = std::ranges::mismatch(found, expected).in1;
  if (differs == found.end()) return;
  const auto item = static_cast<std::size_t>(differs - found.begin()) / item_bytes;
  throw Disagreement("item " + std::to_string(first_position + static_cast<Index>(item)) +
                     " has the bytes" + in_hex(found.subspan(item * item_bytes, item_bytes)) +
                     " and should have" + in_hex(expected.subspan(item * item_bytes, item_bytes)));
}

void require_same(std::string_view what, std::int64_t found, std::int64_t expected) {
  if (found == expected) return;
  throw Disagreement(std::string(what) + " is " + std::to_string(found) + " and should be " +
                     std::to_string(expected));
}

std::vector<int> Trial::numbers(int bound) {
  std::vector<int> values = zeros();
  for (int& value : values) value = static_cast<int>(random_() % static_cast<unsigned>(bound));
  return values;
}

std::vector<int> Trial::rising_numbers(int bound) {
  std::vector<int> values = numbers(bound);
  std::inclusive_scan(values.begin(), values.end(), values.begin());
  return values;
}

std::vector<int> Trial::offsets() {
  std::vector<int> bounds{0};
  while (bounds.back() < count) {
    const std::uint64_t longest = random_() % 256 == 0 ? 20'000 : 40;
    bounds.push_back(static_cast<int>(
        std::min<Index>(count, bounds.back() + static_cast<Index>(random_() % longest))));
  }
  return bounds;
}

std::vector<int> Trial::runs() {
  const std::vector<int> bounds = offsets();
  std::vector<int> values = zeros();
  for (std::size_t i = 1; i < bounds.size(); ++i)
    std::fill(values.begin() + bounds[i - 1], values.begin() + bounds[i], static_cast<int>(i));
  return values;
}

std::vector<float> Trial::floats() {
  std::vector<float> values(static_cast<std::size_t>(count));
  for (float& value : values) {
    const std::uint64_t bits = random_();
    const bool is_tiny = bits >> 62 == 0;
    const auto magnitude = static_cast<std::uint32_t>((bits >> 1) % (is_tiny ? 50 : 0x7F00'0000));
    value = std::bit_cast<float>(static_cast<std::uint32_t>(bits << 31) | magnitude);
  }
  return values;
}

std::vector<int> Trial::positions() const {
  std::vector<int> values = zeros();
  std::iota(values.begin(), values.end(), 0);
  return values;
}

bool Trial::run(const Call& call, const Call& restore) const {
  if (runner_) {
    runner_(call, restore);
    return false;
  }
  call();
  return true;
}

}  // namespace bolt::cl::info
