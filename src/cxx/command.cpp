#include "cxx/command.h"

#include <algorithm>
#include <array>
#include <boost/algorithm/string/join.hpp>
#include <cctype>
#include <filesystem>
#include <sstream>
#include <utility>

#include "frontend/frontend.h"
#include "frontend/support/token.h"

namespace bolt::cl::detail::cxx {
namespace {

namespace fs = std::filesystem;
using frontend::is_among;

constexpr std::string_view options_with_operand =
    "-o -x -I -D -U -L -l -T -u -z -e -B -F -MF -MT -MQ -MJ -include -imacros -isystem -iquote "
    "-idirafter "
    "-iprefix -iwithprefix -iwithprefixbefore -isysroot -imultilib -include-pch -ivfsoverlay "
    "-Xclang "
    "-Xlinker -Xassembler -Xpreprocessor -mllvm -target -arch --param --sysroot -dumpbase -dumpdir "
    "-dumpbase-ext -wrapper -aux-info -resource-dir --config -serialize-diagnostics --std -specs "
    "--specs --gcc-toolchain -iframework -framework";

bool starts_with_any(std::string_view word, std::initializer_list<std::string_view> starts) {
  return std::ranges::any_of(starts,
                             [&](std::string_view start) { return word.starts_with(start); });
}

void add_expanded(const std::string& word, Words& words, int depth = 0) {
  constexpr int deepest = 16;
  const auto text = word.starts_with('@') && depth < deepest
                        ? frontend::text_of_file(word.substr(1))
                        : std::nullopt;
  if (!text) return words.push_back(word);
  std::string part;
  char quote = 0;
  for (std::size_t i = 0; i <= text->size(); ++i) {
    const char c = i < text->size() ? (*text)[i] : ' ';
    if (c == '\\' && i + 1 < text->size()) {
      part += (*text)[++i];
    } else if (quote != 0 ? c == quote : c == '"' || c == '\'') {
      quote = quote != 0 ? '\0' : c;
    } else if (quote != 0 || std::isspace(static_cast<unsigned char>(c)) == 0) {
      part += c;
    } else if (!part.empty()) {
      add_expanded(std::exchange(part, ""), words, depth + 1);
    }
  }
}

/// The options that GCC and Clang also take under a long name, as far as they matter here.
constexpr auto long_options = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"--output", "-o"},
    {"--compile", "-c"},
    {"--assemble", "-S"},
    {"--preprocess", "-E"},
    {"--language", "-x"},
    {"--dependencies", "-M"},
    {"--user-dependencies", "-MM"},
    {"--write-dependencies", "-MD"},
    {"--write-user-dependencies", "-MMD"},
    {"--no-line-commands", "-P"},
    {"--comments", "-C"},
    {"--comments-in-macros", "-CC"},
    {"--include", "-include"},
    {"--imacros", "-imacros"},
    {"--include-directory", "-I"},
    {"--include-directory-after", "-idirafter"},
    {"--define-macro", "-D"},
    {"--undefine-macro", "-U"},
    {"--library-directory", "-L"},
    {"--for-linker", "-Xlinker"},
    {"--prefix", "-B"},
});

/// These change only how preprocessed text is printed, and the step needs it in its plain form.
constexpr std::string_view printing_options =
    "-P -C -CC -dD -dI -dM -dN -dU -fdirectives-only -fdebug-cpp -fuse-line-directives "
    "-frewrite-includes -fminimize-whitespace";

/// Adds the word in its short form. A list after `-Wp,` loses the options for printing.
void add_plain(const std::string& word, Words& words) {
  const std::size_t equals = word.find('=');
  const auto* known = std::ranges::find(long_options, std::string_view(word).substr(0, equals),
                                        &decltype(long_options)::value_type::first);
  if (known != long_options.end()) {
    words.emplace_back(known->second);
    if (equals != std::string::npos) words.push_back(word.substr(equals + 1));
  } else if (word.starts_with("-Wp,")) {
    Words parts;
    std::istringstream list(word);
    for (std::string part; std::getline(list, part, ',');) {
      if (!is_among(part, printing_options)) parts.push_back(part);
    }
    if (parts.size() > 1) words.push_back(boost::join(parts, ","));
  } else {
    words.push_back(word);
  }
}

