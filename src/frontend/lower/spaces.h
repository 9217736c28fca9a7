// Address space inference. A value has one cell for each pointer or reference that can be reached
// from it, in the order of a walk over its type. Assignments and calls carry spaces between cells.
#pragma once

#include <array>
#include <deque>
#include <exception>
#include <map>
#include <unordered_map>
#include <utility>
#include <vector>

#include "frontend/typed/tree.h"

namespace bolt::cl::detail::frontend {

/// One space for each cell of a type. One that stays unknown is private.
using Spaces = std::vector<Space>;

/// Whether an object of this type has a pointer or reference among its own bytes.
bool holds_pointer(Type type);

/// Where each type's cells lie.
class Shapes {
 public:
  explicit Shapes(Definitions& definitions) : definitions_(definitions) {}

  /// The spaces that the type itself names.
  Spaces declared(Type type, const Token& at);

  /// The cells of one field among those of its class.
  template <class T, class Known>
  std::vector<T> of_field(Class& record, std::size_t field, const std::vector<T>& whole,
                          Known known) {
    const Shape& shape = shape_of(record, *record.at);
    if (!shape.is_linked) {
      return {whole.begin() + shape.offsets[field], whole.begin() + shape.offsets[field + 1]};
    }
    std::vector<T> fixed;
    for (const Space space : declared(record.fields[field].type, *record.at)) {
      fixed.push_back(known(space == Space::unknown ? Space::in_private : space));
    }
    return fixed;
  }

 private:
  struct Shape {
    /// The class points to its own kind and would have endless cells. It has none instead, and its
    /// pointers are private unless they say otherwise.
    bool is_linked = false;
    Spaces declared;
    std::vector<std::ptrdiff_t> offsets;
  };

  const Shape& shape_of(Class& record, const Token& at);
  bool reaches(const Class& from, const Class& target, std::vector<const Class*>& seen,
               const Token& at);

  Definitions& definitions_;
  std::unordered_map<const Class*, Shape> shapes_;
};

struct Cell {
  Space space = Space::unknown;
  /// Something relied on it while it was unknown.
  bool was_guessed = false;
};

using Cells = std::vector<Cell*>;

/// Thrown where the code needs an object in `Space::argument` to be the work-item's own.
struct NeedsOwnCopy : std::exception {
  explicit NeedsOwnCopy(const Token& use) : at(&use) {}
  const Token* at;
};

/// The cells of one function. It is lowered again, with the same cells, until no guess is
/// overturned.
class Inference {
 public:
  Cell* known(Space space) {
    return space == Space::unknown ? &cells_.emplace_back()
                                   : &known_[static_cast<std::size_t>(space)];
  }
  Cells cells_for(const Spaces& spaces);
  /// The cells of a variable or expression, which persist from pass to pass.
  Cells at_site(const void* site, const Spaces& declared);

  void unify(Cell* a, Cell* b, const Token& at);
  void unify(const Cells& a, const Cells& b, const Token& at);
  /// Reads cells for good; `peek` does not count as relying on them.
  static Spaces read(const Cells& cells);
  static Spaces peek(const Cells& cells);

  void demand_another_pass() { is_stale_ = true; }
  bool needs_another_pass() { return std::exchange(is_stale_, false); }

 private:
  std::array<Cell, 6> known_{{{},
                              {Space::in_private},
                              {Space::global},
                              {Space::local},
                              {Space::constant},
                              {Space::argument}}};
  std::deque<Cell> cells_;
  std::map<const void*, Cells> sites_;
  bool is_stale_ = false;
};

}  // namespace bolt::cl::detail::frontend
