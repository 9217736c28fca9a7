// Narrowing in braces. Compilers let it pass with a warning, except where code asks whether
// something would compile.
#include <algorithm>
#include <cmath>

#include "frontend/resolve/expressions.h"
#include "frontend/support/arithmetic.h"
#include "frontend/typed/evaluate.h"

namespace bolt::cl::detail::frontend {
namespace {

bool holds_all(Scalar to, Scalar from) {
  if (from == to) return true;
  if (is_floating(from) || is_floating(to)) return is_floating(from) && to > from;
  if (from == Scalar::boolean || to == Scalar::boolean) return from == Scalar::boolean;
  const ScalarTraits& source = traits(from);
  const ScalarTraits& target = traits(to);
  if (source.is_signed == target.is_signed) return target.size >= source.size;
  return target.is_signed && target.size > source.size;
}

bool holds(Scalar to, Scalar from, Number value) {
  const std::optional<Number> converted = convert_number(value, from, to);
  if (!converted) return false;
  // A floating constant may be rounded, but must not overflow.
  if (is_floating(from))
    return is_floating(to) && std::isfinite(converted->real) == std::isfinite(value.real);
  if (is_floating(to)) return convert_number(*converted, to, from) == value;
  return converted == value &&
         (value.as_signed() >= 0 || traits(from).is_signed == traits(to).is_signed);
}

/// An enumeration that names no base has only the values that its enumerators need.
bool holds_enumerators(Scalar to, Type enumeration) {
  const auto is_held = [&](const auto& named) {
    return holds(to, enumeration->promoted, named.second.back()->value);
  };
  return !is_floating(to) &&
         std::ranges::all_of(static_cast<const Scope*>(enumeration->owner)->entities, is_held);
}

bool narrows(Scope& scope, const Expr& from, Type to) {
  const Type source = from.type.is_class() ? scalar_conversion(from) : from.type;
  if (source.is_pointer() || source.is_array()) return to.is_bool();
  if (!source.is_number() || source.node == to.node) return false;
  const bool is_open_enum = source.is_enum() && !source->has_fixed_base;
  if (is_open_enum ? holds_enumerators(to->scalar, source) : holds_all(to->scalar, source->scalar))
    return false;
  const auto constant = evaluate_if_quick(to_scalar(scope, from), scope.world, scope.world.budget);
  return !constant || !holds(to->scalar, source->scalar, constant->number);
}

}  // namespace

void check_narrowing(Scope& scope, const Expr& from, Type to) {
  to = to.without_reference().plain();
  if (!scope.world.is_probing || !to.is_number() || !narrows(scope, from, to)) return;
  ill_formed(*from.at, "braces cannot narrow " + in_quotes(to_string(from.type)) + " to " +
                           in_quotes(to_string(to)));
}

}  // namespace bolt::cl::detail::frontend
