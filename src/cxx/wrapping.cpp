#include "cxx/wrapping.h"

#include <boost/algorithm/string/join.hpp>
#include <vector>

namespace bolt::cl::detail::cxx {
namespace {

using Form = FoundLambda::Form;

std::string ours(std::string_view name) { return "::bolt::cl::detail::" + std::string(name); }

/// The lists that have an item for each import.
struct Lists {
  std::vector<std::string> names;
  std::vector<std::string> parameters;
  std::string slots;
  std::vector<std::string> outer_names;
  std::string values;
  std::string constants;

  void capture(const std::string& name, std::string_view slot, const std::string& from) {
    const std::string type = ours(slot) + "<decltype(" + from + ")>";
    names.push_back(name);
    parameters.push_back("typename " + type + "::Seen " + name);
    slots += ", " + type + '(' + from + ')';
  }

  void constant_of(const std::string& name, const std::string& operand) {
    outer_names.push_back(ours("outer_constant<decltype(") + operand + ")>(" +
                          quoted_literal(name) + ", " + name + ')');
  }

  void add(const Preprocessed& file, const Import& import) {
    const std::string name(import.name);
    const std::string initializer = '(' + file.one_line(import.initializer) + ')';
    switch (import.how) {
      using enum Import::How;
      case by_value:
        return capture(name, "ByValue", name);
      case by_initializer:
        return capture(name, "ByInitializer", initializer);
      case by_reference:
        return capture(name, "ByReference", name);
      case by_const_reference:
        return capture(name, "ByConstReference", name);
      case reference_by_initializer:
        return capture(name, "ByReference", initializer);
      case constant:
        // The body may bind a reference to it, and cannot capture it.
        values += "static constexpr auto bolt_value_of_" + name + " = " + name + "; ";
        constants += "static constexpr auto " + name + " = bolt_value_of_" + name + "; ";
        return constant_of(name, name);
      case static_constant:
        return constant_of(name, '(' + name + ')');
      case type:
        return outer_names.push_back(ours("outer_type<") + name + ">(" + quoted_literal(name) +
                                     ')');
      case not_at_all:
        return outer_names.push_back(ours("OuterName{") + quoted_literal(name) + '}');
    }
  }
};

std::string unmarked_code(const Outline& outline, const FoundLambda& lambda,
                          const std::string& text) {
  const Preprocessed& file = outline.file();
  const At at = lambda.body.begin;
  return "{.text = " + quoted_literal(text) + ", .expanded = " + quoted_literal(text) +
         ", .file = __builtin_FILE(), .line = " + std::to_string(file.line(at)) +
         ", .scope = " + quoted_literal(lambda.scope) + ", .unit = " + ours("this_unit.id()") +
         ", .position = " + position_of(outline, at) +
         ", .packing = " + std::to_string(file.packing(at)) + ", .is_unmarked = true}";
}

/// The body of a function that gives the `LambdaText`.
std::string site(const Preprocessed& file, const FoundLambda& lambda, const Lists& lists,
                 const std::string& code) {
  std::string usings;
  for (const Range each : lambda.usings) usings += file.one_line(each) + ' ';
  return "{ return " + ours("LambdaText{") + quoted_literal(boost::join(lists.names, " ")) +
         ", __PRETTY_FUNCTION__, " + code + ", " + quoted_literal(usings) + ", {" +
         boost::join(lists.outer_names, ", ") + "}, " + quoted_literal(lambda.class_name) + "}; }";
}

}  // namespace

std::string position_of(const Outline& outline, At at) {
  return '{' + std::to_string(outline.macro_before(at)) + ", " + std::to_string(at + 1) + '}';
}

Wrapping wrapping_of(const Outline& outline, const FoundLambda& lambda) {
  const Preprocessed& file = outline.file();
  if (!lambda.obstacle.empty()) {
    return {ours("host_lambda([] { return ::std::string(__builtin_FILE()) + ") +
                quoted_literal(lambda.obstacle) + "; }, ",
            lambda.all, ")"};
  }
  Lists lists;
  for (const Import& import : lambda.imports) lists.add(file, import);
  if (lambda.form == Form::local_class) {
    return {
        "",
        {lambda.all.begin, lambda.all.end - 1},
        "public: using bolt_local_class = " + std::string(lambda.class_name) + "; static " +
            ours("LambdaText bolt_text() ") +
            site(file, lambda, lists, unmarked_code(outline, lambda, file.with_lines(lambda.all))) +
            " }"};
  }
  if (lambda.form == Form::name) {
    const std::string call =
        '(' + file.one_line(lambda.body) + ")(static_cast<decltype(bolt_items)>(bolt_items)...)";
    const std::string text =
        "(auto&&... bolt_items) -> decltype(" + call + ") { return " + call + "; }";
    return {ours("plain_lambda([] ") +
                site(file, lambda, lists, unmarked_code(outline, lambda, text)) +
                ", [] { return []" + text + "; })",
            {lambda.all.end, lambda.all.end},
            ""};
  }
  const bool is_marked = lambda.form == Form::marked;
  const std::string code = is_marked ? file.one_line(lambda.code)
                                     : unmarked_code(outline, lambda, file.with_lines(lambda.body));
  return {ours("plain_lambda([] ") + site(file, lambda, lists, code) + ", [](" +
              boost::join(lists.parameters, ", ") + ") { " + lists.values + "{ " + lists.constants +
              (lists.names.empty() && !is_marked ? "return []" : "return [&]"),
          lambda.body, "; } }" + lists.slots + ')'};
}

}  // namespace bolt::cl::detail::cxx
