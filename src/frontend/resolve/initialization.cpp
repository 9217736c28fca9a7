// The forms of initialisation, apart from aggregates.
#include "frontend/resolve/expressions.h"

namespace bolt::cl::detail::frontend {
namespace {

using Kind = Expr::Kind;

[[noreturn]] void cannot_convert(const Expr& from, Type to) {
  ill_formed(*from.at, "cannot convert " + in_quotes(to_string(from.type)) + " to " +
                           in_quotes(to_string(to)));
}

const Expr& convert_by_user(Scope& scope, const Expr& from, Type to, bool is_direct) {
  const Overloads overloads = user_conversions(scope, from, to, is_direct);
  if (overloads.empty()) cannot_convert(from, to);
  return convert(scope, make_call(scope, *from.at, overloads.choose({&from})), to);
}

/// Swizzles have no address, and a packed field may have a misaligned one.
bool is_addressable(const Expr& object) {
  if (object.kind == Kind::swizzle)
    return object.text.size() == 1 && is_addressable(object.operand());
  if (object.kind != Kind::member) return true;
  const Field& field = object.operand().type->record->fields[object.index];
  return (!field.is_packed || alignment_of(field.type) == 1) && is_addressable(object.operand());
}

const Expr& bind_reference(Scope& scope, const Expr& from, Type reference) {
  const Type referent = reference.element();
  if (derives_from(from.type, referent)) {
    check_base_access(scope, *from.at, from.type, referent);
    return bind_reference(scope, to_base(scope, from, referent), reference);
  }
  const auto bind = [&](const Expr& object) -> const Expr& {
    return make_relabel(scope, to_glvalue(scope, object), referent, Category::lvalue);
  };
  if (binds_directly(from, reference)) {
    if (is_addressable(from)) return bind(from);
    if (!accepts_temporary(reference) || referent.is_array()) {
      refuse(*from.at, "a reference to a swizzle or a packed field");
    }
    return bind(make_load(scope, from));
  }
  if (from.type.node == referent.node) cannot_convert(from, reference);
  if (from.type.is_class()) return convert_by_user(scope, from, reference, false);
  if (!accepts_temporary(reference)) cannot_convert(from, reference);
  return bind(convert(scope, from, referent.plain()));
}

const Expr& initialize_from_string(Scope& scope, const Expr& string, Type type) {
  Exprs characters;
  for (const char c : std::string(string.text) + '\0') {
    characters.push_back(
        &make_literal(scope, *string.at, int_type(), {static_cast<unsigned char>(c)}));
  }
  return initialize_aggregate(scope, *string.at, type, characters, false);
}

const Expr& run_constructor(Scope& scope, const Token& at, Type type, const Exprs& arguments,
                            bool allows_explicit, Expr::Order order = Expr::Order::any) {
  const Overloads overloads =
      constructors(scope, at, type, arguments, {.allows_explicit = allows_explicit});
  const Candidate& chosen = overloads.choose(arguments);
  // Only braces order the arguments.
  if (order == Expr::Order::forward) {
    for (std::size_t i = 0; i < std::min(arguments.size(), chosen.routine->parameters.size()); ++i)
      check_narrowing(scope, *arguments[i], chosen.routine->parameters[i]->type);
  }
  return make_call(scope, at, chosen, order);
}

/// Copies or moves an object of the same class; a prvalue is the new object itself.
const Expr& copy_object(Scope& scope, const Expr& from, bool allows_explicit) {
  if (!from.is_glvalue() || scope.is_bytewise) return make_load(scope, from);
  return run_constructor(scope, *from.at, from.type.plain(), {&from}, allows_explicit);
}

const Expr& initialize_from_list(Scope& scope, const Expr& list, Type type, bool is_direct) {
  const Token& at = *list.at;
  const Exprs& elements = list.operands;
  const bool is_single = elements.size() == 1 && elements[0]->type;
  if (type.is_reference()) {
    const bool is_related = is_single && is_or_derives_from(elements[0]->type, type.element());
    return bind_reference(
        scope, is_related ? *elements[0] : initialize_from_list(scope, list, type.element(), false),
        type);
  }
  if (type.is_class() && !elements.empty()) {
    if (listed_type(type)) return make_initializer_list(scope, list, type);
    const Overloads overloads = list_constructors(scope, list, type);
    if (!overloads.empty()) return make_call(scope, at, overloads.choose({&list}));
  }
  const bool is_whole =
      is_single &&
      (is_or_derives_from(elements[0]->type, type) ||
       (elements[0]->kind == Kind::string && type.is_array() && type.element().is_integer()));
  if (!is_whole) {
    if (is_aggregate(type, at)) return initialize_aggregate(scope, at, type, elements);
    if (elements.empty()) return value_initialize(scope, at, type);
    if (type.is_vector()) return initialize_vector(scope, at, type, elements, true);
    if (type.is_class())
      return run_constructor(scope, at, type, elements, true, Expr::Order::forward);
    if (!is_single) cannot_convert(list, type);
  }
  check_narrowing(scope, *elements[0], type);
  if (!is_direct) return convert(scope, *elements[0], type);
  return type.is_enum() ? apply_cast(scope, at, "static_cast", type, *elements[0])
                        : initialize_directly(scope, at, type, elements);
}

const Expr& repeat(Scope& scope, Type array, const Expr& element) {
  const bool is_uniform = element.kind == Kind::uninitialized || element.kind == Kind::zero;
  Expr& whole =
      new_expr(scope, is_uniform ? element.kind : Kind::aggregate, *element.at, array.plain());
  whole.filler = &element;
  whole.has_effects = element.has_effects;
  return whole;
}

}  // namespace

const Expr& convert(Scope& scope, const Expr& from, Type to) {
  const auto level = scope.world.budget.descend(*from.at);
  if (from.kind == Kind::braces) return initialize_from_list(scope, from, to, false);
  if (!from.type) ill_formed(*from.at, "a designator can initialise only a member of an aggregate");
  if (to.is_reference()) return bind_reference(scope, from, to);
  if (to.is_array() && from.kind == Kind::string) return initialize_from_string(scope, from, to);
  if (to.is_class() && from.type.node == to.node) return copy_object(scope, from, false);
  if (derives_from(from.type, to))
    return run_constructor(scope, *from.at, to.plain(), {&from}, false);
  if (to.is_class() || from.type.is_class()) return convert_by_user(scope, from, to.plain(), false);
  const Expr* converted = convert_standard(scope, from, to);
  if (converted == nullptr) cannot_convert(from, to);
  return *converted;
}

const Expr& initialize_directly(Scope& scope, const Token& at, Type type, const Exprs& arguments,
                                bool is_list) {
  if (is_list) return initialize_from_list(scope, *arguments[0], type, true);
  if (arguments.empty()) return value_initialize(scope, at, type);
  const Expr& first = *arguments[0];
  if (type.is_class()) {
    if (arguments.size() == 1 && first.type.node == type.node)
      return copy_object(scope, first, true);
    // An explicit conversion function may supply the argument of a copy or move constructor.
    const bool may_convert = arguments.size() == 1 && first.type.is_class() &&
                             !find_members(first.type, ast::conversion_name, at).empty();
    if ((may_convert || is_aggregate(type, at)) &&
        constructors(scope, at, type, arguments).empty()) {
      if (may_convert && !user_conversions(scope, first, type.plain(), true).empty())
        return convert_by_user(scope, first, type.plain(), true);
      if (is_aggregate(type, at)) return initialize_aggregate(scope, at, type, arguments, false);
    }
    return run_constructor(scope, at, type, arguments, true);
  }
  if (type.is_vector() && !first.type.is_class())
    return initialize_vector(scope, at, type, arguments, false);
  if (type.is_array() && first.kind != Kind::string)
    return initialize_aggregate(scope, at, type, arguments, false);
  if (arguments.size() > 1) ill_formed(at, in_quotes(to_string(type)) + " takes one initialiser");
  if (first.type.is_class() && !type.is_reference())
    return convert_by_user(scope, first, type.plain(), true);
  if (type.is_bool() && first.type.is(Type::Kind::null_pointer))
    return make_literal(scope, at, type, {});
  return convert(scope, first, type);
}

const Expr& initialize(Scope& scope, Type type, const ast::Initializer& initializer) {
  const ast::Expr& written = *initializer.expr;
  if (written.kind == ast::Expr::Kind::parentheses) {
    return initialize_directly(scope, *written.at, type, resolve_all(scope, written.operands));
  }
  const Expr& value = resolve(scope, written);
  return initializer.is_direct ? initialize_from_list(scope, value, type, true)
                               : convert(scope, value, type);
}

const Expr& default_initialize(Scope& scope, const Token& at, Type type) {
  if (type.is_reference()) ill_formed(at, "a reference needs an initialiser");
  if (scope.is_bytewise || !type.innermost().is_class())
    return new_expr(scope, Kind::uninitialized, at, type.plain());
  if (type.is_array()) return repeat(scope, type, default_initialize(scope, at, type.element()));
  return run_constructor(scope, at, type, {}, true);
}

const Expr& value_initialize(Scope& scope, const Token& at, Type type) {
  if (type.is_reference()) ill_formed(at, "a reference needs an initialiser");
  if (type.is_number()) return make_literal(scope, at, type, {});
  if (type.is_array()) return repeat(scope, type, value_initialize(scope, at, type.element()));
  if (type.is_class()) {
    const Expr& object = run_constructor(scope, at, type, {}, true);
    if (object.kind == Kind::aggregate) return object;
    if (object.kind == Kind::construct) {
      Expr& zeroed = scope.world.arena.make(object);
      zeroed.is_zeroed =
          static_cast<const Routine*>(object.function)->special != Routine::Special::none;
      return zeroed;
    }
  }
  return new_expr(scope, Kind::zero, at, type.plain());
}

const Expr& copy_array(Scope& scope, const Expr& source) {
  const Token& at = *source.at;
  if (source.has_effects) refuse(at, "copying an array that a call or an assignment gives");
  Expr& whole = new_expr(scope, Kind::aggregate, at, source.type.plain());
  whole.variable = &new_variable(scope, "i", size_type(), at);
  const Expr& element = make_element(scope, source, make_variable(scope, at, *whole.variable));
  whole.filler = element.type.is_array()
                     ? &copy_array(scope, element)
                     : &initialize_directly(scope, at, element.type.plain(), {&element});
  whole.has_effects = whole.filler->has_effects;
  whole.may_be_constant = false;
  return whole;
}

const Expr& to_condition(Scope& scope, const Expr& expr) {
  return initialize_directly(scope, *expr.at, bool_type(), {&expr});
}

}  // namespace bolt::cl::detail::frontend
