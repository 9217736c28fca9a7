// From the host's name of a type to the device's, and to the block that defines it.
#include <algorithm>
#include <bit>
#include <boost/algorithm/string/replace.hpp>
#include <boost/core/demangle.hpp>
#include <cctype>
#include <cstdint>
#include <sstream>
#include <utility>

#include "bolt/cl/detail/source/code.h"
#include "bolt/cl/detail/source/spelling.h"
#include "frontend/frontend.h"
#include "frontend/lex/lexer.h"
#include "frontend/prelude/prelude.h"
#include "programs/blocks.h"
#include "programs/scopes.h"

namespace bolt::cl::detail {
namespace {

/// Whether every program defines the type: the library's own, OpenCL's, and the prelude's.
bool is_built_in(std::string_view name) {
  if (name.starts_with("bolt::cl::") || name.starts_with("cl_")) return true;
  return name.starts_with("std::") &&
         frontend::prelude_provides(frontend::identifiers_in(name).at(1));
}

/// Whether a function holds its definition. Clang's spelling does not show that.
bool is_local(const HostType& type) {
  // Microsoft's names quote the function: "`void f(void)'::`2'::Local".
  return type.mangled.starts_with('Z') || type.mangled.find("'::`") != std::string_view::npos;
}

/// Each compiler has its own spelling for a type without a name.
bool is_nameless(const HostType& type) {
  const std::string name = type.mangled.empty() ? "" : demangled(std::string(type.mangled).c_str());
  const std::string last = name.substr(name.rfind(':') + 1);
  return last.starts_with("{unnamed") || last.starts_with("._anon") || last.starts_with("$_") ||
         last.starts_with("<unnamed") || last.starts_with("'unnamed");
}

const Block* block_defining(const HostType& type) {
  if (is_local(type) || is_nameless(type)) return nullptr;
  const Block* block = block_defining(type.spelling, type.unit);
  // Clang's spelling leaves out inline namespaces.
  if (block == nullptr && !type.mangled.empty()) {
    block = block_defining(demangled(std::string(type.mangled).c_str()), type.unit);
  }
  return block != nullptr && block->code.is_unmarked && !type.is_bytewise ? nullptr : block;
}

std::string_view without_arguments(std::string_view name) { return name.substr(0, name.find('<')); }

bool is_in_name(char c) {
  return std::isalnum(static_cast<unsigned char>(c)) != 0 || static_cast<unsigned char>(c) > 127 ||
         std::string_view("_$:{}.").find(c) != std::string_view::npos;
}

/// The demangler gives a floating-point value as its bits, such as `(float)[3fc00000]`.
template <class Real, class Bits>
void respell_values(std::string& name, std::string_view opening) {
  for (auto at = name.find(opening); at != std::string::npos; at = name.find(opening, at + 1)) {
    const std::size_t bracket = at + opening.size() - 1;
    const auto bits = static_cast<Bits>(std::stoull(name.substr(bracket + 1), nullptr, 16));
    std::ostringstream literal;
    literal.imbue(std::locale::classic());
    literal << std::hexfloat << std::bit_cast<Real>(bits);
    name.replace(bracket, name.find(']', bracket) + 1 - bracket, literal.str());
  }
}

/// Microsoft's name of a pointer is C++ already, but for its keywords and `__int64`.
std::string pointee_in_microsofts(std::string_view pointer) {
  const std::string text = with_one_unnamed_spelling(pointer.substr(0, pointer.rfind(" *")));
  std::string name;
  for (std::string_view rest = text; !rest.empty();) {
    const auto length = std::ranges::find_if_not(rest, is_in_name) - rest.begin();
    const std::string_view word = rest.substr(0, static_cast<std::size_t>(length) + 1);
    if (std::ranges::count(class_keys, word) == 0)
      name += word.starts_with("__int64") ? "long long" + std::string(word.substr(7)) : word;
    rest.remove_prefix(word.size());
  }
  return name;
}

/// Whether a declaration at namespace scope can give the enumeration the name that it has.
bool keeps_its_name(const HostType& type) {
  const std::string name = without_unnamed_namespaces(type.spelling);
  const bool is_hidden = name != type.spelling && block_defining(name, type.unit) != nullptr;
  return !is_local(type) && !is_nameless(type) && !is_hidden &&
         name.find_first_of("<({ $") == std::string::npos;
}

}  // namespace

std::string demangled(const char* mangled) {
  // No name of the Itanium ABI has a space.
  if (std::string_view(mangled).find(' ') != std::string_view::npos)
    return pointee_in_microsofts(mangled);
  std::string name = boost::core::demangle(mangled);
  // Device code has `std::pair`, and not libc++'s inline namespace around it.
  boost::replace_all(name, "std::__1::", "std::");
  respell_values<float, std::uint32_t>(name, "(float)[");
  respell_values<double, std::uint64_t>(name, "(double)[");
  return name;
}

std::string without_host_scopes(std::string_view spelling) {
  std::string name = without_unnamed_namespaces(spelling);
  if (constexpr std::string_view hidden = "bolt::cl::detail::iterators::";
      name.starts_with(hidden)) {
    name.replace(0, hidden.size(), "bolt::cl::");
  }
  for (const std::string_view function_end : {")::", ") const::"}) {
    if (const auto at = name.rfind(function_end); at != std::string::npos) {
      name.erase(0, at + function_end.size());
    }
  }
  return name;
}

bool has_enumerators(const HostType& type) {
  const Block* block = block_defining(type);
  return block != nullptr && !block->code.is_unmarked;
}

std::string enum_name(const HostType& type) {
  if (block_defining(type) != nullptr || keeps_its_name(type))
    return without_host_scopes(type.spelling);
  return unique_name("bolt_enum_", {std::string(type.mangled)});
}

void CodeList::expect(std::string name, const HostType& type) {
  const Block* block = block_defining(type);
  const bool is_renamed =
      without_arguments(name) != without_arguments(without_host_scopes(type.spelling));
  if (block == nullptr && is_renamed && !is_local(type) && type.is_bytewise)
    block = block_defining(name, type.unit);
  if (block != nullptr) {
    add(block->code);
  } else if (is_local(type) || !is_built_in(name)) {
    types_without_code.push_back(std::move(name));
  }
}

void CodeList::expect_arguments(const HostType& type) {
  if (type.spelling.find('<') == std::string::npos || block_defining(type) == nullptr) return;
  const std::string spelling = with_one_unnamed_spelling(type.spelling);
  for (auto at = std::ranges::find(spelling, '<'); at != spelling.end();) {
    const auto begin = std::find_if(at, spelling.end(), is_in_name);
    at = std::find_if_not(begin, spelling.end(), is_in_name);
    const std::string name(begin, at);
    const bool is_type = !name.empty() && name.front() != ':' && !frontend::is_keyword(name) &&
                         std::isdigit(static_cast<unsigned char>(name.front())) == 0;
    if (is_type) expect(without_unnamed_namespaces(name), {name, "", type.unit});
  }
}

void CodeList::expect_enum(const HostType& type, bool is_scoped, std::string_view base) {
  if (const Block* block = block_defining(type)) return add(block->code);
  std::string name = enum_name(type);
  if (name.starts_with("std::") && is_built_in(name)) return;
  const std::string own = parts_of(name).back();
  // Without a base, one small enumerator makes it promote to `int`.
  const std::string rest =
      base.empty() ? " { bolt_first_of_" + own + " };" : " : " + std::string(base) + " {};";
  std::string declaration =
      in_namespace(outer_scope(name), (is_scoped ? "enum class " : "enum ") + own + rest);
  opaque_enums.push_back(
      {std::move(name), std::move(declaration), without_host_scopes(type.spelling)});
}

}  // namespace bolt::cl::detail
