// Identifiers for the output. A local name ends in an underscore and a global one in a letter and a
// number, so they collide neither with each other nor with anything of OpenCL's.
#pragma once

#include <string>
#include <string_view>
#include <unordered_set>

namespace bolt::cl::detail::frontend {

/// Keeps what an identifier may hold, less the underscores at either end.
inline std::string stem_of(std::string_view hint) {
  std::string stem;
  for (const char c : hint) {
    const bool is_letter = (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
    if (is_letter || (!stem.empty() && (c == '_' || (c >= '0' && c <= '9')))) stem += c;
  }
  stem.erase(stem.find_last_not_of('_') + 1);
  return stem.empty() ? "unnamed" : stem;
}

inline std::string global_name(std::string_view hint, char kind, std::size_t number) {
  return stem_of(hint) + '_' + kind + std::to_string(number);
}

/// The names of one function or struct.
class LocalNames {
 public:
  std::string claim(std::string_view hint) {
    std::string stem = stem_of(hint) + '_';
    if (used_.insert(stem).second) return stem;
    for (;;) {
      std::string name = stem + std::to_string(++serial_) + '_';
      if (used_.insert(name).second) return name;
    }
  }

 private:
  std::unordered_set<std::string> used_;
  std::size_t serial_ = 0;
};

}  // namespace bolt::cl::detail::frontend
