#include "programs/compile_options.h"

#include <boost/tokenizer.hpp>
#include <string_view>
#include <vector>

#include "bolt/cl/detail/error.h"

namespace bolt::cl::detail {
namespace {

/// Splits at white space outside double quotes.
std::vector<std::string> words_of(const std::string& options) {
  using Separator = boost::escaped_list_separator<char>;
  const boost::tokenizer<Separator> tokens(options, Separator("", " \t\r\n", "\""));
  std::vector<std::string> words(tokens.begin(), tokens.end());
  std::erase(words, "");
  return words;
}

frontend::Macro macro_from(const std::string& definition) {
  const auto equals = definition.find('=');
  if (equals == std::string::npos) return {definition, "1"};
  return {definition.substr(0, equals), definition.substr(equals + 1)};
}

bool asks_for_fast_math(std::string_view option) {
  return option == "-cl-fast-relaxed-math" || option == "-cl-unsafe-math-optimizations";
}

}  // namespace

std::string apply_compile_options(const std::string& options, const Target& target,
                                  frontend::Unit& unit) {
  std::string for_driver;
  bool fast_math = false;
  const std::vector<std::string> words = words_of(options);
  for (auto word = words.begin(); word != words.end(); ++word) {
    const std::string& option = *word;
    const auto argument = [&] {
      if (option.size() > 2) return option.substr(2);
      if (++word == words.end()) {
        throw Error(CL_INVALID_BUILD_OPTIONS, "the compile option " + option + " needs a value");
      }
      return *word;
    };
    if (option.starts_with("-D")) {
      unit.macros.push_back(macro_from(argument()));
    } else if (option.starts_with("-U")) {
      std::erase_if(unit.macros, [name = argument()](const auto& m) { return m.name == name; });
    } else if (option.starts_with("-I")) {
      unit.include_directories.push_back(argument());
    } else if (option.starts_with("-x")) {
      argument();  // Bolt 1.x's `-x clc++`
    } else if (option == "-bolt-demote-double") {
      if (!target.limits.has_fp64) unit.target.doubles = frontend::DoubleSupport::demoted;
    } else {
      fast_math |= asks_for_fast_math(option);
      unit.target.contract_floating_point |= fast_math || option == "-cl-mad-enable";
      unit.target.flushes_denormal_floats |= option == "-cl-denorms-are-zero";
      for_driver += option + " ";
    }
  }
  if (!fast_math && target.device->rounds_divide_and_sqrt_correctly) {
    for_driver += "-cl-fp32-correctly-rounded-divide-sqrt ";
  }
  // A kernel serves ranges of any length, and would otherwise use offsets of 32 bits.
  if (target.device->soft_allocation_limit)
    for_driver += "-cl-intel-greater-than-4GB-buffer-required ";
  // Warnings would be about generated code, and some drivers print them on the program's stderr.
  return for_driver + "-w";
}

}  // namespace bolt::cl::detail
