// Works out what a lambda imports, from its list of captures and the outer names in its body.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "cxx/lambdas.h"
#include "cxx/vector_uses.h"

namespace bolt::cl::detail::cxx {

struct WrittenCapture {
  /// Its token. It may be `this`.
  At name;
  bool by_reference = false;
  Range initializer{};
};

struct OuterUse {
  At at;
  LocalName meaning;
  /// As a member in a const function, or as the copy that an enclosing lambda has.
  bool is_seen_const = false;
};

/// A lambda whose body is being read.
class OpenLambda {
 public:
  /// `level` is that of its first scope.
  OpenLambda(const Outline& outline, FoundLambda& found, Range captures, std::size_t level);

  const FoundLambda& found() const { return found_; }
  std::size_t level() const { return level_; }
  const std::vector<WrittenCapture>& written() const { return written_; }
  const std::vector<OuterUse>& uses() const { return uses_; }

  /// Whether its body has a copy of the variable that it cannot change.
  bool has_const_copy(std::string_view name) const;

  /// Whether it may change copies that it makes without naming them.
  bool changes_implicit_copies() const { return is_mutable && default_ == Default::copy; }

  void note(const OuterUse& use);
  /// For a name that these bases may have a member by.
  void note_bases(At at, const std::vector<Range>& bases);
  /// For the `this` of the class around the lambda.
  void note_this(At at, const LocalNames& names);
  /// The first reason is the one that is told.
  void keep_on_host(At at, std::string_view construct);

  /// Sets the imports.
  void finish();

  bool is_mutable = false;

 private:
  enum class Default : std::uint8_t { none, copy, reference };

  const WrittenCapture* written(std::string_view name) const;
  Import::How how_to_import(const OuterUse& use);
  Import::How how_to_capture(const OuterUse& use);
  Import::How how_to_capture_object() const;
  void check_use_of_variable(Range use);
  void import_member(Range access, std::string_view object, Import::How how,
                     const VectorUses& vectors);
  bool import_in_parts(std::string_view object, const VectorUses& vectors);
  void import_whole_object();
  void import_written_captures();

  const Outline& outline_;
  const Preprocessed& file_;
  FoundLambda& found_;
  std::size_t level_;
  Default default_ = Default::none;
  std::vector<WrittenCapture> written_;
  std::vector<OuterUse> uses_;
  /// The types that do more than qualify other names.
  frontend::WordSet whole_types_;
  /// Each name of a data member or a method that stands alone, and each `this`.
  std::vector<At> uses_of_object_;
  /// Each `this->name` or `(*this).name` that is a data member.
  std::vector<Range> accesses_;
  /// Where the body names each object that the device cannot have as a whole.
  frontend::WordMap<std::vector<At>> uses_of_hosts_objects_;
  bool needs_whole_object_ = false;
};

}  // namespace bolt::cl::detail::cxx
