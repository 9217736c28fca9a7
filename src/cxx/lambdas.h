// The lambdas that a file gives to Bolt, and what each takes from around it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "cxx/local_names.h"

namespace bolt::cl::detail::cxx {

/// How a name from outside a lambda gets into it.
struct Import {
  enum class How : std::uint8_t {
    by_value,
    by_initializer,
    by_reference,
    by_const_reference,
    reference_by_initializer,
    constant,
    static_constant,
    type,
    /// A type that only qualifies other names, so that the device needs no object of it.
    qualifier,
    /// As in `LocalName::Kind`.
    member_template,
    static_member,
    /// Only for BOLT_LAMBDA, which fails to translate if it does use the name.
    not_at_all
  };

  std::string name;
  How how;
  /// What it captures, unless that is the name itself.
  std::string initializer{};
  /// It is a constant by a guess, and else is captured by value.
  bool is_guess = false;
  /// It may be a static constant without a definition, to which no reference can be bound.
  bool may_lack_address = false;
  /// The body does something with it in which a view would differ from a `device_vector`.
  bool is_used_whole = false;
  /// As in `LocalName`.
  Range plain_type{};
  At owner = 0;
  /// Its place in the list of captures, or a later one if it has none there.
  At captured_at = 0;
};

struct FoundLambda {
  enum class Form : std::uint8_t {
    plain,
    /// BOLT_LAMBDA
    marked,
    /// No lambda, but the name of a function or of a constant lambda.
    name,
    /// No lambda, but a class that a function defines, which takes names from around it likewise.
    local_class
  };

  Form form = Form::plain;
  Range all{};
  /// From the parameters to the closing brace, or else all of it.
  Range body{};
  /// The initialiser of the `Code` that BOLT_LAMBDA made.
  Range code{};
  /// Its namespace, as `Code::scope`.
  std::string scope{};
  bool is_in_template = false;
  std::vector<Import> imports{};
  /// How many of those BOLT_LAMBDA lists. They come first.
  std::size_t listed = 0;
  std::string_view class_name{};
  /// Without their parentheses.
  Range parameters{};
  std::vector<Range> usings{};
  /// The names that it may mean a member by, under the text of each base that only the compiler
  /// can look into.
  std::map<std::string, std::set<std::string_view>> maybe_inherited{};
  /// In its body, for what it gets through `this`.
  Respellings respellings{};
  /// Why it stays on the host, after what follows the name of its file: `:12: the lambda ...`.
  std::string obstacle{};
};

/// Those that are arguments of Bolt's calls or of templates that hand them on, those that these
/// capture, each BOLT_LAMBDA, and the local classes near them. In order.
std::vector<FoundLambda> lambdas_in(const Outline& outline);

}  // namespace bolt::cl::detail::cxx
