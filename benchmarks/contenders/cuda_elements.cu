#include <thrust/adjacent_difference.h>
#include <thrust/execution_policy.h>
#include <thrust/for_each.h>
#include <thrust/random.h>
#include <thrust/replace.h>
#include <thrust/reverse.h>
#include <thrust/sequence.h>
#include <thrust/shuffle.h>
#include <thrust/swap.h>
#include <thrust/tabulate.h>
#include <thrust/transform.h>

#include "contenders/cuda_calls.h"

namespace bench {
namespace {

struct Increment {
  __host__ __device__ void operator()(Word& a) const { ++a; }
};

}  // namespace

void add_thrust_element_calls(Contender& c) {
  namespace t = thrust;
  const Pointers at(*c.memory);
  const std::size_t n = c.memory->data().size();
  const auto on = cached_device();

  c.add("for_each", [=] { t::for_each(on, at(C::out), at(C::out) + n, Increment()); });
  c.add("transform_if", [=] {
    t::transform_if(on, at(C::words), at(C::words) + n, at(C::other), at(C::out), Square(),
                    IsOdd());
  });
  c.add("replace",
        [=] { t::replace(on, at(C::out), at(C::out) + n, Data::words(0), Word{constant}); });
  c.add("replace_if",
        [=] { t::replace_if(on, at(C::out), at(C::out) + n, IsOdd(), Word{constant}); });
  c.add("replace_copy", [=] {
    t::replace_copy(on, at(C::words), at(C::words) + n, at(C::out), Data::words(0), Word{constant});
  });
  c.add("replace_copy_if", [=] {
    t::replace_copy_if(on, at(C::words), at(C::words) + n, at(C::out), IsOdd(), Word{constant});
  });
  c.add("iota", [=] { t::sequence(on, at(C::out), at(C::out) + n); });
  c.add("sequence", [=] { t::sequence(on, at(C::out), at(C::out) + n, Word{constant}, 3U); });
  c.add("tabulate", [=] { t::tabulate(on, at(C::out), at(C::out) + n, Square()); });
  c.add("swap_ranges", [=] { t::swap_ranges(on, at(C::out), at(C::out) + n, at(C::second_out)); });
  c.add("reverse", [=] { t::reverse(on, at(C::out), at(C::out) + n); });
  c.add("reverse_copy", [=] { t::reverse_copy(on, at(C::words), at(C::words) + n, at(C::out)); });
  c.add("adjacent_difference",
        [=] { t::adjacent_difference(on, at(C::words), at(C::words) + n, at(C::out)); });
  c.add("shuffle", [=] { t::shuffle(on, at(C::out), at(C::out) + n, t::default_random_engine()); });
}

}  // namespace bench
