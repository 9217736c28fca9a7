// The classes that plainly cannot exist on a device, such as those that hold a `std::vector`.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "cxx/outline.h"

namespace bolt::cl::detail::cxx {

/// Each answer is no unless it is certain.
class HostTypes {
 public:
  explicit HostTypes(const Outline& outline) : outline_(outline), file_(outline.file()) {}

  bool is_named_by(Range type);
  bool is_defined_by(const Record& record);
  /// Whether a call must pass one for this parameter of the function.
  bool is_taken_as(const Shape& parameter, const Shape& function);
  /// The same for any of its parameters, so that the device cannot have the function.
  bool is_taken_by(const Shape& function);
  /// Whether it names a member function of such a class, and none that is static.
  bool needs_object(const Path& function);

  /// The members of such a class that need no object of it.
  std::vector<Range> static_parts(const Record& record);
  /// Its definition with only those. Any use of another member, or of an object, is an error.
  std::string without_objects(const Shape& shape, const Record& record);

 private:
  /// Empty if all of it needs an object.
  Range static_part_of(const Shape& member);
  bool rules_out(const Shape& member);

  const Outline& outline_;
  const Preprocessed& file_;
  std::map<At, bool> verdicts_;
};

}  // namespace bolt::cl::detail::cxx
