#include "bolt/cl/lambda.h"

#include <boost/algorithm/string/erase.hpp>
#include <utility>

#include "frontend/frontend.h"
#include "frontend/lex/lexer.h"
#include "programs/blocks.h"
#include "programs/definitions.h"
#include "programs/scopes.h"

namespace bolt::cl::detail {
namespace {

/// Template arguments show as `f<int>` or as `[T = int]`, outside the parameter lists.
bool stands_in_template(std::string_view function) {
  std::string outside;
  for (int depth = 0; const char c : function) {
    depth += c == '(';
    if (depth == 0) outside += c;
    depth -= c == ')';
  }
  boost::erase_all(outside, "<lambda>");
  return outside.find_first_of("<=") != std::string::npos;
}

/// Whether the lambda that `text` is from its parameters on, or one within it, is generic.
bool is_generic(std::string_view text) {
  frontend::Arena arena;
  bool may_open = true;
  bool in_parameters = false;
  for (const frontend::Token& token : frontend::lex({"", text}, 1, arena)) {
    if (may_open ? token.is("<") && token.location.offset == 0 : in_parameters && token.is("auto"))
      return true;
    in_parameters = may_open ? token.is("(") : in_parameters && !token.is(")");
    may_open = token.is("]");
  }
  return false;
}

}  // namespace

LambdaCode lambda_code(std::string_view captures, std::string_view function, Code body) {
  body.is_plain_lambda = !stands_in_template(function) && !is_generic(body.expanded);
  std::vector<std::string> names = frontend::identifiers_in(captures);
  std::string parameters;
  std::string members;
  for (const std::string& capture : names) {
    const std::string type = "bolt_type_of_" + capture;
    parameters += (parameters.empty() ? "class " : ", class ") + type;
    members.append("const ").append(type).append(" ").append(capture).append("; ");
  }
  // `Lambda` lays out the captures, so only a class in the body can be packed.
  const std::vector<std::string> words = frontend::identifiers_in(body.expanded);
  if (std::ranges::none_of(words, [](const std::string& word) {
        return word == "struct" || word == "class" || word == "union";
      })) {
    body.packing = 0;
  }
  // Equal texts in two places may see different blocks.
  const std::string name = unique_name(
      "bolt_lambda_",
      {members + body.text + std::to_string(body.line) + ' ' + std::to_string(body.standard_calls),
       body.expanded});
  const std::string head = (parameters.empty() ? "" : "template <" + parameters + "> ") +
                           "struct " + name + " { " + members +
                           "decltype(auto) operator()(auto&&... bolt_arguments) const { return [&]";
  const std::string tail = "(static_cast<decltype(bolt_arguments)>(bolt_arguments)...); } };";
  body.text = head + body.text + tail;
  body.expanded = head + body.expanded + tail;
  body.scope = known_namespace(std::move(body.scope));
  return {without_unnamed_namespaces(qualified(body.scope, name)), std::move(body),
          std::move(names)};
}

void add_code_of_captures(const LambdaCode& lambda, std::initializer_list<Capture> captures,
                          CodeList& list) {
  for (auto name = lambda.captures.begin(); const auto& [type, kind] : captures) {
    const std::string subject =
        place_of(lambda.definition) + ": BOLT_LAMBDA captures '" + *name++ + "', ";
    CodeList own;
    type.add_code(own);
    // The user may have written an iterator that the device can have.
    const bool is_host_iterator =
        kind == Capture::Kind::iterator &&
        (type.name().starts_with("bolt::cl::") || !own.types_without_code.empty());
    if (kind == Capture::Kind::pointer || is_host_iterator) {
      list.obstacles.push_back(subject + (is_host_iterator ? "an iterator" : "a pointer") +
                               ", which means nothing on the device: capture a bolt::cl::view of a "
                               "device_vector, or plain values");
    }
    for (const std::string& missing : own.types_without_code) {
      list.captures_without_code.emplace_back(missing, subject);
    }
    type.add_code(list);
  }
}

}  // namespace bolt::cl::detail
