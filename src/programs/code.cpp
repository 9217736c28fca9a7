#include "bolt/cl/detail/source/code.h"

#include <algorithm>
#include <functional>
#include <iomanip>
#include <sstream>
#include <utility>

#include "bolt/cl/detail/compiler.h"
#include "programs/definitions.h"
#include "programs/scopes.h"

namespace bolt::cl::detail {
namespace {

std::string with_file_and_line(const Code& code, const std::string& text) {
  std::ostringstream file;
  file << std::quoted(code.file);
  return in_namespace(code.scope,
                      "#line " + std::to_string(code.line) + " " + file.str() + "\n" + text);
}

}  // namespace

void CodeList::add(Code code) {
  const auto repeats = [&](const Code& piece) { return is_same_code(piece, code); };
  if (!code.text.empty() && std::ranges::none_of(pieces, repeats))
    pieces.push_back(std::move(code));
}

std::string CodeList::text() const {
  std::string text;
  for (const Code& piece : pieces) text += guarded_text(piece) + "\n";
  return text;
}

Code string_code(Code code, std::string_view file, int line) {
  // Without folders, since `#include` starts its search in those of a text's name.
  code.label = "BOLT_CREATE_CLCODE at " + std::string(file.substr(file.find_last_of("/\\") + 1)) +
               ':' + std::to_string(line);
  return code;
}

std::string unique_name(std::string_view prefix, const Code& code) {
  return std::string(prefix) +
         std::to_string(std::hash<std::string>()(code.scope + code.text + code.expanded));
}

std::string guard_of(const Code& code) { return unique_name(guard_prefix, code); }

std::string guarded_text(const Code& code) {
  if (code.file.empty()) return code.text;
  const std::string guard = guard_of(code);
  std::string text = with_file_and_line(code, code.text);
  if (is_host_code(code)) text = BOLT_DETAIL_HOST_TEXT_BEGIN + text + BOLT_DETAIL_HOST_TEXT_END;
  return "\n#ifndef " + guard + "\n#define " + guard + "\n" + text + "\n#endif\n";
}

std::string placed_text(const Code& code, const std::string& text) {
  if (code.file.empty()) return text;
  return "#define " + guard_of(code) + "\n" + with_file_and_line(code, text);
}

}  // namespace bolt::cl::detail
