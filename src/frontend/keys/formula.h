// Formulas: what a comparator computes, in terms of its two items and its own state.
#pragma once

#include <cstdint>
#include <exception>
#include <functional>
#include <set>
#include <vector>

#include "frontend/typed/tree.h"

namespace bolt::cl::detail::frontend {

/// The analysis has met something that it cannot be sure of.
struct Unproven : std::exception {};

inline void prove(bool condition) {
  if (!condition) throw Unproven();
}

/// The bits of `Formula::inputs`.
enum Input : std::uint8_t { left_item = 1, right_item = 2, both_items = 3, functor_state = 4 };

/// Equal formulas share one node.
struct Formula {
  enum class Kind : std::uint8_t {
    literal,
    undefined,
    /// As the expression of the kind `operation`. It has no effects.
    operation,
    /// `c ? x : y`, which evaluates only one side.
    select,
    aggregate,
    /// What an address within the inputs holds. They never change.
    load,
    /// A fact about key `index`: `bits` has a bit for each `Relation` under which it holds.
    relation,

    // Addresses. Their type is what they point to.
    /// `index` is an `Input`.
    input,
    /// Variable or temporary number `index`.
    object,
    /// Holds its operand.
    constant,
    /// Field or vector component `index`.
    field,
    /// Of an array.
    element,
    /// A pointer plus a number.
    offset,
    cast,
  };

  Kind kind = Kind::literal;
  Type type{};
  std::vector<const Formula*> operands{};
  std::size_t index = 0;
  std::uint64_t bits = 0;
  Expr::Kind operation = Expr::Kind::literal;
  std::string_view text{};
  Function* function = nullptr;

  // These follow from the above.
  std::uint8_t inputs = 0;
  std::size_t depth = 0;

  bool is(Kind other) const { return kind == other; }
  bool is(Expr::Kind other) const { return kind == Kind::operation && operation == other; }
  bool is_literal(std::uint64_t value) const { return is(Kind::literal) && bits == value; }
  /// Whether it is an address that is reached from another, its first operand.
  bool is_step() const { return kind >= Kind::field; }
  const Formula& operand(std::size_t i = 0) const { return *operands[i]; }
  /// Which of the two items it depends on.
  unsigned items() const { return inputs & unsigned{both_items}; }
  /// Of a literal.
  Number number() const;
};

/// Makes, simplifies and owns formulas. It gives up after a fixed amount of work.
class Formulas {
 public:
  const Formula& make(Formula formula);

  const Formula& literal(Type type, Number number);
  const Formula& truth(bool value) { return literal(bool_type(), {value}); }
  const Formula& operation(Expr::Kind kind, std::string_view text, Type type,
                           std::vector<const Formula*> operands);
  const Formula& negation(const Formula& condition);
  const Formula& select(const Formula& condition, const Formula& yes, const Formula& no);
  const Formula& load(const Formula& address, Type type);

  /// Of a class, an array or a vector.
  static std::size_t part_count(Type whole);
  static Type part_type(Type whole, std::size_t index);
  const Formula& part(const Formula& whole, std::size_t index);
  const Formula& address_of_part(const Formula& address, Type whole, std::size_t index);

  /// Replaces each outermost formula within `whole` for which `replacement` gives another.
  const Formula& rewrite(const Formula& whole,
                         const std::function<const Formula*(const Formula&)>& replacement);
  /// With the two items exchanged.
  const Formula& mirror(const Formula& formula);

  void spend() { prove(fuel_-- > 0); }

 private:
  struct ByContent {
    bool operator()(const Formula& a, const Formula& b) const;
  };

  /// Null if it is as simple as it gets.
  const Formula* simplified(const Formula& formula);
  const Formula* simplified_operation(const Formula& operation);
  const Formula* simplified_select(const Formula& choice);
  const Formula* simplified_offset(const Formula& offset);

  std::set<Formula, ByContent> all_;
  std::int64_t fuel_ = 400'000;
};

}  // namespace bolt::cl::detail::frontend
