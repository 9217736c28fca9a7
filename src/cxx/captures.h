// Works out what a lambda imports, from its list of captures and the outer names in its body.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "cxx/lambdas.h"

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
  OpenLambda(const Preprocessed& file, FoundLambda& found, Range captures, std::size_t level);

  std::size_t level() const { return level_; }
  const std::vector<WrittenCapture>& written() const { return written_; }
  const std::vector<OuterUse>& uses() const { return uses_; }

  /// Whether its body has a copy of the variable that it cannot change.
  bool has_const_copy(std::string_view name) const;

  void note(const OuterUse& use);
  /// For a name whose object lies outside the lambda, and has another address on the device.
  void note_any_address(At at);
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
  void check_use_of_variable(const OuterUse& use);
  void check_addresses();

  const Preprocessed& file_;
  FoundLambda& found_;
  std::size_t level_;
  Default default_ = Default::none;
  std::vector<WrittenCapture> written_;
  std::vector<OuterUse> uses_;
  std::optional<At> compared_address_;
};

}  // namespace bolt::cl::detail::cxx
