// The users' code of one program: which pieces it holds, in which order, and what each of them
// sees.
#pragma once

#include <cstddef>
#include <list>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "bolt/cl/detail/source/code.h"
#include "frontend/frontend.h"
#include "programs/blocks.h"
#include "programs/reached_blocks.h"

namespace bolt::cl::detail {

/// Text from a macro keeps the place that it has in its translation unit, and brings all that it
/// mentions there: a missing overload would be no unknown name. Raw text has no such place. It
/// moves, and gets its blocks, when the front end misses a name.
class Sources {
 public:
  /// `requests` is the text of the unit's entries and layouts. Throws if a block would pass for a
  /// type that has no code.
  Sources(const CodeList& code, const std::string& requests,
          const std::vector<frontend::Macro>& macros);

  void write_to(frontend::Unit& unit) const;

  /// Whether bolt-cxx found any of the code.
  bool has_unmarked() const;

  /// Whether something changed that may make `unknown` known.
  bool supply(const frontend::Error::UnknownName& unknown);

  /// Leaves the asserts that mention a name to the host, or all of them if it is empty. Gives
  /// whether there were any.
  bool drop_asserts(std::string_view mentioned);

  /// From now on, the texts have the line breaks of the user's files.
  void restore_lines();

 private:
  struct Piece {
    explicit Piece(const Code& source) : code(source), reading(source) {}
    explicit Piece(const Block& of) : code(of.code), reading(*of.reading), block(&of) {}

    bool is_raw() const { return code.unit == UnitId::none; }
    bool declares(const std::string& name) const;
    bool uses(const Piece& other) const;

    Code code;
    Reading reading;
    const Block* block = nullptr;
    /// It brings in one of Bolt's names, which raw text does not get unasked.
    bool is_for_host_code = false;
  };
  using Pieces = std::list<Piece>;
  using Place = Pieces::iterator;

  bool sees(const Piece& user, const Piece& other) const;
  bool raw_text_sees(const Piece& other) const;

  void place_raw_text(const std::vector<Code>& listed);
  void complete();
  bool add_reached_blocks();
  void insert_in_order(Piece piece);
  void refuse_namesakes() const;
  Place place_of_block(const Block& block);

  bool supply_unasked(Place user);
  bool supply_opaque_enum(const std::string& name);
  bool supply_raw_text(const std::string& name, Place user);
  bool supply_linked_function(const std::string& name, Place user);
  bool supply_blocks_to_raw_text(const std::string& name, const Names& mentions, Place user,
                                 bool may_be_unmarked = true);
  bool supply_library_name(const std::string& name, Place user);
  bool insert_once(Piece piece, Place before);
  bool move(Place piece, Place before);

  const CodeList& code_;
  Names requested_;
  ReachedBlocks reach_;
  /// How many of its blocks are among the pieces.
  std::size_t blocks_placed_ = 0;
  Pieces pieces_;
  /// The units whose blocks raw text sees.
  std::set<UnitId> open_units_;
  /// Pieces of other units, and unmarked ones, that the requests or raw text name.
  std::set<const Piece*> asked_for_;
  std::set<std::pair<const Piece*, const Piece*>> moves_;
};

}  // namespace bolt::cl::detail
