// Operations on floats that are done by their bits, where a driver's own would not be exact.
#pragma once

#include <set>
#include <string>

#include "frontend/print/code.h"

namespace bolt::cl::detail::frontend {

class ExactFloats {
 public:
  /// These two are for a device that takes denormal floats for zero. A radix sort orders floats by
  /// their bits, so `unique` and the searches must tell the same ones apart.
  Code compare(const Code& a, std::string_view relation, const Code& b);
  Code widen(const Code& x);
  /// Mesa 26.2 would cancel a `vload_half` against the `vstore_half` before it, rounding and all.
  Code widen_half(const Code& bits);
  /// llvmpipe gives +0 for `0 / b` and garbage for `a / 0`, where it knows the zero at compile
  /// time.
  Code divide(const std::string& type, const Code& a, const Code& b);

  /// Of the functions that those have called.
  c::Block definitions() const;

 private:
  bool compares_ = false;
  bool widens_ = false;
  bool widens_halves_ = false;
  std::set<std::string> divided_types_;
};

}  // namespace bolt::cl::detail::frontend
