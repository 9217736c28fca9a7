#include "bolt/cl/adjacent_difference.h"
#include "bolt/cl/for_each.h"
#include "bolt/cl/move.h"
#include "bolt/cl/replace.h"
#include "bolt/cl/reverse.h"
#include "bolt/cl/rotate.h"
#include "bolt/cl/sequence.h"
#include "bolt/cl/shuffle.h"
#include "bolt/cl/transform.h"
#include "contenders/bolt_calls.h"

// clang-format off
BOLT_FUNCTOR(Increment, struct Increment {
  void operator()(unsigned& a) const { ++a; }
};);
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

  c.add("for_each", [=] { bc::for_each(*ctl, at(out), at(out) + n, Increment()); });
  c.add("transform_if", [=] {
    bc::transform_if(*ctl, at(words), at(words) + n, at(other), at(out), Square(), IsOdd());
  });
  c.add("replace",
        [=] { bc::replace(*ctl, at(out), at(out) + n, Data::words(0), Word{constant}); });
  c.add("replace_if", [=] { bc::replace_if(*ctl, at(out), at(out) + n, IsOdd(), Word{constant}); });
  c.add("replace_copy", [=] {
    bc::replace_copy(*ctl, at(words), at(words) + n, at(out), Data::words(0), Word{constant});
  });
  c.add("replace_copy_if", [=] {
    bc::replace_copy_if(*ctl, at(words), at(words) + n, at(out), IsOdd(), Word{constant});
  });
  c.add("iota", [=] { bc::iota(*ctl, at(out), at(out) + n, 0U); });
  c.add("sequence", [=] { bc::sequence(*ctl, at(out), at(out) + n, Word{constant}, 3U); });
  c.add("tabulate", [=] { bc::tabulate(*ctl, at(out), at(out) + n, Square()); });
  c.add("move", [=] { bc::move(*ctl, at(words), at(words) + n, at(out)); });
  c.add("swap_ranges", [=] { bc::swap_ranges(*ctl, at(out), at(out) + n, at(second_out)); });
  c.add("reverse", [=] { bc::reverse(*ctl, at(out), at(out) + n); });
  c.add("reverse_copy", [=] { bc::reverse_copy(*ctl, at(words), at(words) + n, at(out)); });
  c.add("rotate", [=] { bc::rotate(*ctl, at(out), at(out) + n / 3, at(out) + n); });
  c.add("rotate_copy",
        [=] { bc::rotate_copy(*ctl, at(words), at(words) + n / 3, at(words) + n, at(out)); });
  c.add("shift_left", [=] { bc::shift_left(*ctl, at(out), at(out) + n, 1); });
  c.add("shift_right", [=] { bc::shift_right(*ctl, at(out), at(out) + n, 1); });
  c.add("adjacent_difference",
        [=] { bc::adjacent_difference(*ctl, at(words), at(words) + n, at(out)); });
  c.add("shuffle", [=] { bc::shuffle(*ctl, at(out), at(out) + n, 1); });
}

}  // namespace bench
