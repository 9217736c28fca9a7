#include "cxx/compile.h"

#include <unistd.h>

#include <filesystem>
#include <fstream>
#include <iostream>
#include <list>
#include <map>
#include <memory>
#include <utility>

#include "cxx/check.h"
#include "cxx/process.h"
#include "cxx/rewrite.h"

namespace bolt::cl::detail::cxx {
namespace {

namespace fs = std::filesystem;

/// Ends a rewritten file, which a second bolt-cxx in the same command must leave alone.
constexpr std::string_view rewritten_mark = R"(static_assert(true, "bolt-cxx");)";

struct Source {
  std::size_t place;
  /// It has the source's name, from which the compiler may take that of the object.
  std::string path;
  std::string text{};
  std::unique_ptr<Rewriting> rewriting{};
};

/// A line marker for the start of the source, which the first line names.
std::string start_of_source(std::string_view text) {
  const std::string_view first = text.substr(0, text.find('\n'));
  return "# 1 " + std::string(first.substr(std::min(first.find('"'), first.size())));
}

/// Where the source's own text starts, after that of the header which `-include` put before it.
std::optional<std::size_t> end_of_header(std::string_view text, const std::string& header) {
  const std::size_t entered = text.find(fs::path(header).filename().string() + "\" 1");
  const std::size_t left = text.find('\n' + start_of_source(text), entered);
  if (left == std::string_view::npos) return std::nullopt;
  return text.find('\n', left + 1) + 1;
}

class Compilation {
 public:
  explicit Compilation(const Command& command)
      : command_(command), precompiled_(command.precompiled_header()) {}

  std::optional<int> run() {
    for (const std::size_t place : command_.sources()) {
      if (const Outcome outcome = preprocess(place); !outcome.succeeded())
        return without_step(place, outcome.messages);
    }
    if (sources_.empty()) return std::nullopt;
    const Outcome first = compile(false);
    if (first.succeeded() && first.messages.empty() && !preprocessor_spoke_) return 0;

    // Macros and comments bear on warnings, so the messages that count are those on the written
    // file.
    const Outcome written = try_written();
    if (written.succeeded()) {
      std::cerr << written.messages;
      return first.succeeded() ? 0 : after_failure(first, "");
    }
    // Only the rewritten lambdas can use a `device_vector` as a view.
    const bool may_need_views = std::ranges::any_of(sources_, [&](const Source& source) {
      return source.rewriting->may_need_views(written.messages);
    });
    if (!may_need_views) {
      std::cerr << written.messages;
      if (first.succeeded()) command_.remove_output();
      return written.status;
    }
    const int status =
        first.succeeded() ? 0 : after_failure(first, written.messages).value_or(first.status);
    if (status != 0 || first.succeeded()) std::cerr << first.messages;
    return status;
  }

 private:
  /// The compiler has an error to tell of, unless the step has misread its command.
  int without_step(std::size_t place, std::string_view cause) const {
    const Outcome outcome = workshop_.run(command_.written());
    std::cerr << outcome.messages;
    if (outcome.succeeded()) warn(command_.word(place), cause);
    return outcome.status;
  }

  Outcome preprocess(std::size_t place) {
    const fs::path folder = fs::path(workshop_.folder()) / std::to_string(place);
    fs::create_directory(folder);
    const fs::path path =
        folder / fs::path(command_.word(place)).filename().replace_extension(".ii");
    Outcome outcome = workshop_.run(command_.preprocessing(place, path.string()));
    if (!outcome.succeeded()) return outcome;
    preprocessor_spoke_ |= !outcome.messages.empty();
    Source& source = sources_.emplace_back(place, path.string());
    source.text.resize(fs::file_size(path));
    std::ifstream(path, std::ios::binary).read(source.text.data(), std::ssize(source.text));
    try {
      if (!Preprocessed::includes_bolt(source.text)) {
        if (source.text.find("namespace bolt::cl::detail") != std::string::npos &&
            source.text.find("this_unit") != std::string::npos)
          warn(command_.word(place), "its preprocessed text has no line markers");
      } else if (source.text.find(rewritten_mark) == std::string::npos) {
        source.rewriting = std::make_unique<Rewriting>(source.text, command_.system_folders());
      }
      if (source.rewriting) std::cerr << warnings_on(*source.rewriting);
    } catch (const frontend::Error& error) {
      warn(command_.word(place), error.what());
    }
    if (!source.rewriting || !source.rewriting->changes_anything()) sources_.pop_back();
    return outcome;
  }

  static void warn(const std::string& file, std::string_view cause) {
    std::cerr
        << file
        << ": warning: bolt-cxx leaves this file as it is, so the device sees only its macros: "
        << cause << '\n';
  }

  Outcome compile(bool is_quiet) {
    std::map<std::size_t, std::string> paths;
    Words options;
    if (is_quiet) options.emplace_back("-w");
    for (const Source& source : sources_) {
      std::ofstream file(paths[source.place] = source.path, std::ios::binary);
      file.exceptions(std::ios::failbit | std::ios::badbit);
      const auto end = precompiled_.file.empty() || command_.sources().size() > 1
                           ? std::nullopt
                           : end_of_header(source.text, precompiled_.header);
      const std::size_t start = end <= source.rewriting->first_offset() ? end.value_or(0) : 0;
      if (start != 0) {
        const std::string marker = start_of_source(source.text) + '\n';
        file << marker;
        if (precompiled_.is_clangs) {
          options.insert(options.end(), {"-Xclang", "-include-pch", "-Xclang", precompiled_.file});
        } else {
          file << "#pragma GCC pch_preprocess " << quoted_literal(precompiled_.file) << '\n'
               << marker;
        }
      }
      file << source.rewriting->text(start) << '\n' << rewritten_mark << '\n' << std::flush;
    }
    Words line = command_.compiling(paths);
    line.insert(line.end(), options.begin(), options.end());
    return workshop_.run(line);
  }

  Outcome try_written() const {
    Outcome all;
    for (const std::size_t place : command_.sources()) {
      Words line = command_.trying(place, workshop_.folder());
      if (isatty(STDERR_FILENO) != 0) line.emplace_back("-fdiagnostics-color");
      const Outcome outcome = workshop_.run(line);
      all.status = std::max(all.status, outcome.status);
      all.messages += outcome.messages;
    }
    return all;
  }

  /// Asks less and less of the compiler, until it agrees.
  std::optional<int> after_failure(Outcome last, std::string_view written_errors) {
    // The linker's complaints are none of ours.
    if (last.messages.find("ld returned") != std::string::npos ||
        last.messages.find("linker command failed") != std::string::npos) {
      std::cerr << last.messages;
      return last.status;
    }
    if (!std::exchange(precompiled_.file, "").empty() ||
        last.messages.find("-Werror") != std::string::npos)
      last = compile(true);
    while (!last.succeeded()) {
      bool has_retreated = false;
      for (Source& source : sources_)
        has_retreated |= source.rewriting->retreat(last.messages, written_errors);
      if (!has_retreated) {
        if (written_errors.empty()) warn(command_.word(sources_.front().place), last.messages);
        return std::nullopt;
      }
      last = compile(true);
    }
    return 0;
  }

  const Command& command_;
  Command::Precompiled precompiled_;
  Workshop workshop_;
  std::list<Source> sources_;
  bool preprocessor_spoke_ = false;
};

}  // namespace

std::optional<int> compile(const Words& words) {
  const Command command(words);
  if (command.sources().empty()) return std::nullopt;
  return Compilation(command).run();
}

}  // namespace bolt::cl::detail::cxx
