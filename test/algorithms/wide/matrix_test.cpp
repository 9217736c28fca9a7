// Every engine on each kind of iterator by itself, under every strategy.
#include "algorithms/matrix/engines.h"

namespace support::kinds {
namespace {

BACKEND_SUITE(WideMatrix, every_strategy());

TEST_P(WideMatrix, HostRanges) {
  check_passes<OnHost, InDeque>(ctl);
  check_passes<InDeque, OnHost>(ctl);
  check_passes<Reversed<OnHost>, Permuted<OnHost>>(ctl);
  check_in_place<InDeque>(ctl);
}

TEST_P(WideMatrix, Views) {
  check_passes<Viewed, Viewed>(ctl);
  check_in_place<Viewed>(ctl);
}

TEST_P(WideMatrix, Strides) {
  check_passes<Strided<OnDevice>, Reversed<OnDevice>>(ctl);
  check_in_place<Strided<OnDevice>>(ctl);
}

TEST_P(WideMatrix, Permutations) {
  check_passes<Permuted<OnHost>, Permuted<OnDevice>>(ctl);
  check_in_place<Permuted<OnDevice>>(ctl);
}

TEST_P(WideMatrix, Transforms) { check_passes<Transformed, Transforming>(ctl); }

TEST_P(WideMatrix, Constants) { check_passes<Constant, OnDevice>(ctl); }

}  // namespace
}  // namespace support::kinds
