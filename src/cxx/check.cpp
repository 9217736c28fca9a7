#include "cxx/check.h"

#include <algorithm>
#include <map>
#include <optional>
#include <set>
#include <span>

#include "frontend/frontend.h"
#include "programs/declarations.h"
#include "programs/host_text.h"
#include "programs/library_files.h"
#include "programs/scopes.h"

namespace bolt::cl::detail::cxx {
namespace {

/// Errors in the text that calls the code are none of the user's.
constexpr std::string_view own_file = "<check>";
constexpr std::string_view in_own_file = "\n#line 1 \"<check>\"\n";

/// A kernel that uses one piece of marked code.
struct Trial {
  /// The code.
  Range range;
  /// It sees the declarations before this token.
  At at;
  std::string scope;
  std::string text;
};

std::string at_line(const Preprocessed& file, At at) {
  return "\n#line " + std::to_string(file.line(at)) + ' ' + file.quoted_file(at) + '\n';
}

std::string any_value(const Preprocessed& file, Range type, std::string_view name) {
  return "auto " + std::string(name) + " = bolt_check::any<" + file.one_line(type) + ">(); ";
}

class Trials {
 public:
  explicit Trials(const Rewriting& rewriting)
      : outline_(rewriting.outline()), file_(outline_.file()) {
    for (const Entry& entry : outline_.entries()) {
      if (entry.is_kernel) add_kernel(entry);
      if (entry.is_marked && entry.shape.record) add_functor(entry);
      if (entry.is_marked && !entry.shape.body.empty()) add_function(entry);
    }
    for (const FoundLambda& lambda : rewriting.lambdas()) {
      if (lambda.form == FoundLambda::Form::marked) add_lambda(lambda);
    }
  }

  std::vector<Trial> all;

 private:
  std::string head() const { return "__kernel void bolt_check_" + std::to_string(all.size()); }

  /// Nothing is added unless the parameters' types are known.
  void add_call(Trial trial, const std::string& callee, Range parameters) {
    std::string arguments;
    for (int count = 0; const Shape& parameter : parameters_of(file_, parameters)) {
      if (parameter.kind != Shape::Kind::objects || file_.holds(parameter.all, "auto ... * ["))
        return;
      const std::string name = "bolt_argument_" + std::to_string(count++);
      trial.text += any_value(file_, parameter.type, name);
      arguments += (arguments.empty() ? "" : ", ") + name;
    }
    trial.text = head() + "() { " + trial.text + callee + '(' + arguments + "); }";
    all.push_back(std::move(trial));
  }

  void add_kernel(const Entry& entry) {
    const Range rest{entry.shape.declarators[0].parameters.begin - 1, entry.shape.all.end};
    all.push_back({rest, rest.end, entry.scope,
                   head() + at_line(file_, rest.begin) + file_.with_lines(rest)});
  }

  void add_function(const Entry& entry) {
    const Declarator& function = entry.shape.declarators[0];
    if (!entry.shape.heads.empty() || !function.path.qualifier.empty()) return;
    add_call({entry.shape.all, file_.size(), entry.scope, ""}, file_.one_line(function.path.all),
             function.parameters);
  }

  /// The types that the macros have named after this template, each with its one argument.
  std::vector<Range> instances_of(const Record& record) const {
    std::vector<Range> instances;
    for (const Entry* entry : outline_.classes_named("TypeName")) {
      const Range name = entry->shape.record ? entry->shape.record->path.all : Range();
      if (file_[name.begin + 2].is(record.path.name))
        instances.push_back({name.begin + 4, name.end - 1 - file_.is(name.end - 1, ">")});
    }
    return instances;
  }

  void add_functor(const Entry& entry) {
    const Shape& shape = entry.shape;
    if (!shape.record || shape.record->path.has_arguments) return;
    const Record& record = *shape.record;
    // Each type, with what the types of its parameters need.
    std::vector<std::pair<std::string, std::string>> types;
    if (shape.heads.empty()) {
      types.emplace_back(record.path.name, "");
    } else if (shape.heads[0].size() == 2) {
      const std::string parameter(file_[shape.heads[0].end - 1].text);
      for (const Range argument : instances_of(record)) {
        types.emplace_back(record.path.name + '<' + parameter + '>',
                           "using " + parameter + " = " + file_.one_line(argument) + "; ");
      }
    }
    for (const Shape& member : members_of(file_, record)) {
      if (member.body.empty() || !member.heads.empty() ||
          member.declarators[0].path.name != "operator(")
        continue;
      for (const auto& [type, alias] : types) {
        add_call({shape.all, file_.size(), entry.scope, alias}, "bolt_check::any<" + type + ">()",
                 member.declarators[0].parameters);
      }
    }
  }

