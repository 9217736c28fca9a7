#include "cxx/rewrite.h"

#include <algorithm>
#include <charconv>
#include <filesystem>

#include "cxx/wrapping.h"

namespace bolt::cl::detail::cxx {
namespace {

using Form = FoundLambda::Form;

struct Edit {
  std::size_t begin;
  std::size_t end;
  std::string text;
};

/// The compiler does not warn of what is flagged as a system header's.
std::string marker(const Preprocessed& file, At at, bool is_system) {
  return "\n# " + std::to_string(file.line(at)) + ' ' + file.quoted_file(at) +
         (is_system ? " 3\n" : "\n");
}

/// Puts `text` in the place of the bytes, which end at the token `at` and keep its line and column.
Edit replacement(const Preprocessed& file, std::size_t begin, std::size_t end, At at,
                 const std::string& text) {
  constexpr std::size_t most_columns = 400;
  const std::size_t column = end - (file.text().rfind('\n', end - 1) + 1);
  return {begin, end,
          marker(file, at, true) + text + marker(file, at, file.is_system(at)) +
              std::string(std::min(column, most_columns), ' ')};
}

/// BOLT_LAMBDA has its captures as it is.
bool needs_rewriting(const FoundLambda& lambda) {
  return lambda.form != Form::marked || lambda.imports.size() > lambda.listed ||
         !lambda.usings.empty() || !lambda.maybe_inherited.empty() || lambda.is_in_template;
}

}  // namespace

Rewriting::Rewriting(std::string_view preprocessed, const std::vector<std::string>& system_folders)
    : file_(preprocessed, system_folders), outline_(file_), lambdas_(lambdas_in(outline_)) {
  const At start = file_.first_after("bolt/cl/detail/call/plain_lambda.h").value_or(file_.size());
  std::vector<Range> roots;
  for (const FoundLambda& lambda : lambdas_) {
    const bool is_rewritten = lambda.all.begin >= start && needs_rewriting(lambda);
    treatments_.push_back(is_rewritten ? Treatment::full : Treatment::untouched);
    if (!lambda.obstacle.empty()) continue;
    roots.push_back(lambda.body);
    roots.insert(roots.end(), lambda.usings.begin(), lambda.usings.end());
    for (const Import& import : lambda.imports) {
      if (import.owner != 0) roots.push_back({import.owner, import.owner + 1});
    }
  }
  reached_ = reached_from(outline_, roots);
}

bool Rewriting::changes_anything() const {
  return first_offset() < file_.text().size() ||
         !std::ranges::all_of(reached_, &Reached::is_marked);
}

std::size_t Rewriting::first_offset() const {
  const auto first = std::ranges::find_if(
      treatments_, [](Treatment each) { return each != Treatment::untouched; });
  if (first == treatments_.end()) return file_.text().size();
  return file_.begin_offset(
      lambdas_[static_cast<std::size_t>(first - treatments_.begin())].all.begin);
}

std::string Rewriting::table() const {
  std::string rows;
  for (const Reached& each : reached_) {
    if (each.is_marked) continue;
    // Unlike the marker's own text, the built-in follows `-ffile-prefix-map`.
    rows += marker(file_, each.at, true) + '{' + quoted_literal(each.text) +
            ", __builtin_FILE(), " + std::to_string(file_.line(each.at)) + ", " +
            quoted_literal(each.scope) + ", " + position_of(outline_, each.at) + ", " +
            std::to_string(file_.packing(each.at)) + ", " + quoted_literal(each.triggers) + ", " +
            quoted_literal(each.declares) +
            (each.at < file_.start_of_math() ? ", true},\n" : ", false},\n");
  }
  if (rows.empty()) return "";
  // The priority is that of the macros' blocks.
  return marker(file_, file_.size() - 1, true) +
         "[[gnu::init_priority(102)]] static const ::bolt::cl::detail::BlockRegistration "
         "bolt_found_declarations(::bolt::cl::detail::this_unit, {\n" +
         rows + "});\n";
}

std::string Rewriting::text(std::size_t offset) const {
  std::vector<Edit> edits;
  for (std::size_t i = 0; i < lambdas_.size(); ++i) {
    if (treatments_[i] == Treatment::untouched) continue;
    const auto [first, end] = lambdas_[i].all;
    const auto [before, kept, after] = wrapping_of(outline_, lambdas_[i]);
    const At next = kept.empty() ? end - 1 : kept.begin;
    edits.push_back(replacement(file_, file_.begin_offset(first),
                                kept.empty() ? file_.end_offset(next) : file_.begin_offset(next),
                                next, before));
    if (!kept.empty())
      edits.push_back(replacement(file_, file_.end_offset(kept.end - 1), file_.end_offset(end - 1),
                                  end - 1, after));
    if (!lambdas_[i].obstacle.empty()) continue;
    for (const auto& [at, text] : lambdas_[i].respellings)
      edits.push_back(replacement(file_, file_.begin_offset(at), file_.end_offset(at), at, text));
  }
  std::ranges::stable_sort(edits, {}, &Edit::begin);
  std::string text;
  for (const Edit& edit : edits) {
    // A lambda in the captures of another goes with them.
    if (edit.begin < offset) continue;
    text.append(file_.text().substr(offset, edit.begin - offset)).append(edit.text);
    offset = edit.end;
  }
  return text.append(file_.text().substr(offset)).append(table());
}

std::string_view Rewriting::message_about(const FoundLambda& lambda,
                                          std::string_view messages) const {
  // ccache may spell the folders another way.
  const std::string file =
      std::filesystem::path(file_.file(lambda.all.begin)).filename().string() + ':';
  for (auto at = messages.find(file); at != std::string_view::npos;
       at = messages.find(file, at + 1)) {
    const std::string_view message = messages.substr(at, messages.find('\n', at) - at);
    int line = 0;
    std::from_chars(message.data() + file.size(), std::to_address(message.end()), line);
    if (line >= file_.line(lambda.all.begin) && line <= file_.line(lambda.all.end - 1))
      return message;
  }
  return {};
}

bool Rewriting::may_need_views(std::string_view messages) const {
  return std::ranges::any_of(lambdas_, [&](const FoundLambda& lambda) {
    return !lambda.imports.empty() && !message_about(lambda, messages).empty();
  });
}

void Rewriting::retreat(std::size_t index, std::string_view error) {
  FoundLambda& lambda = lambdas_[index];
  Treatment& treatment = treatments_[index];
  if (treatment == Treatment::full && lambda.form < Form::name &&
      std::ranges::any_of(lambda.imports, &Import::is_guess)) {
    treatment = Treatment::without_guesses;
    for (Import& import : lambda.imports) {
      if (import.is_guess) import.how = Import::How::by_value;
    }
  } else if (treatment == Treatment::on_host || !lambda.obstacle.empty() ||
             lambda.form >= Form::name) {
    treatment = Treatment::untouched;
  } else if (lambda.form == Form::marked) {
    treatment = Treatment::on_host;
    for (std::size_t i = lambda.listed; i < lambda.imports.size(); ++i)
      lambda.imports[i].how = Import::How::not_at_all;
  } else {
    treatment = Treatment::on_host;
    lambda.obstacle = ':' + std::to_string(file_.line(lambda.all.begin)) +
                      ": the lambda does not compile in the form that the device needs (" +
                      std::string(error) + ')';
  }
}

bool Rewriting::retreat(std::string_view errors, std::string_view written_errors) {
  const std::size_t word = std::min(errors.find("error: "), errors.size());
  const std::string_view first_error = errors.substr(word, errors.find('\n', word) - word);
  // The lambdas with an error, then those that the notes on an error point into, then all.
  std::string error_lines;
  for (auto at = word; at < errors.size(); at = errors.find("error: ", at + 1)) {
    const std::size_t begin = errors.rfind('\n', at) + 1;
    error_lines.append(errors.substr(begin, errors.find('\n', at) - begin)).append("\n");
  }
  for (const std::string_view evidence :
       {std::string_view(error_lines), errors, std::string_view()}) {
    bool has_retreated = false;
    for (std::size_t i = 0; i < lambdas_.size(); ++i) {
      const std::string_view message = message_about(lambdas_[i], evidence);
      const bool is_suspect = evidence.empty() ? written_errors.empty() : !message.empty();
      if (treatments_[i] == Treatment::untouched || !is_suspect ||
          !message_about(lambdas_[i], written_errors).empty())
        continue;
      const std::size_t own_error = message.find("error: ");
      retreat(i, own_error != std::string_view::npos ? message.substr(own_error) : first_error);
      has_retreated = true;
    }
    if (has_retreated) return true;
  }
  return false;
}

}  // namespace bolt::cl::detail::cxx
