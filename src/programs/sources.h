// The users' code of one program: which pieces it holds, in which order and in which form.
#pragma once

#include <cstddef>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "bolt/cl/detail/code.h"
#include "frontend/frontend.h"
#include "programs/blocks.h"

namespace bolt::cl::detail {

/// A missing overload or operator is no unknown name, so blocks are added as soon as they are
/// mentioned. All else is supplied when the front end misses it.
class Sources {
 public:
  /// `requests` is the text of the unit's entries and layouts.
  Sources(const CodeList& code, std::string requests);

  std::vector<frontend::Source> texts() const;

  /// Whether something changed that may make `unknown` known.
  bool supply(const frontend::Error::UnknownName& unknown);

  /// From now on, `texts` has the line breaks of the user's files.
  void restore_lines();

 private:
  struct Piece {
    Code code;
    const Block* block = nullptr;
    bool expanded = false;

    std::string text() const;
    bool expand_if_macro(const std::string& name);
  };

  void complete();
  void add_reached_blocks();
  void insert_in_order(const Block& block);
  bool supply_opencl_namesakes(std::size_t user);
  bool supply_definition(const std::string& name, std::size_t user);
  bool supply_blocks(const std::string& name, std::size_t user);
  bool supply_library_name(const std::string& name, std::size_t user);
  bool put_before(Piece piece, std::size_t user);

  std::vector<Piece> pieces_;
  /// Blocks that are asked for by a type or by raw text, whose other mentions do not count.
  std::vector<Code> wanted_;
  std::string requests_;
  std::set<std::pair<std::string, std::string>> moves_;
};

}  // namespace bolt::cl::detail
