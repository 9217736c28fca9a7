#include "launchers/radix_guess.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "execution/terms.h"

namespace bolt::cl::detail {

accessors::RadixGuess guess_for(Index count) {
  using accessors::RadixGuess;
  // A larger sample makes the bins tighter, and takes longer to read.
  constexpr Index usual_size = 1 << 22;
  const std::size_t size =
      std::bit_floor(static_cast<std::size_t>(std::clamp(usual_size, count / 64, count / 4)));
  constexpr double bins = 256;
  const auto sampled = static_cast<double>(size);
  const double shares = sampled + RadixGuess::deviations * std::sqrt(bins * sampled) +
                        (RadixGuess::padding + 1) * bins;
  return {static_cast<cl_uint>(size),
          static_cast<cl_uint>(shares / sampled * static_cast<double>(count))};
}

Term spare_for_numbers(Call& call, Index count, const DeviceType& type) {
  const Target& target = call.target();
  const bool may_guess = count >= target.shortest_guessed_sort && count < Index{1} << 31 &&
                         type.size >= sizeof(cl_uint) && call.may_wait() &&
                         target.strategy != Strategy::cpu &&
                         guess_for(count).room * type.size <= target.memory.max_allocation_bytes;
  const Index room = may_guess ? guess_for(count).room : count;
  Term spare = scratch_term(call, type, room);
  spare.range.use.count = room;
  return spare;
}

}  // namespace bolt::cl::detail
