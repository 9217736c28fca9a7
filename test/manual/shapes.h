// The header that the page on functors names.
#pragma once

struct area {
  float operator()(float side) const { return side * side; }
};
