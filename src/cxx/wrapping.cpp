#include "cxx/wrapping.h"

#include <algorithm>
#include <boost/algorithm/string/join.hpp>
#include <utility>
#include <vector>

namespace bolt::cl::detail::cxx {
namespace {

using Form = FoundLambda::Form;

std::string ours(std::string_view name) { return "::bolt::cl::detail::" + std::string(name); }

struct Slot {
  At captured_at;
  std::string name;
  std::string value;
};

/// The lists that have an item for each import.
struct Lists {
  std::vector<std::string> names;
  std::vector<std::string> parameters;
  std::vector<Slot> slots;
  std::vector<std::string> outer_names;
  std::string values;
  std::string constants;
  /// For the device alone.
  std::string usings;

  void capture(const Import& import, std::string_view slot) {
    const std::string& name = import.name;
    const std::string from = import.initializer.empty() ? name : '(' + import.initializer + ')';
    std::string type = ours(slot) + "<decltype(" + from + ")>";
    std::string value = from;
    if (import.is_used_whole && import.how >= Import::How::by_reference)
      type = ours("UsedWhole<") + type + '>';
    if (import.may_lack_address) {
      const std::string declared =
          "decltype(" + (import.initializer.empty() ? name : import.initializer) + ')';
      type = ours("UnlessConstant<") + declared + ", " + type + '>';
      value = "static_cast<" + ours("ValueIfConstant<") + declared + ", decltype((" + from +
              "))>>(" + from + ')';
    }
    names.push_back(name);
    parameters.push_back("typename " + type + "::Seen " + name);
    slots.push_back({import.captured_at, "bolt_slot_" + name, type + '(' + value + ')'});
  }

  void constant_of(const std::string& name, const std::string& operand) {
    outer_names.push_back(ours("outer_constant<decltype(") + operand + ")>(" +
                          quoted_literal(name) + ", " + name + ')');
  }

  void class_of(const std::string& name, std::string_view type) {
    outer_names.push_back(ours("outer_class<").append(type) + ">(" + quoted_literal(name) + ')');
  }

  /// Unlike C++, the dialect lets a block import a member of a class.
  void member(const Preprocessed& file, const Import& import, std::string_view keyword) {
    const std::string owner = "bolt_class_of_" + import.name;
    class_of(owner, file[import.owner].text);
    usings += std::string(keyword) + owner + "::template " + import.name + "; ";
  }

  void add(const Preprocessed& file, const Import& import) {
    const std::string& name = import.name;
    switch (import.how) {
      using enum Import::How;
      case by_value:
        return capture(import, "ByValue");
      case by_initializer:
        return capture(import, "ByInitializer");
      case by_reference:
      case reference_by_initializer:
        return capture(import, "ByReference");
      case by_const_reference:
        return capture(import, "ByConstReference");
      case qualifier:
        return class_of(name, name);
      case member_template:
        return member(file, import, "using typename ");
      case static_member:
        return member(file, import, "using ");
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

/// Statements that set `bolt_inherited` to a name that the lambda has from an unknown base. In a
/// class with one more base that declares it, such a name is ambiguous.
std::string search_of_bases(const FoundLambda& lambda) {
  std::string text = "const char* bolt_inherited = \"\"; ";
  for (const auto& [base, names] : lambda.maybe_inherited) {
    std::string members;
    std::string tests;
    for (const std::string_view name : names) {
      members.append("int ").append(name).append("; ");
      tests.append("if (!requires { &bolt_class::").append(name).append("; }) ");
      tests.append("bolt_inherited = ").append(quoted_literal(name)).append("; ");
    }
    text.append("{ struct bolt_names { ").append(members).append("}; ");
    text.append("struct bolt_both : ").append(base).append(", bolt_names {}; ");
    text.append("[&]<class bolt_class>(bolt_class*) { ").append(tests);
    text.append("}(static_cast<bolt_both*>(nullptr)); } ");
  }
  return text;
}

/// The body of a function that gives the `LambdaText`.
std::string site(const Preprocessed& file, const FoundLambda& lambda, const Lists& lists,
                 const std::string& code) {
  std::string usings = lists.usings;
  for (const Range each : lambda.usings) usings += file.one_line(each) + ' ';
  return "{ " + search_of_bases(lambda) + "return " + ours("LambdaText{") +
         quoted_literal(boost::join(lists.names, " ")) + ", __PRETTY_FUNCTION__, " + code + ", " +
         quoted_literal(usings) + ", {" + boost::join(lists.outer_names, ", ") + "}, " +
         quoted_literal(lambda.class_name) + ", bolt_inherited, " +
         (lambda.is_in_template ? "true" : "false") + "}; }";
}

/// What comes before the first two arguments of `plain_lambda`, and what comes after them.
std::pair<std::string, std::string> call_with(std::vector<Slot> slots, bool has_initializers) {
  std::string values;
  if (!has_initializers || slots.size() < 2) {
    for (const Slot& slot : slots) values += ", " + slot.value;
    return {ours("plain_lambda("), values + ')'};
  }
  // An initialiser may change what another capture reads. Only braces evaluate from left to right.
  std::string arguments;
  for (const Slot& slot : slots) arguments += ", ::std::move(" + slot.name + ')';
  std::ranges::stable_sort(slots, {}, &Slot::captured_at);
  std::string parameters;
  for (const Slot& slot : slots) {
    parameters += ", auto&& " + slot.name;
    values += ", " + slot.value;
  }
  return {"::std::apply([](auto bolt_site, auto bolt_bind" + parameters + ") { return " +
              ours("plain_lambda(bolt_site, bolt_bind") + arguments + "); }, ::std::tuple{",
          values + "})"};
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
    const std::string parameters = "(auto&&... bolt_items) ";
    const std::string rest = "-> decltype(" + call + ") { return " + call + "; }";
    return {ours("plain_lambda([] ") +
                site(file, lambda, lists, unmarked_code(outline, lambda, parameters + rest)) +
                ", [] { return []" + parameters + rest + "; })",
            {lambda.all.end, lambda.all.end},
            ""};
  }
  const bool is_marked = lambda.form == Form::marked;
  const std::string code =
      is_marked ? file.one_line(lambda.code)
                : unmarked_code(outline, lambda, file.with_lines(lambda.body, lambda.respellings));
  const bool has_initializers = std::ranges::any_of(lambda.imports, [](const Import& import) {
    return import.how == Import::How::by_initializer ||
           import.how == Import::How::reference_by_initializer;
  });
  const auto [start, end] = call_with(lists.slots, has_initializers);
  return {start + "[] " + site(file, lambda, lists, code) + ", [](" +
              boost::join(lists.parameters, ", ") + ") { " + lists.values + "{ " + lists.constants +
              (lists.names.empty() && !is_marked ? "return []" : "return [&]"),
          lambda.body, "; } }" + end};
}

}  // namespace bolt::cl::detail::cxx
