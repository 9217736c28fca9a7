// Explicit conversions.
#include "frontend/resolve/expressions.h"

namespace bolt::cl::detail::frontend {
namespace {

Category category_of(Type reference) {
  return reference.is(Type::Kind::lvalue_reference) ? Category::lvalue : Category::xvalue;
}

/// Null where `static_cast` would only be an initialisation.
const Expr* cast_statically(Scope& scope, Type type, const Expr& operand) {
  const Type from = operand.type;
  if (type.is_void())
    return &new_expr(scope, Expr::Kind::convert, *operand.at, void_type(), {&operand});
  if (type.is_reference() && type.element().node == from.node && operand.is_glvalue() &&
      type.element().qualifiers.covers(from.qualifiers)) {
    return &make_relabel(scope, operand, type.element(), category_of(type));
  }
  if (type.is_reference() && operand.is_glvalue() && derives_from(type.element(), from)) {
    check_base_access(scope, *operand.at, type.element(), from);
    return &make_relabel(scope, to_derived(scope, operand, type.element()), type.element(),
                         category_of(type));
  }
  if (type.is_reference() && derives_from(from, type.element())) {
    check_base_access(scope, *operand.at, from, type.element());
    return &make_relabel(scope, to_base(scope, operand, type.element()), type.element(),
                         category_of(type));
  }
  if (type.is_pointer() && from.is_pointer() &&
      (derives_from(type.element(), from.element()) ||
       derives_from(from.element(), type.element()))) {
    return &convert_class_pointer(scope, to_value(scope, operand), type);
  }
  const bool restores_type = from.is_pointer() && from.element().is_void() && type.is_pointer();
  if (!restores_type && !(from.is_number() && type.is_number())) return nullptr;
  return &make_convert(scope, to_value(scope, operand), type);
}

/// Serves `const_cast` too: the host's compiler has told the two apart. Null if it does not apply.
const Expr* reinterpret(Scope& scope, const Token& at, Type type, const Expr& operand) {
  if (type.is_reference()) {
    if (!operand.is_glvalue()) return nullptr;
    const Expr& object =
        operand.type.node == type.element().node
            ? operand
            : make_dereference(scope, at,
                               make_convert(scope, make_address(scope, at, operand),
                                            scope.world.types.pointer_to(type.element())));
    return &make_relabel(scope, object, type.element(), category_of(type));
  }
  const Type from = decayed(scope, operand.type);
  if (type.is_pointer() && is_null_constant(operand)) return convert_standard(scope, operand, type);
  const bool applies = from.is_pointer() ? type.is_pointer() || type.is_integer()
                                         : from.is_integer() && type.is_pointer();
  return applies || from == type.plain() ? &make_convert(scope, to_value(scope, operand), type)
                                         : nullptr;
}

const Expr& initialize_result(Scope& scope, const Token& at, Type type, const Exprs& arguments,
                              bool is_list) {
  if (!type.is_array()) require_complete(type, at);
  const Expr& value = initialize_directly(scope, at, type, arguments, is_list);
  return type.is_reference() ? make_relabel(scope, value, value.type, category_of(type)) : value;
}

}  // namespace

const Expr& apply_cast(Scope& scope, const Token& at, std::string_view keyword, Type type,
                       const Expr& operand) {
  // A C-style cast reaches even a private base.
  const bool is_forced = keyword.empty() && (type.is_pointer() || type.is_reference());
  const Override probing(scope.world.is_probing, scope.world.is_probing && !is_forced);
  const bool may_convert = keyword.empty() || keyword == "static_cast";
  if (const Expr* result = may_convert ? cast_statically(scope, type, operand) : nullptr)
    return *result;
  const bool is_initialization =
      type.is_class() || (operand.type.is_class() && !type.is_reference()) ||
      keyword == "static_cast" || rank_conversion(scope, operand, type).is_viable();
  if (may_convert && is_initialization)
    return initialize_result(scope, at, type, {&operand}, false);
  if (const Expr* result = reinterpret(scope, at, type, operand)) return *result;
  ill_formed(at, "cannot cast " + in_quotes(to_string(operand.type)) + " to " +
                     in_quotes(to_string(type)));
}

const Expr& construct(Scope& scope, const Token& at, Type type, const Exprs& arguments,
                      bool is_list) {
  if (!is_list && arguments.size() == 1 && arguments[0]->type)
    return apply_cast(scope, at, "", type, *arguments[0]);
  if (type.is_void())
    return apply_cast(scope, at, "", type, make_literal(scope, at, int_type(), {}));
  return initialize_result(scope, at, type, arguments, is_list);
}

}  // namespace bolt::cl::detail::frontend
