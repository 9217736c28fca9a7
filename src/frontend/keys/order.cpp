// A key can stand in only a few relations to the same key of another item. Each comparison of the
// two becomes a fact about that relation, and what is left is checked for all relations. Keys count
// as independent, so the proof also covers cases that cannot occur.
#include "frontend/keys/order.h"

#include <algorithm>
#include <array>
#include <limits>
#include <set>

#include "frontend/keys/memory.h"
#include "frontend/support/arithmetic.h"
#include "frontend/support/operators.h"

namespace bolt::cl::detail::frontend {

using Shape = Formula::Kind;

namespace {

/// Two values that stand for all those which are related alike.
struct Relation {
  double left;
  double right;
};

constexpr double no_number = std::numeric_limits<double>::quiet_NaN();
constexpr auto relations = std::to_array<Relation>(
    {{0, 1}, {1, 0}, {0, 0}, {1, 1}, {0, no_number}, {no_number, 0}, {no_number, no_number}});

/// A bit for each of the `relations`.
using Relations = std::uint64_t;
constexpr Relations left_is_less = 1, left_is_greater = 2, are_equal = 4, both_are_true = 8,
                    right_is_nan = 16, left_is_nan = 32, both_are_nans = 64;

/// How many bits of magnitude it holds exactly.
int digits_of(Scalar scalar) {
  const auto bytes = static_cast<int>(traits(scalar).size);
  if (scalar == Scalar::boolean) return 1;
  if (scalar == Scalar::half) return 11;
  if (is_floating(scalar)) return bytes == 4 ? 24 : 53;
  return 8 * bytes - (traits(scalar).is_signed ? 1 : 0);
}

/// Without the conversions around it that keep every value.
const Formula& unwidened(const Formula& number) {
  if (!number.is(Expr::Kind::convert)) return number;
  const Scalar from = number.operand().type->scalar;
  const Scalar to = number.type->scalar;
  const bool keeps_value = digits_of(from) <= digits_of(to) &&
                           (is_floating(to) || !is_floating(from)) &&
                           (traits(to).is_signed || !traits(from).is_signed);
  return keeps_value ? unwidened(number.operand()) : number;
}

bool is_of_one_item(const Formula& formula) {
  return formula.items() == left_item || formula.items() == right_item;
}

/// Gives up on what would make a kernel too long, or is no number at all.
void check_computable(const Formula& formula, int& room) {
  prove(--room > 0 && !formula.is(Shape::undefined) && !formula.is(Shape::aggregate));
  for (const Formula* operand : formula.operands) check_computable(*operand, room);
}

/// Whether it is harmless even where the comparator would not have computed it.
bool is_always_defined(const Formula& formula) {
  if (formula.is(Shape::load) && formula.type.is_pointer()) return false;
  if (formula.is(Shape::element) || formula.is(Shape::offset)) {
    const Formula& index = formula.operand(1);
    if (!index.is(Shape::literal)) return false;
    if (formula.is(Shape::element) && index.bits >= formula.operand().type->count) return false;
  }
  if (formula.is(Expr::Kind::binary) && is_among(formula.text, "/ %") &&
      !formula.type.is_floating()) {
    const Formula& divisor = formula.operand(1);
    if (!divisor.is(Shape::literal) || divisor.number().as_signed() <= 0) return false;
  }
  return std::ranges::all_of(formula.operands,
                             [](const Formula* operand) { return is_always_defined(*operand); });
}

void check_key(const Formula& key, bool is_always_computed) {
  int room = 1000;
  check_computable(key, room);
  prove(is_always_computed || is_always_defined(key));
}

class Proof {
 public:
  Proof(const Formula& precedes, Formulas& formulas) : formulas_(formulas) {
    const auto as_fact = [&](const Formula& each) { return fact_for(each); };
    in_relations_ = &formulas.rewrite(precedes, as_fact);
  }

  ProvenOrder order() {
    for (const bool excludes_nans : {false, true}) {
      excludes_nans_ = excludes_nans;
      if (auto parts = find_parts()) return {std::move(*parts), excludes_nans};
    }
    throw Unproven();
  }

 private:
  /// What the comparator comes to in each of several cases.
  using Cases = std::set<const Formula*>;

  const Formula& key_of(const Formula& number) {
    return number.items() == left_item ? number : formulas_.mirror(number);
  }

  /// The fact `x op y`, where `x` and `y` are one key of either item.
  const Formula& compared(const Formula& x, std::string_view op, const Formula* y) {
    const auto known = std::ranges::find(keys_, &key_of(x));
    Formula fact{Shape::relation, bool_type(), {}, static_cast<std::size_t>(known - keys_.begin())};
    if (known == keys_.end()) keys_.push_back(&key_of(x));
    for (std::size_t i = 0; i < relations.size(); ++i) {
      // A missing `y` is zero.
      const auto value = [&](const Formula* side) -> Number {
        if (side == nullptr) return {};
        return {0, side->items() == left_item ? relations.at(i).left : relations.at(i).right};
      };
      if (apply_binary(op, Scalar::native_double, value(&x), value(y)) == Number{1})
        fact.bits |= Relations{1} << i;
    }
    return formulas_.make(std::move(fact));
  }

