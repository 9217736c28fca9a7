// From the description of a radix key to its order.
#pragma once

#include <cstdint>

#include "bolt/cl/detail/accessors/radix_key.h"
#include "kernels/thread/radix_order.h"

namespace bolt::cl::detail {

template <class Bits, bool MayFloat = (sizeof(Bits) > 1), class Visit>
void with_radix_order_of(RadixKey key, const Visit& visit) {
  constexpr Bits none = 0;
  constexpr auto all = static_cast<Bits>(~none);
  constexpr Bits sign = all / 2 + 1;
  if constexpr (MayFloat) {
    if (key.kind == RadixKey::Kind::floating_point) {
      return visit(accessors::FloatOrder<Bits>{key.descending ? sign : none});
    }
  }
  const Bits flip_sign = key.kind == RadixKey::Kind::signed_integer ? sign : none;
  visit(
      accessors::IntegerOrder<Bits>{static_cast<Bits>(flip_sign ^ (key.descending ? all : none))});
}

/// Calls `visit` with the `IntegerOrder` or `FloatOrder` for `key`. Only the device sorts
/// halves by their bits.
template <bool HasHalves = true, class Visit>
void with_radix_order(RadixKey key, const Visit& visit) {
  switch (key.bytes) {
    case 1:
      return with_radix_order_of<std::uint8_t>(key, visit);
    case 2:
      return with_radix_order_of<std::uint16_t, HasHalves>(key, visit);
    case 4:
      return with_radix_order_of<std::uint32_t>(key, visit);
    default:
      return with_radix_order_of<std::uint64_t>(key, visit);
  }
}

}  // namespace bolt::cl::detail