bool has_suffix(const std::string& word, std::string_view suffixes) {
  return is_among(fs::path(word).extension().string(), suffixes);
}

}  // namespace

Command::Role Command::role_of(const std::string& option) {
  if (is_among(option, "-E -M -MM -### --precompile -emit-pch --analyze")) return Role::no_code;
  if (is_among(option, printing_options)) return Role::printing;
  if (is_among(option, "-c -S -fsyntax-only")) return Role::stage;
  if (option.starts_with("-M") || option.starts_with("-Wp,-M")) return Role::dependencies;
  if (option.starts_with("-o")) return Role::output;
  if (option.starts_with("-x")) return Role::language;
  if (starts_with_any(option, {"-I", "-D", "-U", "-i", "-Wp,", "-Xpreprocessor", "-nostdinc",
                               "-fpch-preprocess", "-fpreprocessed", "-finput-charset"}))
    return Role::preprocessor;
  if (starts_with_any(option, {"-l", "-L", "-Wl,", "-Xlinker", "-fuse-ld", "-static-"}) ||
      is_among(option, "-shared -static -rdynamic -pie -no-pie -s -z -u -T")) {
    return Role::linker;
  }
  return Role::other;
}

Command::Command(const Words& words) {
  Words expanded;
  for (const std::string& word : words) add_expanded(word, expanded);
  Words all;
  for (const std::string& word : expanded) add_plain(word, all);
  bool takes_c_as_cxx = false;
  std::string language = "none";
  for (auto word = all.begin(); word != all.end(); ++word) {
    if (!word->starts_with('-') || *word == "-") {
      const bool is_source = language == "none"
                                 ? has_suffix(*word, ".cpp .cc .cxx .c++ .cp .C .CPP .ii") ||
                                       (takes_c_as_cxx && has_suffix(*word, ".c"))
                                 : is_among(language, "c++ c++-cpp-output");
      // What a pipe holds can be read only once.
      Role role = is_source && fs::is_regular_file(*word) ? Role::source : Role::input;
      const bool follows_program = arguments_.empty() || arguments_.back().role == Role::program;
      if (follows_program && role == Role::input && !has_suffix(*word, ".o .a .so .c .s .S")) {
        role = Role::program;
        takes_c_as_cxx = fs::path(*word).filename().string().find("++") != std::string::npos;
      }
      arguments_.push_back({role, {*word}});
      continue;
    }
    Argument& argument = arguments_.emplace_back(Argument{role_of(*word), {*word}});
    if (is_among(*word, options_with_operand) && word + 1 != all.end())
      argument.words.push_back(*++word);
    if (argument.words[0] == "-Xpreprocessor" && is_among(*word, printing_options))
      argument.role = Role::printing;
    if (argument.words[0] == "-Xclang" && word->starts_with('-')) {
      argument.role = role_of(*word);
      if (word->starts_with("-include") && all.end() - word > 2) {
        argument.words = {*word, word[2]};
        argument.is_for_clang = true;
        word += 2;
      }
    }
    if (argument.role == Role::language)
      language = argument.words.size() > 1 ? *word : word->substr(2);
  }
}

bool Command::has(Role role) const {
  return std::ranges::count(arguments_, role, &Argument::role) > 0;
}

std::vector<std::size_t> Command::sources() const {
  std::vector<std::size_t> places;
  for (std::size_t i = 0; i < arguments_.size() && !has(Role::no_code); ++i) {
    if (arguments_[i].role == Role::source) places.push_back(i);
  }
  return places;
}

