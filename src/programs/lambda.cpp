#include "bolt/cl/lambda.h"

#include <boost/algorithm/string/erase.hpp>
#include <boost/algorithm/string/join.hpp>
#include <boost/algorithm/string/replace.hpp>
#include <cmath>
#include <filesystem>
#include <sstream>
#include <utility>

#include "bolt/cl/detail/call/plain_lambda.h"
#include "frontend/frontend.h"
#include "programs/blocks.h"
#include "programs/definitions.h"
#include "programs/host_text.h"
#include "programs/missing_code.h"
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

/// The text of a device struct, as it grows.
struct Parts {
  std::string parameters;
  std::string members;
  /// Statements that give the names to what the members hold.
  std::string bindings;
  /// The same, with nothing that the body could write through.
  std::string const_bindings;

  std::string new_type(const std::string& name) {
    const std::string type = std::string(frontend::stand_in_prefix) + name;
    parameters += (parameters.empty() ? "class " : ", class ") + type;
    return type;
  }

  void add(const std::string& name, Capture::Kind kind) {
    using enum Capture::Kind;
    const std::string type = new_type(name);
    if (kind != reference && kind != const_reference && kind != position) {
      members += "const " + type + ' ' + name + "; ";
      return;
    }
    const std::string held = "bolt_held_" + name;
    members += (kind == position ? "struct { " : "struct [[bolt::snapshot]] { ") + type +
               " value; long long rest; } " + held + "; ";
    const std::string read_only =
        kind == position
            ? "auto* const " + name + " = " + held + ".value.data() + " + held + ".rest; "
            : "const auto& " + name + " = " + held + ".value; ";
    const_bindings += read_only;
    bindings += kind == reference
                    ? "auto& " + name + " = const_cast<" + type + "&>(" + held + ".value); "
                    : read_only;
  }

  void add(const OuterName& outer) {
    const std::string name(outer.name);
    if (outer.type_name == nullptr) {
      members += "using " + name + " = " + std::string(hosts_own_name) + "; ";
    } else if (const std::string type = new_type(name); outer.value.empty()) {
      members += "using " + name + " = " + type + "; ";
    } else {
      members += "static constexpr auto " + name + " = " + type + '(' + outer.value + "); ";
    }
  }
};

std::string line_of(const Code& code) { return "\n#line " + std::to_string(code.line) + '\n'; }

struct Around {
  std::string before;
  std::string after;
};

/// Makes the struct's `operator()` of a lambda's text.
Around call_around(const Code& body, const Parts& parts, const std::string& usings) {
  const std::string start = "(auto&&... bolt_arguments) const { " + usings;
  const std::string call = "(static_cast<decltype(bolt_arguments)>(bolt_arguments)...); ";
  Around around{"decltype(auto) operator()" + start + parts.bindings + "return [&]", call};
  // The body chooses overloads for variables that are not const, as on the host. A second copy,
  // which never runs, does not translate if it would write to one.
  if (parts.bindings != parts.const_bindings) {
    const std::string check(read_only_check);
    around.after += check + call + "} [[bolt::keeps_const]] void " + check + start +
                    parts.const_bindings + "[&]" + line_of(body) + device_text(body) +
                    line_of(body) + call;
  }
  around.after += '}';
  return around;
}

struct DeviceStruct {
  std::string name;
  Code definition;
};

DeviceStruct device_struct(const LambdaText& text, CaptureList captures) {
  Code body = text.body;
  body.is_outside_templates = !text.is_in_template && !stands_in_template(text.function);
  Parts parts;
  const std::vector<std::string> names = frontend::identifiers_in(text.captures);
  for (auto name = names.begin(); const Capture& capture : captures)
    parts.add(*name++, capture.kind);
  for (const OuterName& outer : text.outer_names) parts.add(outer);
  // `Lambda` lays out the captures, so only a class in the body can be packed.
  const std::vector<std::string> words = frontend::identifiers_in(body.expanded);
  if (std::ranges::none_of(words, [](const std::string& word) {
        return word == "struct" || word == "class" || word == "union";
      })) {
    body.packing = 0;
  }
  const std::string usings(text.usings);
  // Equal texts in two places may see different blocks.
  const std::string name = unique_name(
      "bolt_lambda_", {parts.members + parts.bindings + usings + body.text +
                           std::to_string(body.line) + ' ' + std::to_string(body.standard_calls) +
                           std::filesystem::path(body.file).filename().string(),
                       body.expanded});

  const auto [before, after] =
      text.class_name.empty() ? call_around(body, parts, usings) : Around{"", ";"};
  // An error then quotes only what the user wrote.
  const std::string own_line = body.is_unmarked ? line_of(body) : "";
  const std::string head =
      (parts.parameters.empty() ? "" : "template <" + parts.parameters + "> ") +
      "struct [[bolt::displaced]] " + name + " { " + parts.members + before + own_line;
  const std::string tail = own_line + after + " };";
  body.text = head + body.text + tail;
  body.expanded = head + body.expanded + tail;
  if (!body.is_unmarked) body.scope = known_namespace(std::move(body.scope));
  return {without_unnamed_namespaces(qualified(body.scope, name)), std::move(body)};
}

