#include "algorithms/radix_plan.h"

#include <algorithm>
#include <functional>
#include <numeric>

namespace bolt::cl::detail {
namespace {

/// Settling short runs costs about one pass.
constexpr std::ptrdiff_t fewest_passes_worth_saving = 2;
/// How many others a key may expect in its run.
constexpr double most_companions = 0.5;
constexpr double most_dispersion = 4;

double total(const DigitCounts& counts) {
  return static_cast<double>(std::reduce(counts.begin(), counts.end()));
}

/// The chance that two keys have the same digit.
double collision_chance(const DigitCounts& counts) {
  const double all = total(counts);
  return std::transform_reduce(counts.begin(), counts.end(), 0.0, std::plus<>(),
                               [&](std::uint64_t count) {
                                 const double share = static_cast<double>(count) / all;
                                 return share * share;
                               });
}

/// Pearson's statistic over its mean. It is near 1 if each key draws its digit evenly and by
/// itself, and near n if keys share a draw in crowds of n, which the product of the chances cannot
/// tell.
double dispersion(const DigitCounts& counts) {
  return total(counts) * (views::byte_values * collision_chance(counts) - 1) /
         (views::byte_values - 1);
}

}  // namespace

RadixPlan full_radix_plan(std::span<const DigitCounts> counts) {
  RadixPlan plan;
  for (unsigned byte = 0; byte < counts.size(); ++byte) {
    if (std::ranges::count(counts[byte], 0U) < views::byte_values - 1) plan.bytes.push_back(byte);
  }
  return plan;
}

RadixPlan hopeful_radix_plan(std::span<const DigitCounts> counts) {
  RadixPlan plan = full_radix_plan(counts);
  double companions = total(counts.front());
  for (auto left_out = std::ssize(plan.bytes) - 1; left_out >= fewest_passes_worth_saving;
       --left_out) {
    const auto lowest = plan.bytes.begin() + left_out;
    companions *= collision_chance(counts[*lowest]);
    if (companions <= most_companions && dispersion(counts[*lowest]) <= most_dispersion) {
      return {{lowest, plan.bytes.end()}, true};
    }
  }
  return plan;
}

}  // namespace bolt::cl::detail
