// A command line for GCC or Clang, taken apart.
#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace bolt::cl::detail::cxx {

using Words = std::vector<std::string>;

class Command {
 public:
  /// `words` starts with the compiler, or with launchers such as ccache and then the compiler.
  explicit Command(const Words& words);

  /// The places of its C++ source files. There is none unless it makes code.
  std::vector<std::size_t> sources() const;
  const std::string& word(std::size_t place) const { return arguments_[place].words[0]; }

  /// Those of `-isystem`.
  std::vector<std::string> system_folders() const;

  struct Precompiled {
    std::string header;
    std::string file;
    bool is_clangs = false;
  };
  /// For its only `-include`. Empty if there is none.
  Precompiled precompiled_header() const;

  Words written() const { return without({}); }

  /// Preprocesses one source, and writes the dependency file that the whole command would.
  Words preprocessing(std::size_t source, const std::string& output) const;

  /// The command with these preprocessed files in the places of sources.
  Words compiling(const std::map<std::size_t, std::string>& preprocessed) const;

  /// The command as it was written, for the sake of its messages. It writes to `folder` alone.
  Words trying(std::size_t source, const std::string& folder) const;

  /// For when the command turns out to have failed after all.
  void remove_output() const;

 private:
  enum class Role : std::uint8_t {
    program,
    source,
    /// A file in another language, or for the linker.
    input,
    output,
    language,
    dependencies,
    preprocessor,
    /// It changes only how preprocessed text looks.
    printing,
    linker,
    /// Such as `-c`.
    stage,
    /// The command makes no code.
    no_code,
    other
  };

  /// An option with its operand.
  struct Argument {
    Role role;
    Words words;
    /// Each word follows an `-Xclang`.
    bool is_for_clang = false;

    void add_to(Words& line) const;
  };

  static Role role_of(const std::string& option);
  /// The operands of this option, whether they are joined to it or not.
  std::vector<std::string> operands_of(std::string_view option) const;
  bool has(Role role) const;
  Words without(std::initializer_list<Role> roles) const;

  std::vector<Argument> arguments_;
};

}  // namespace bolt::cl::detail::cxx