  void add_lambda(const FoundLambda& lambda) {
    Trial trial{lambda.all, lambda.all.begin, lambda.scope, ""};
    for (const Range each : lambda.usings) trial.text += file_.one_line(each);
    for (const Import& import : lambda.imports) {
      if (import.how != Import::How::by_value || import.plain_type.empty()) return;
      trial.text += "const " + any_value(file_, import.plain_type, import.name);
    }
    add_call(std::move(trial),
             "[&]" + at_line(file_, lambda.body.begin) + file_.with_lines(lambda.body) +
                 std::string(in_own_file),
             lambda.parameters);
  }

  const Outline& outline_;
  const Preprocessed& file_;
};

frontend::Source source_of(const std::string& scope, const std::string& text) {
  // A call gives up the asserts that it cannot translate.
  return {.file = std::string(own_file),
          .text = in_namespace(scope, without_asserts(device_text({text, text}), "")),
          .is_host_code = true};
}

std::optional<frontend::Error> error_in(const Rewriting& rewriting, std::span<const Trial> trials) {
  const Preprocessed& file = rewriting.outline().file();
  std::multimap<At, frontend::Source> sources;
  for (const Trial& trial : trials) sources.emplace(trial.at, source_of(trial.scope, trial.text));
  for (const Reached& each : rewriting.reached()) {
    frontend::Source source = source_of(each.scope, at_line(file, each.at) + each.text);
    source.declares = each.declares;
    sources.emplace(each.at, std::move(source));
  }
  std::set<std::string> imports;
  frontend::Unit unit = portable_unit({});
  unit.sources.push_back(source_of("",
                                   "namespace [[bolt::bytewise]] bolt_check { template <class T> T "
                                   "any() { T value; return value; } }"));
  for (auto& [at, source] : sources) {
    for (const std::string& name : mentions_in(source.text)) {
      if (needs_no_qualifier(name) && imports.insert(name).second)
        unit.sources[0].text += "using bolt::cl::" + name + ';';
    }
    unit.sources.push_back(std::move(source));
  }
  try {
    add_needed_files(unit);
    frontend::translate(unit);
    return std::nullopt;
  } catch (const frontend::Error& error) {
    return error;
  }
}

/// Whether the call will fail too, though it may have more text than this file shows.
bool is_certain(const frontend::Error& error, const Outline& outline, const Trial& trial) {
  const std::string_view message = error.what();
  if (message.starts_with(own_file) || message.find("but not defined") != std::string_view::npos)
    return false;
  if (!outline.has_raw_text()) return true;
  const Preprocessed& file = outline.file();
  const At at = trial.range.begin;
  return !error.unknown_name() &&
         message.starts_with(file.file(at) + ':' + std::to_string(file.line(at)) + ':');
}

}  // namespace

std::string warnings_on(const Rewriting& rewriting) {
  const std::vector<Trial> trials = Trials(rewriting).all;
  if (rewriting.outline().file().first_after("bolt/cl/vec.h")) claim_vector_names();
  // Each translation reads the prelude again, so all are tried at once first.
  constexpr int most_translations = 64;
  std::set<std::string> told;
  std::string warnings;
  std::vector<std::span<const Trial>> batches{trials};
  for (int count = 0; count < most_translations && !batches.empty() && !trials.empty(); ++count) {
    const std::span<const Trial> batch = batches.back();
    batches.pop_back();
    const std::optional<frontend::Error> error = error_in(rewriting, batch);
    if (error && batch.size() > 1) {
      batches.insert(batches.end(),
                     {batch.subspan(batch.size() / 2), batch.first(batch.size() / 2)});
    } else if (error && is_certain(*error, rewriting.outline(), batch[0])) {
      std::string message = error->what();
      message.erase(std::min(message.find('\n' + std::string(own_file)), message.size()));
      message.insert(message.find(": ") + 1, " warning: this will not run on the device:");
      if (told.insert(message.substr(0, message.find('\n'))).second) warnings += message + '\n';
    }
  }
  return warnings;
}

}  // namespace bolt::cl::detail::cxx
