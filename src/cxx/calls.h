// Which calls may give their arguments to Bolt. A wrong yes does no harm to a lambda, which does on
// the host what the written one did. It does to a function's name, which stops being a pointer.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "cxx/local_names.h"

namespace bolt::cl::detail::cxx {

class Calls {
 public:
  enum class Callee : std::uint8_t {
    other,
    /// A function that may be the user's, or an algorithm to which a function may be an item.
    may_take_functors,
    takes_functors
  };

  explicit Calls(const Outline& outline) : outline_(outline), file_(outline.file()) {}

  /// What the bracket at `open` holds the arguments of.
  Callee callee_before(At open, LocalNames& names) const;

  /// Whether `range` is worth a walk.
  bool may_be_in(Range range) const;

  /// Whether it is the name of a function of the user's, or of a constant that holds a lambda.
  bool names_function(const Path& path) const;

  /// Notes a function that gives a parameter to Bolt, unless the name is empty.
  void add_forwarder(std::string_view name);
  std::size_t forwarders() const { return forwarders_.size(); }

 private:
  bool is_bolts(std::string_view name) const;
  /// Whether the user declares something that this name, outside Bolt's namespace, may mean.
  bool may_be_users(At name, LocalNames& names) const;
  /// Any `std::views::transform` may end up in a call of Bolt's.
  bool makes_view(At name, At open) const;

  const Outline& outline_;
  const Preprocessed& file_;
  frontend::WordSet forwarders_;
};

}  // namespace bolt::cl::detail::cxx
