// Runs the stages in order.
#include "frontend/frontend.h"

#include <algorithm>
#include <array>
#include <exception>

#include "frontend/lex/lexer.h"
#include "frontend/lower/lower.h"
#include "frontend/parse/parse.h"
#include "frontend/prelude/prelude.h"
#include "frontend/preprocess/preprocessor.h"
#include "frontend/resolve/program.h"
#include "system/stack.h"

namespace bolt::cl::detail::frontend {
namespace {

using File = std::pair<std::string_view, std::string_view>;

void add_logging(const Target& target, Preprocessor& preprocessor) {
  using namespace std::string_view_literals;
  static constexpr std::array<File, 2> files{{
#include "logging.inc"
  }};
  if (target.logs || target.checks) {
    for (const auto& [path, text] : files) {
      preprocessor.add({.file = std::string(path), .text = text, .is_library = true}, 1);
    }
  } else {
    preprocessor.define(
        {"__assert_fail(test, file, line, ...)",
         R"(void(::printf("%s:%d: assertion failed: %s\n", file, int(line), test)))"});
  }
  if (target.logs) return;
  for (const char* name : {"BOLT_ASSERT(...)", "BOLT_PRINT(...)", "bolt_detail_log(...)"}) {
    preprocessor.define({name, "void(0)"});
  }
}

/// Gives one section for all the sources, then one for each name that the unit asks about.
void preprocess(const Unit& unit, Preprocessor& preprocessor) {
  if (!unit.target.char_is_signed) preprocessor.define({"__CHAR_UNSIGNED__", "1"});
  for (const std::string& extension : unit.target.extensions) preprocessor.define({extension, "1"});
  for (const Macro& macro : host_library_macros(unit.target.host)) preprocessor.define(macro);
  for (Origin& header : basic_prelude()) preprocessor.add(std::move(header), 1);
  add_logging(unit.target, preprocessor);
  if (std::ranges::find(unit.macros, "NDEBUG", &Macro::name) != unit.macros.end())
    preprocessor.define({"assert(...)", "void(0)"});
  const std::size_t program_start = preprocessor.tokens().size();
  const MacroTable predefined = preprocessor.macros();

  for (const Macro& macro : unit.library_macros) preprocessor.define(macro);
  for (const Source& source : unit.library) {
    preprocessor.add({.file = source.file, .text = source.text, .is_library = true}, source.line);
  }
  preprocessor.macros() = predefined;
  for (const Macro& macro : unit.macros) preprocessor.define(macro);
  for (std::size_t i = 0; i < unit.sources.size(); ++i) {
    const Source& source = unit.sources[i];
    preprocessor.add({.file = source.file,
                      .text = source.text,
                      .source = i,
                      .is_host_code = source.is_host_code,
                      .has_host_long = source.is_host_code,
                      .is_outside_templates = source.is_outside_templates,
                      .packing = source.packing,
                      .standard_calls = source.standard_calls,
                      .depth = source.depth,
                      .unseen = source.unseen,
                      .declares = source.declares,
                      .precedes_math_h = source.precedes_math_h},
                     source.line);
  }
  preprocessor.end_section();

  preprocessor.macros() = predefined;
  const auto add_section = [&](std::string file, std::string_view text) {
    preprocessor.add(
        {.file = std::move(file), .text = text, .has_host_long = true, .unseen = unit.unseen}, 1);
    preprocessor.end_section();
  };
  for (const HostOperators& host : unit.operators) add_section("<type name>", host.type);
  for (const Entry& entry : unit.entries)
    add_section("<kernel " + entry.name + '>', entry.function);
  for (const HostLayout& layout : unit.layouts) add_section("<type name>", layout.type);
  preprocessor.insert(program_start,
                      prelude_for(std::span(preprocessor.tokens()).subspan(program_start)));
}

/// Asking twice for one kernel is harmless; giving two kernels one name is not.
void add_kernel(std::vector<KernelEntry>& kernels, KernelEntry kernel) {
  const auto namesake = std::ranges::find(kernels, kernel.name, &KernelEntry::name);
  if (namesake == kernels.end()) {
    kernels.push_back(std::move(kernel));
  } else if (namesake->function != kernel.function) {
    fail(*kernel.function->at, "two kernels are named " + in_quotes(kernel.name));
  }
}

Translation run_stages(const Unit& unit, std::vector<FileSeen>* files) {
  Arena arena;
  Preprocessor preprocessor(arena, unit.include_directories, unit.target.char_is_signed);
  preprocessor.note_files_in(files);
  preprocess(unit, preprocessor);

  SectionParser parser(preprocessor.tokens(), arena);
  Unreadable unreadable;
  const ast::Decls declarations = parser.declarations(unreadable);
  Program program(declarations, std::move(unreadable), unit.target, arena);
  for (const HostOperators& host : unit.operators) program.expect_operators(host, parser.type());
  std::vector<KernelEntry> kernels;
  for (KernelEntry& kernel : program.written_kernels()) add_kernel(kernels, std::move(kernel));
  for (const Entry& entry : unit.entries)
    add_kernel(kernels, program.requested_kernel(entry.name, parser.name()));
  for (const HostLayout& layout : unit.layouts) program.check_layout(layout, parser.type());

  Translation translation = lower(kernels, program.definitions(), unit, preprocessor.extensions());
  translation.sort_key = program.sort_key();
  return translation;
}

}  // namespace

Translation translate(const Unit& unit, std::vector<FileSeen>* files) {
  // The limits on depth allow for 2 MB of frames, and for several times that under a sanitizer.
  constexpr std::size_t stack_bytes = std::size_t{16} << 20;
  Translation translation;
  std::exception_ptr failure;
  const auto run = [&] {
    try {
      translation = run_stages(unit, files);
    } catch (...) {
      failure = std::current_exception();
    }
  };
  if (!os::run_with_stack(stack_bytes, run)) run();
  if (failure) std::rethrow_exception(failure);
  return translation;
}

std::vector<std::string> identifiers_in(std::string_view text) {
  Arena arena;
  std::vector<std::string> identifiers;
  for (const Token& token : lex({"", text}, 1, arena)) {
    if (token.is_identifier()) identifiers.emplace_back(token.text);
  }
  return identifiers;
}

bool names_opencl_type(std::string_view name) { return opencl_type(name).has_value(); }

}  // namespace bolt::cl::detail::frontend