std::string subject_of(const LambdaText& text) {
  return place_of(text.body) + (text.body.is_unmarked ? ": the lambda" : ": BOLT_LAMBDA");
}

std::string as_written(std::string capture) {
  if (capture == object_name) return "*this";
  boost::erase_first(capture, std::string(object_name).append(member_joint));
  return boost::replace_first_copy(capture, member_joint, ".");
}

/// Why such a capture keeps its lambda on the host, or nothing.
std::string problem_with(const Capture& capture, const CodeList& code, bool is_object) {
  const std::string meaningless =
      ", which means nothing on the device: capture a bolt::cl::view of a device_vector, or plain "
      "values";
  switch (capture.kind) {
    case Capture::Kind::pointer:
      return "a pointer" + meaningless;
    case Capture::Kind::iterator:
      // The user may have written an iterator that the device can have.
      return capture.type.name().starts_with("bolt::cl::") || !code.types_without_code.empty()
                 ? "an iterator" + meaningless
                 : "";
    case Capture::Kind::owner:
      return "a " + capture.type.name() + ", which the device cannot copy: " +
             (is_object ? "use only its data members and static functions"
                        : "capture a device_vector by reference, or plain values");
    case Capture::Kind::large:
      return "which is too large to copy at each call: keep its items in a device_vector";
    case Capture::Kind::own_copy:
      return "whose copy constructor may point it at itself: capture it by reference";
    case Capture::Kind::whole_vector:
      return "a device_vector, and uses it as a whole: index it, or capture a bolt::cl::view of it";
    default:
      return "";
  }
}

}  // namespace

std::string literal_of(double value, bool is_float) {
  if (!std::isfinite(value)) {
    return std::string(std::signbit(value) ? "-" : "") + (std::isnan(value) ? "NAN" : "INFINITY");
  }
  std::ostringstream literal;
  literal.imbue(std::locale::classic());
  literal << std::hexfloat << value << (is_float ? "f" : "");
  return literal.str();
}

Code lambda_definition(const LambdaText& text, CaptureList captures) {
  return device_struct(text, captures).definition;
}

std::string lambda_name(const LambdaText& text, CaptureList captures) {
  std::vector<std::string> types;
  for (const Capture& capture : captures) types.push_back(capture.type.name());
  for (const OuterName& outer : text.outer_names) {
    if (outer.type_name != nullptr) types.push_back(outer.type_name());
  }
  const std::string name = device_struct(text, captures).name;
  return qualified(types.empty() ? name : name + '<' + boost::join(types, ", ") + '>',
                   text.class_name);
}

void add_code_of_captures(const LambdaText& text, CaptureList captures, CodeList& list) {
  if (!text.inherited_name.empty()) {
    list.obstacles.push_back(subject_of(text) + " uses '" + std::string(text.inherited_name) +
                             "', which its class inherits from a library: qualify the name");
  }
  const std::vector<std::string> names = frontend::identifiers_in(text.captures);
  for (auto name = names.begin(); const Capture& capture : captures) {
    const std::string subject = subject_of(text) + " captures '" + as_written(*name) + "', ";
    CodeList own;
    capture.type.add_code(own);
    if (const std::string problem = problem_with(capture, own, *name++ == object_name);
        !problem.empty()) {
      list.obstacles.push_back(subject + problem);
    }
    const bool is_copied_reference =
        capture.kind == Capture::Kind::reference || capture.kind == Capture::Kind::const_reference;
    if (is_copied_reference && capture.type.facts().mentions_mutable) {
      list.obstacles.push_back(subject + "by reference, and might write to its mutable members");
    }
    for (const std::string& missing : own.types_without_code) {
      list.captures_without_code.emplace_back(missing, subject);
    }
    capture.type.add_code(list);
  }
  for (const OuterName& outer : text.outer_names) {
    if (outer.add_code != nullptr) outer.add_code(list);
  }
}

void add_obstacle_of_held(const LambdaText& text, CodeList& list) {
  list.obstacles.push_back(subject_of(text) +
                           " captures by reference, and another object holds it: capture by value");
}

}  // namespace bolt::cl::detail