std::vector<std::string> Command::operands_of(std::string_view option) const {
  std::vector<std::string> operands;
  for (const Argument& argument : arguments_) {
    const Words& words = argument.words;
    if (words.size() > 1 ? words[0] == option : words[0].starts_with(option)) {
      operands.push_back(words.size() > 1 ? words[1] : words[0].substr(option.size()));
    }
  }
  return operands;
}

std::vector<std::string> Command::system_folders() const { return operands_of("-isystem"); }

Command::Precompiled Command::precompiled_header() const {
  const std::vector<std::string> headers = operands_of("-include");
  const std::vector<std::string> for_clang = operands_of("-include-pch");
  if (headers.size() != 1) return {};
  const std::string file = for_clang.empty() ? headers[0] + ".gch" : for_clang[0];
  return fs::is_regular_file(file) ? Precompiled{headers[0], file, !for_clang.empty()}
                                   : Precompiled();
}

void Command::Argument::add_to(Words& line) const {
  for (const std::string& word : words) {
    if (is_for_clang) line.emplace_back("-Xclang");
    line.push_back(word);
  }
}

Words Command::without(std::initializer_list<Role> roles) const {
  Words line;
  for (const Argument& argument : arguments_) {
    if (std::ranges::count(roles, argument.role) == 0) argument.add_to(line);
  }
  return line;
}

Words Command::preprocessing(std::size_t source, const std::string& output) const {
  Words line = without({Role::source, Role::input, Role::output, Role::language, Role::linker,
                        Role::stage, Role::printing});
  // The compiler would take the names in and of the dependency file from `-o`.
  if (!operands_of("-MD").empty() || !operands_of("-MMD").empty()) {
    const std::vector<std::string> outputs = operands_of("-o");
    fs::path target = outputs.empty() ? fs::path(word(source)).filename().replace_extension(".o")
                                      : fs::path(outputs.back());
    if (operands_of("-MT").empty() && operands_of("-MQ").empty())
      line.insert(line.end(), {"-MQ", target.string()});
    if (operands_of("-MF").empty())
      line.insert(line.end(), {"-MF", target.replace_extension(".d").string()});
  }
  line.insert(line.end(), {"-E", "-x", "c++", word(source), "-o", output});
  return line;
}

Words Command::compiling(const std::map<std::size_t, std::string>& preprocessed) const {
  const auto is_file = [](const Argument& each) {
    return each.role == Role::source || each.role == Role::input;
  };
  bool needs_preprocessor = false;
  for (std::size_t i = 0; i < arguments_.size(); ++i) {
    const bool is_text = arguments_[i].role == Role::source ||
                         (is_file(arguments_[i]) && has_suffix(word(i), ".c .S"));
    needs_preprocessor |= is_text && !preprocessed.contains(i);
  }
  Words line;
  Words language;
  for (std::size_t i = 0; i < arguments_.size(); ++i) {
    const Argument& argument = arguments_[i];
    if (argument.role == Role::language) {
      language = argument.words;
    } else if (preprocessed.contains(i)) {
      line.push_back(preprocessed.at(i));
    } else if (is_file(argument) && !language.empty()) {
      line.insert(line.end(), language.begin(), language.end());
      line.insert(line.end(), {word(i), "-x", "none"});
    } else if (needs_preprocessor ||
               (argument.role != Role::preprocessor && argument.role != Role::dependencies &&
                argument.role != Role::printing)) {
      argument.add_to(line);
    }
  }
  return line;
}

void Command::remove_output() const {
  for (const std::string& output : operands_of("-o")) {
    if (fs::is_regular_file(output)) fs::remove(output);
  }
}

Words Command::trying(std::size_t source, const std::string& folder) const {
  Words line = without({Role::source, Role::input, Role::output, Role::language, Role::dependencies,
                        Role::linker, Role::stage});
  line.insert(line.end(), {"-c", "-x", "c++", word(source), "-o", folder + "/written.o"});
  return line;
}

}  // namespace bolt::cl::detail::cxx
