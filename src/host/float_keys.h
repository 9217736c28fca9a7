// Floating-point keys, recoded in place so that they sort as unsigned integers. Ranking them anew
// in each pass would double the time of a sort.
#pragma once

#include <algorithm>
#include <vector>

#include "bolt/cl/detail/host/chunks.h"
#include "bolt/cl/iterator/counting_iterator.h"
#include "host/keys.h"
#include "kernels/thread/radix_order.h"

namespace bolt::cl::detail::on_host {

/// Zeros tie and so do NaNs, which no code that can be undone expresses. So those are set aside in
/// their order, and later written over the stretches where their codes end up.
template <class Bits>
class FloatKeys {
 public:
  FloatKeys(accessors::FloatOrder<Bits> order, Keys<Bits> keys, Chunks chunks)
      : flip_(order.flip), keys_(keys), chunks_(chunks), ties_(chunks.size()) {
    parallel_for(chunks.size(), [&](std::size_t chunk) { set_ties_aside(chunk); });
    recode([flip = flip_](Bits key) {
      const Bits nan_sign = (infinity - (key & ~sign)) & sign;
      const Bits number = (key ^ flip) & ~nan_sign;
      return number ^ (spread_sign(number) | sign);
    });
  }

  /// Once the codes are sorted.
  void restore() const {
    const auto first_from = [&](Bits code) {
      const counting_iterator<Index> positions(0);
      return *std::partition_point(positions, positions + chunks_.count,
                                   [&](Index i) { return keys_.load(i) < code; });
    };
    Index zero = first_from(sign - 1);
    Index nan = first_from((sign | infinity) + 1);
    recode([flip = flip_](Bits code) { return code ^ (spread_sign(~code) | sign) ^ flip; });
    for (const std::vector<Bits>& ties : ties_) {
      for (const Bits key : ties) keys_.store((key & ~sign) == 0 ? zero++ : nan++, key);
    }
  }

 private:
  static constexpr Bits sign = accessors::FloatOrder<Bits>::sign;
  static constexpr Bits infinity = accessors::FloatOrder<Bits>::infinity;

  static Bits spread_sign(Bits bits) { return Bits{0} - bits / sign; }

  void set_ties_aside(std::size_t chunk) {
    const Keys<Bits> keys = keys_;
    const Index last = chunks_.last(chunk);
    for (Index i = chunks_.first(chunk); i < last; ++i) {
      // A zero wraps round.
      if ((keys.load(i) & ~sign) - 1 >= infinity) ties_[chunk].push_back(keys.load(i));
    }
  }

  template <class Code>
  void recode(Code code) const {
    parallel_for(chunks_.size(), [&](std::size_t chunk) {
      const Keys<Bits> keys = keys_;
      const Code own_code = code;
      const Index last = chunks_.last(chunk);
      for (Index i = chunks_.first(chunk); i < last; ++i) keys.store(i, own_code(keys.load(i)));
    });
  }

  Bits flip_;
  Keys<Bits> keys_;
  Chunks chunks_;
  std::vector<std::vector<Bits>> ties_;
};

}  // namespace bolt::cl::detail::on_host
