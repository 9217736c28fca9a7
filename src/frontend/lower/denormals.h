// Comparing and widening floats exactly, on a device that takes denormal ones for zero. A radix
// sort orders floats by their bits, so `unique` and the searches must tell the same ones apart.
#pragma once

#include "frontend/print/code.h"

namespace bolt::cl::detail::frontend {

class ExactFloats {
 public:
  Code compare(const Code& a, std::string_view relation, const Code& b);
  Code widen(const Code& x);

  /// Of the functions that those two have called.
  c::Block definitions() const;

 private:
  bool compares_ = false;
  bool widens_ = false;
};

}  // namespace bolt::cl::detail::frontend
