// No name joins the prelude without a case that compares it with the host's.
#include <gtest/gtest.h>

#include <filesystem>
#include <fstream>
#include <set>
#include <string>

#include "frontend/frontend.h"

namespace {

namespace frontend = bolt::cl::detail::frontend;
namespace fs = std::filesystem;

/// What the headers provide, and the macros that every program has.
std::set<std::string> prelude_names() {
  std::set<std::string> names;
  for (const fs::path& path : fs::directory_iterator(BOLT_SOURCE_DIR "/src/frontend/prelude")) {
    std::ifstream file(path);
    for (std::string line; std::getline(file, line);) {
      const std::vector<std::string> words = frontend::identifiers_in(line);
      if (line.starts_with("#pragma provides")) names.insert(words.begin() + 2, words.end());
      if (path.stem() == "macros" && line.starts_with("#define")) names.insert(words.at(1));
    }
  }
  std::erase_if(names, [](const std::string& name) {
    return name.starts_with('_') || name.starts_with("CL_VERSION") || name.starts_with("BOLT_");
  });
  return names;
}

TEST(Prelude, EveryNameIsInACase) {
  std::set<std::string> used;
  for (const fs::path& path : fs::directory_iterator(BOLT_SOURCE_DIR "/test/dialect/cases")) {
    for (const std::string& word :
         frontend::identifiers_in(frontend::text_of_file(path.string()).value_or("")))
      used.insert(word);
  }
  const std::set<std::string> names = prelude_names();
  ASSERT_TRUE(names.contains("ilogb") && names.contains("INFINITY"));
  for (const std::string& name : names)
    EXPECT_TRUE(used.contains(name) || used.contains(name + "_t") || used.contains(name + "_v"))
        << name;
}

}  // namespace
