// Function calls.
#include <algorithm>

#include "frontend/resolve/expressions.h"

namespace bolt::cl::detail::frontend {
namespace {

using Kind = Expr::Kind;

const Expr& default_argument(const Routine& routine, std::size_t index) {
  return resolve(*routine.scope->parent, *routine.defaults[index]);
}

const Expr& apply_trivial(Scope& scope, const Token& at, const Routine& routine,
                          const Exprs& operands) {
  if (operands.empty()) return new_expr(scope, Kind::uninitialized, at, routine.record->type);
  const Expr& source = make_load(scope, *operands.back());
  return routine.is_constructor ? source : make_assign(scope, at, *operands[0], source);
}

std::optional<TemplateArguments> explicit_arguments(Scope& scope, const ast::NamePart& name) {
  if (!name.has_arguments) return std::nullopt;
  return resolve_arguments(scope, name.arguments);
}

const Expr& call_members(Scope& scope, const Token& at, const Entities& functions,
                         const Expr& object, const Exprs& arguments,
                         const std::optional<TemplateArguments>& given = {}) {
  Overloads overloads(scope, at, functions[0]->name);
  overloads.add(functions, arguments, {.object = &object, .given = given ? &*given : nullptr});
  return make_call(scope, at, overloads.choose(arguments));
}

const Expr& call_object(Scope& scope, const Token& at, const Expr& object, const Exprs& arguments) {
  const Entities functions = find_members(object.type, "operator()", at);
  if (functions.empty()) ill_formed(at, in_quotes(to_string(object.type)) + " cannot be called");
  return call_members(scope, at, functions, object, arguments);
}

/// On the host, <math.h> matches numbers exactly, and with functions that are no templates.
bool loses_to_standard_math(const Candidate& candidate, bool is_exact) {
  const auto is_inexact = [](const Conversion& each) {
    return each.rank != Conversion::Rank::exact;
  };
  const auto is_class = [](const Expr* each) { return each->type.is_class() || !each->type; };
  const auto has_overload = [&](const Expr* each) {
    return each->type.is_floating() ||
           (candidate.routine->name == "abs" && each->type.plain() == promoted(each->type) &&
            each->type.is_integer());
  };
  if (std::ranges::any_of(candidate.arguments, is_class)) return false;
  return std::ranges::any_of(candidate.conversions, is_inexact) ||
         (candidate.routine->primary != nullptr && is_exact &&
          std::ranges::all_of(candidate.arguments, has_overload));
}

/// The arguments as C's own function takes them, if that is all that the host has found.
Exprs for_c_function(Scope& scope, std::string_view name, const Entities& found, Exprs arguments) {
  const auto has_overloads = [](const Entity* each) {
    return each->kind == Entity::Kind::builtin && !each->lacks_overloads;
  };
  const bool is_for_float = name.ends_with('f') && !is_among(name, "erf modf");
  if (!is_standard_math(name) || is_for_float || std::ranges::any_of(found, has_overloads))
    return arguments;
  for (const Expr*& each : arguments) {
    if (name == "abs" && each->type.is_arithmetic()) {
      each = &convert(scope, *each, int_type());
    } else if (each->type.is_floating()) {
      each = &convert(scope, *each, scope.world.types.scalar(Scalar::native_double));
    }
  }
  return arguments;
}

const Expr& call_free(Scope& scope, const ast::Name& name, const Entities& found,
                      const Exprs& arguments) {
  const Token& at = *name.last().at;
  const std::string_view text = name.last().text;
  const auto given = explicit_arguments(scope, name.last());
  Overloads overloads(scope, at, text);
  overloads.add(found, arguments, {.given = given ? &*given : nullptr});

  const bool sees_builtin =
      std::ranges::find(found, Entity::Kind::builtin, &Entity::kind) != found.end();
  const Candidate* best = overloads.best();
  const Exprs converted = sees_builtin ? for_c_function(scope, text, found, arguments) : arguments;
  const auto has_same_type = [](const Expr* a, const Expr* b) {
    return a->type.node == b->type.node;
  };
  const bool is_exact = std::ranges::equal(arguments, converted, has_same_type);
  const bool prefers_builtin =
      overloads.empty() ? sees_builtin || (!name.is_qualified() && may_mean_opencl(at, text))
                        : sees_builtin && is_standard_math(text) &&
                              (best == nullptr || loses_to_standard_math(*best, is_exact));
  if (const Expr* call =
          prefers_builtin && !given ? call_builtin(scope, at, text, converted) : nullptr)
    return *call;
  if (!sees_builtin) require_no_rival(scope, name.last(), found, arguments, best);
  try {
    return make_call(scope, at, best != nullptr ? *best : overloads.choose(arguments));
  } catch (const IllFormed& error) {
    if (!overloads.empty()) throw;
    // More source may supply the function, or the overload that is missing.
    const std::string message =
        std::ranges::all_of(found, is_hosts_own)
            ? describe(at, in_quotes(text) + " is not declared in device code")
            : error.what();
    throw IllFormed(message, unknown_name(*name.parts[0].at));
  }
}

/// Whether the host's compiler has said that this plain call, whose lookup gave `found`, is one of
/// `std::name`.
bool is_standard_on_host(Scope& scope, const ast::NamePart& name, const Entities& found,
                         const Exprs& arguments) {
  const Origin& origin = *name.at->location.origin;
  if (origin.standard_calls.empty() || arguments.empty()) return false;
  // It was asked about arguments of one type, at the place around the text.
  const Expr& first = *arguments[0];
  const bool is_list = first.kind == Kind::braces && !first.operands.empty();
  Type type = (is_list ? first.operand() : first).type;
  const auto is_other_number = [&](const Expr* each) {
    return each->type.is_number() && each->type.node != type.node;
  };
  if (const auto given = explicit_arguments(scope, name); given && !given->empty()) {
    type = given->front().type;
  } else if (std::ranges::any_of(arguments, is_other_number)) {
    return false;
  }
  if (!type.is_arithmetic()) return false;
  const std::string call = std::string(name.text)
                               .append("(")
                               .append(scope.world.types.host_name(type->scalar))
                               .append(")");
  if (std::ranges::count(origin.standard_calls, call) == 0) return false;

  std::vector<Scope*> namespaces;
  for (Scope* each = &scope; each != nullptr; each = each->parent) {
    if (each->kind == Scope::Kind::name_space) namespaces.insert(namespaces.begin(), each);
  }
  Scope& place = *namespaces[std::min(origin.depth, namespaces.size() - 1)];
  return find_unqualified(place, name.text, *name.at) == found;
}

const Expr& call_named(Scope& scope, const ast::Expr& callee, const Exprs& arguments) {
  const ast::Name& name = *callee.name;
  const Token& at = *name.last().at;
  Entities found = look_up(scope, name);
  if (!name.is_qualified() && is_standard_on_host(scope, name.last(), found, arguments))
    return call_free(scope, name, find_standard(scope, name.last().text), arguments);
  if (!found.empty() && found[0]->kind != Entity::Kind::function &&
      found[0]->kind != Entity::Kind::builtin) {
    if (found[0]->kind == Entity::Kind::class_template && !name.last().has_arguments)
      return construct(scope, at, deduce_class(scope, *found[0], at, arguments), arguments, false);
    if (const Type type = type_named(scope, *found[0], name.last()))
      return construct(scope, at, type, arguments, false);
    return call_object(scope, at, resolve_entity(scope, found, name), arguments);
  }
  const Scope* home = found.empty() ? nullptr : found[0]->scope;
  if (home != nullptr && home->kind == Scope::Kind::record) {
    const Expr* object = current_object(scope, at);
    if (object != nullptr && is_or_derives_from(object->type, home->record->type)) {
      return call_members(scope, at, found, qualified_object(scope, *object, name), arguments,
                          explicit_arguments(scope, name.last()));
    }
  } else if (!name.is_qualified() && !callee.is_parenthesised) {
    add_associated(scope, name.last().text, arguments, at, found);
  }
  return call_free(scope, name, found, arguments);
}

const Expr& call_routine(Scope& scope, const Token& at, const Candidate& chosen,
                         Expr::Order order) {
  Routine& routine = *chosen.routine;
  if (routine.is_deleted) ill_formed(at, in_quotes(to_string(routine)) + " is deleted");
  const Expr* object = chosen.has_object ? chosen.arguments[0] : nullptr;
  check_access(scope, at, routine, object);
  Exprs operands;
  if (object != nullptr && routine.self != nullptr) {
    const Type self = routine.self->type.element();
    operands.push_back(&make_relabel(scope, to_glvalue(scope, to_base(scope, *object, self)), self,
                                     Category::lvalue));
  }
  for (std::size_t i = 0; i < routine.parameters.size(); ++i) {
    const std::size_t position = i + chosen.has_object;
    const Expr& argument = position < chosen.arguments.size() ? *chosen.arguments[position]
                                                              : default_argument(routine, i);
    operands.push_back(&convert(scope, argument, routine.parameters[i]->type));
  }
  // The target may be a base whose last bytes belong to other members.
  const bool spares_tail =
      routine.is_trivial && !routine.is_constructor && routine.record->lends_bytes();
  if (routine.is_trivial && !spares_tail) return apply_trivial(scope, at, routine, operands);

  const Type result = routine.is_constructor ? routine.record->type : result_of(routine, at);
  Expr& call = new_result(scope, routine.is_constructor ? Kind::construct : Kind::call, at, result,
                          std::move(operands));
  call.function = &routine;
  call.order = order;
  call.may_be_constant &= routine.is_constexpr;
  if (object == nullptr || routine.self != nullptr || !object->has_effects) return call;
  return builtin_binary(scope, at, ",", *object, call);
}

}  // namespace

const Expr& make_call(Scope& scope, const Token& at, const Candidate& chosen, Expr::Order order) {
  const Expr& call = call_routine(scope, at, chosen, order);
  return chosen.heir == nullptr ? call : construct_heir(scope, *chosen.heir, call);
}

const Expr& resolve_call(Scope& scope, const ast::Expr& call) {
  const ast::Expr& callee = *call.operands[0];
  const auto arguments = [&] { return resolve_all(scope, std::span(call.operands).subspan(1)); };
  if (callee.kind == ast::Expr::Kind::name) return call_named(scope, callee, arguments());
  if (callee.kind != ast::Expr::Kind::member)
    return call_object(scope, *call.at, resolve(scope, callee), arguments());
  const Expr& object = resolve_object(scope, callee);
  const Entities found = find_accessed(scope, object, callee);
  if (found[0]->kind != Entity::Kind::function) {
    return call_object(scope, *call.at, resolve_member(scope, callee, object), arguments());
  }
  return call_members(scope, *callee.at, found, object, arguments(),
                      explicit_arguments(scope, callee.name->last()));
}

const Expr& call_member_or_free(Scope& scope, const Token& at, std::string_view name,
                                const Expr& object, const TemplateArguments* given) {
  Entities found = find_members(object.type, name, at);
  if (given != nullptr && std::ranges::none_of(found, &Entity::is_template)) found.clear();
  const bool is_member = !found.empty();
  const Exprs arguments = is_member ? Exprs() : Exprs{&object};
  add_associated(scope, name, arguments, at, found);
  Overloads overloads(scope, at, name);
  overloads.add(found, arguments, {.object = is_member ? &object : nullptr, .given = given});
  return make_call(scope, at, overloads.choose(arguments));
}

const Expr& call_standard(Scope& scope, const Token& at, std::string_view name,
                          const Exprs& arguments) {
  Overloads overloads(scope, at, name);
  overloads.add(find_standard(scope, name), arguments, {});
  return make_call(scope, at, overloads.choose(arguments));
}

}  // namespace bolt::cl::detail::frontend