  /// Null for a formula that only combines facts.
  const Formula* fact_for(const Formula& formula) {
    if (formula.is(Shape::literal)) return &formula;
    if (formula.is(Expr::Kind::binary) && is_comparison(formula.text)) {
      const Formula& x = unwidened(formula.operand());
      const Formula& y = unwidened(formula.operand(1));
      if (is_of_one_item(x) && (&y == &x || &y == &formulas_.mirror(x)))
        return &compared(x, formula.text, &y);
    }
    const bool converts = formula.is(Expr::Kind::convert);
    if (formula.items() == both_items) {
      prove(converts || formula.is(Shape::select) || formula.is(Expr::Kind::unary) ||
            formula.is(Expr::Kind::binary));
      return nullptr;
    }
    prove(formula.items() != 0);
    if (formula.type.is_bool() && converts && formula.operand().text == "isnan") {
      const Formula& x = unwidened(formula.operand().operand());
      return &compared(x, "!=", &x);
    }
    if (formula.is(Expr::Kind::unary) || (converts && formula.operand().type.is_bool()))
      return nullptr;
    prove(formula.type.is_bool());
    return &compared(formula, "!=", nullptr);
  }

  Relations possible(std::size_t key) const {
    const Type type = keys_[key]->type;
    const Relations of_numbers = left_is_less | left_is_greater | are_equal;
    if (type.is_bool()) return of_numbers | both_are_true;
    if (!type.is_floating() || excludes_nans_) return of_numbers;
    return of_numbers | right_is_nan | left_is_nan | both_are_nans;
  }

  Cases where(const Cases& cases, std::size_t key, Relations wanted) {
    Cases narrowed;
    for (std::size_t i = 0; i < relations.size(); ++i) {
      if (((wanted & possible(key)) >> i & 1) == 0) continue;
      const auto settle = [&](const Formula& fact) {
        const bool is_settled = fact.is(Shape::relation) && fact.index == key;
        return is_settled ? &formulas_.truth((fact.bits >> i & 1) != 0) : nullptr;
      };
      for (const Formula* each : cases) narrowed.insert(&formulas_.rewrite(*each, settle));
    }
    return narrowed;
  }

  /// Whether all the cases give `answer`, however the keys are related.
  bool always(Cases cases, bool answer) {
    for (std::size_t key = 0;; ++key) {
      cases.erase(&formulas_.truth(answer));
      if (cases.empty()) return true;
      if (key == keys_.size() || cases.contains(&formulas_.truth(!answer))) return false;
      cases = where(cases, key, ~Relations{0});
    }
  }

  /// The key that decides wherever it does not tie, and whether it descends.
  std::optional<std::pair<std::size_t, bool>> deciding_key(const Cases& cases,
                                                           const std::set<std::size_t>& left) {
    for (const std::size_t key : left) {
      for (const bool descends : {false, true}) {
        const Relations before = (descends ? left_is_greater : left_is_less) | right_is_nan;
        const Relations after = (descends ? left_is_less : left_is_greater) | left_is_nan;
        if (always(where(cases, key, before), true) && always(where(cases, key, after), false))
          return std::pair(key, descends);
      }
    }
    return std::nullopt;
  }

  std::optional<std::vector<ProvenOrder::Part>> find_parts() {
    std::vector<ProvenOrder::Part> parts;
    std::set<std::size_t> left;
    for (std::size_t key = 0; key < keys_.size(); ++key) left.insert(key);
    for (Cases ties{in_relations_}; !always(ties, false);) {
      const auto found = deciding_key(ties, left);
      if (!found) return std::nullopt;
      const auto [key, descends] = *found;
      // The answer depends on the first key whatever the others are, so no call goes without it.
      check_key(*keys_[key], parts.empty());
      parts.push_back({keys_[key], descends});
      left.erase(key);
      ties = where(ties, key, are_equal | both_are_true | both_are_nans);
    }
    // Only the parts are searched for NaNs.
    const auto is_real = [&](std::size_t key) { return keys_[key]->type.is_floating(); };
    if (excludes_nans_ && std::ranges::any_of(left, is_real)) return std::nullopt;
    return parts;
  }

  Formulas& formulas_;
  /// Of the left item.
  std::vector<const Formula*> keys_;
  const Formula* in_relations_ = nullptr;
  bool excludes_nans_ = false;
};

/// A condition on the functor's state alone that lies outside the keys, or null.
const Formula* find_setting(const Formula& precedes, Formulas& formulas) {
  const Formula* setting = nullptr;
  formulas.rewrite(precedes, [&](const Formula& each) -> const Formula* {
    if (setting == nullptr && each.inputs == functor_state && each.type.is_bool()) setting = &each;
    return each.items() == both_items ? nullptr : &each;
  });
  return setting;
}

}  // namespace

ProvenOrder prove_order(const Formula& precedes, Formulas& formulas) {
  const Formula* setting = find_setting(precedes, formulas);
  if (setting == nullptr) return Proof(precedes, formulas).order();

  // The keys of both settings follow each other, and those of the other setting are all zero.
  check_key(*setting, false);
  ProvenOrder both;
  for (const bool is_set : {true, false}) {
    const auto settle = [&](const Formula& each) {
      return &each == setting ? &formulas.truth(is_set) : nullptr;
    };
    const ProvenOrder one = prove_order(formulas.rewrite(precedes, settle), formulas);
    const Formula& applies = is_set ? *setting : formulas.negation(*setting);
    for (const auto [number, descends] : one.parts) {
      const Formula& zero = formulas.literal(number->type, {});
      both.parts.push_back({&formulas.select(applies, *number, zero), descends});
    }
    both.excludes_nans |= one.excludes_nans;
  }
  return both;
}

}  // namespace bolt::cl::detail::frontend
