// A lambda has a view in the place of a `device_vector` that it captures by reference. This tells
// where its body cannot show the difference, as a copy, an overload or `sizeof` would.
#pragma once

#include <string_view>
#include <vector>

#include "cxx/lambda_shapes.h"
#include "cxx/outline.h"

namespace bolt::cl::detail::cxx {

/// Only the compiler knows which captures are vectors, so each is judged as if it were one.
class VectorUses {
 public:
  VectorUses(const Outline& outline, Range body);

  /// `use` is the expression that names the vector.
  bool suits_view(Range use) const;
  /// The same for each place where the body has this name.
  bool all_suit_view(std::string_view name) const;

 private:
  /// Whether it is an argument that becomes a view, or of which only the items matter.
  bool is_passed_as_view(Range use) const;

  const Outline& outline_;
  const Preprocessed& file_;
  Range body_;
  std::vector<LambdaShape> inner_lambdas_;
};

}  // namespace bolt::cl::detail::cxx
