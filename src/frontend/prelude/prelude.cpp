#include "frontend/prelude/prelude.h"

#include <algorithm>
#include <array>
#include <bit>
#include <bitset>
#include <cmath>
#include <compare>

namespace bolt::cl::detail::frontend {
namespace {

struct Header {
  std::string_view path;
  std::string_view text;
};

using namespace std::string_view_literals;
constexpr auto headers = std::to_array<Header>({
#include "prelude.inc"
});

using HeaderSet = std::bitset<headers.size()>;
constexpr HeaderSet basic_headers{0b11};

/// Calls `visit` with each word that follows `directive` in the lines before the header's code.
void for_each_operand(std::string_view text, std::string_view directive, auto visit) {
  text = text.substr(0, text.find("\nnamespace"));
  for (auto at = text.find(directive); at != std::string_view::npos;
       at = text.find(directive, at)) {
    for (at += directive.size(); text[at] == ' ';) {
      const std::size_t begin = at + 1;
      at = text.find_first_of(" \n", begin);
      visit(text.substr(begin, at - begin));
    }
  }
}

/// Each name, with its header and all that this includes.
using Index = WordMap<HeaderSet>;

Index make_index() {
  // Every program has `size_t`, which is not a trait of `size`.
  Index index{{"size_t", {}}};
  WordMap<HeaderSet> by_stem;
  for (std::size_t i = basic_headers.count(); i < headers.size(); ++i) {
    const auto [path, text] = headers[i];
    const std::string_view file = path.substr(path.rfind('/') + 1);
    HeaderSet& needed = by_stem[file.substr(0, file.find('.'))].set(i);
    for_each_operand(text, "#include", [&](std::string_view name) {
      needed |= by_stem.at(name.substr(1, name.size() - 2));
    });
    for_each_operand(text, "#pragma provides",
                     [&](std::string_view name) { index[name] = needed; });
  }
  return index;
}

HeaderSet headers_for(std::string_view name) {
  // Never destroyed, because a static object's destructor may still translate.
  static const Index& index = *new Index(make_index());
  if (const auto found = index.find(name); found != index.end()) return found->second;
  return name.ends_with("_t") || name.ends_with("_v") ? headers_for(name.substr(0, name.size() - 2))
                                                      : HeaderSet();
}

std::vector<Origin> origins_of(HeaderSet chosen) {
  std::vector<Origin> origins;
  for (std::size_t i = 0; i < headers.size(); ++i) {
    if (!chosen[i]) continue;
    const auto [path, text] = headers[i];
    origins.push_back({.file = std::string(path.substr(path.find("prelude/"))),
                       .text = text,
                       .is_library = true,
                       .is_prelude = true});
  }
  return origins;
}

}  // namespace

std::vector<Macro> host_library_macros(const Host& host) {
  const auto spelled = [](int value) { return "int(" + std::to_string(value) + "L)"; };
  const auto integer = [](std::size_t size) -> const char* {
    if (size == 2) return "short";
    return size == 4 ? "int" : "long";
  };
  return {
      {"__INT64_TYPE__", host.int64_is_long ? "long" : "long long"},
      {"INT64_C(n)", host.int64_is_long ? "n##L" : "n##LL"},
      {"UINT64_C(n)", host.int64_is_long ? "n##UL" : "n##ULL"},
      {"__host_LONG_MAX", host.long_is_narrow ? "2147483647L" : "__opencl_LONG_MAX"},
      {"__host_ULONG_MAX", host.long_is_narrow ? "4294967295UL" : "__opencl_ULONG_MAX"},
      {"__INT_FAST16_TYPE__", integer(sizeof(std::int_fast16_t))},
      {"__INT_FAST32_TYPE__", integer(sizeof(std::int_fast32_t))},
      {"__HAS_LIBCXX__", host.has_libcxx ? "1" : "0"},
#ifdef __GLIBCXX__
      {"__HOST_HAS_LIBSTDCXX__", "1"},
#endif
#if defined(__aarch64__) || defined(_M_ARM64)
      {"__HOST_IS_ARM__", "1"},
#endif
      {"__UNORDERED__", spelled(std::bit_cast<signed char>(std::partial_ordering::unordered))},
      {"FP_NAN", std::to_string(FP_NAN)},
      {"FP_INFINITE", std::to_string(FP_INFINITE)},
      {"FP_ZERO", std::to_string(FP_ZERO)},
      {"FP_SUBNORMAL", std::to_string(FP_SUBNORMAL)},
      {"FP_NORMAL", std::to_string(FP_NORMAL)},
      {"FP_ILOGB0", spelled(FP_ILOGB0)},
      {"FP_ILOGBNAN", spelled(FP_ILOGBNAN)},
      {"__HYPOT_OF_INFINITY__", std::isnan(std::hypot(HUGE_VAL, 1.0, 1.0)) ? "NAN" : "INFINITY"},
      {"__BIT_WIDTH_TYPE__(T)", std::is_same_v<decltype(std::bit_width(0U)), int> ? "int" : "T"}};
}

std::vector<Origin> basic_prelude() { return origins_of(basic_headers); }

std::vector<Origin> prelude_for(std::span<const Token> program) {
  HeaderSet needed;
  // Past `using namespace std`, `namespace std {` or an alias of it, any word may be one of its
  // names.
  bool is_open = false;
  for (std::size_t i = 0; i < program.size(); ++i) {
    const Token& token = program[i];
    const bool may_be_standard = is_open || !token.location.origin->standard_calls.empty();
    if (token.is("<=>") || (may_be_standard && token.is_identifier()))
      needed |= headers_for(token.text);
    if (!token.is("std") || i + 2 >= program.size()) continue;
    if (program[i + 1].is("::")) {
      needed |= headers_for(program[i + 2].text);
    } else {
      is_open |= !token.location.origin->is_library;
    }
  }
  return origins_of(needed);
}

bool prelude_provides(std::string_view name) { return headers_for(name).any(); }

bool may_name_number(std::string_view name) {
  return name.ends_with("_t") || is_among(name, "streamsize streamoff");
}

}  // namespace bolt::cl::detail::frontend
