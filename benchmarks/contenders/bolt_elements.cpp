#include "bolt/cl/move.h"
#include "bolt/cl/sequence.h"
#include "bolt/cl/shuffle.h"
#include "bolt/cl/transform.h"
#include "contenders/bolt_calls.h"

// clang-format off
BOLT_FUNCTOR(Square, struct Square {
  unsigned operator()(long a) const { return static_cast<unsigned>(a) * static_cast<unsigned>(a); }
};);
// clang-format on

namespace bench {

void add_element_calls(Contender& c, const SharedControl& ctl) {
  namespace bc = bolt::cl;
  using enum Column;
  const DeviceColumns at(*c.memory);
  const Data data = c.memory->data();
  const auto n = static_cast<std::ptrdiff_t>(data.size());

  c.add("transform_if", [=] {
    bc::transform_if(*ctl, at(words), at(words) + n, at(other), at(out), Square(), IsOdd());
  });
  c.add("iota", [=] { bc::iota(*ctl, at(out), at(out) + n, 0U); });
  c.add("sequence", [=] { bc::sequence(*ctl, at(out), at(out) + n, Word{constant}, 3U); });
  c.add("tabulate", [=] { bc::tabulate(*ctl, at(out), at(out) + n, Square()); });
  c.add("shift_left", [=] { bc::shift_left(*ctl, at(out), at(out) + n, 1); });
  c.add("shift_right", [=] { bc::shift_right(*ctl, at(out), at(out) + n, 1); });
  c.add("shuffle", [=] { bc::shuffle(*ctl, at(out), at(out) + n, 1); });
}

}  // namespace bench
