// Function signatures, instances of function templates, and finding a function's body.
#include <algorithm>

#include "frontend/prelude/prelude.h"
#include "frontend/resolve/expressions.h"

namespace bolt::cl::detail::frontend {
namespace {

/// Calls `visit` with the parameter's type, or with each type of a pack.
void for_each_parameter(Scope& scope, const ast::Parameter& parameter,
                        const std::function<void(Type)>& visit) {
  const auto visit_one = [&](Scope& inner) {
    const Type type = resolve_type(inner, *parameter.type);
    if (type.is_void()) ill_formed(*parameter.at, "a parameter cannot be void");
    visit(type.is_array() ? decayed(inner, type) : type);
  };
  parameter.is_pack ? expand_pack(scope, *parameter.at, visit_one) : visit_one(scope);
}

void declare_parameter(Routine& routine, const ast::Parameter& parameter) {
  Scope& scope = *routine.scope;
  Entity pack{Entity::Kind::pack, parameter.name};
  for_each_parameter(scope, parameter, [&](Type type) {
    if (type.qualifiers.space > Space::in_private) {
      fail(*parameter.at, "a parameter passed by value is always in private memory");
    }
    Entity entity{Entity::Kind::variable, parameter.name};
    entity.written_type = parameter.type;
    entity.variable = &new_variable(scope, parameter.name, type, *parameter.at);
    routine.parameters.push_back(entity.variable);
    routine.defaults.push_back(parameter.fallback);
    pack.elements.push_back(parameter.is_pack ? &scope.world.arena.make(entity)
                                              : &scope.add(entity));
  });
  if (parameter.is_pack) scope.add(std::move(pack));
}

Routine& declare_signature(const ast::Decl& decl, Scope& outer, bool is_static) {
  Routine& routine = new_routine(outer, decl.identifier, *decl.at);
  Scope& scope = *routine.scope;
  routine.decl = &decl;
  routine.is_constexpr = decl.specifiers.is_constexpr || decl.signature.is_defaulted;
  const ast::Expr* explicit_if = decl.specifiers.explicit_if;
  for (const ast::Decl* member : decl.members) declare(scope, *member);
  routine.is_explicit =
      decl.specifiers.is_explicit && (explicit_if == nullptr || is_satisfied(scope, *explicit_if));
  routine.is_deleted = decl.signature.is_deleted;
  routine.is_constructor = decl.identifier == ast::constructor_name;
  if (routine.record != nullptr && !is_static && !decl.specifiers.is_friend) {
    const Type object = routine.record->type.with(decl.signature.qualifiers);
    routine.self = scope.self =
        &new_variable(scope, "self", scope.world.types.reference_to(object), *decl.at);
  }
  for (const ast::Parameter& parameter : decl.signature.parameters)
    declare_parameter(routine, parameter);
  if (decl.type == nullptr) {
    routine.result = void_type();
  } else if (!contains_auto(*decl.type)) {
    routine.result = resolve_type(scope, *decl.type).without_space();
  }
  return routine;
}

/// Explicit arguments go to the leading parameters; a pack takes all that remain.
bool give_arguments(Deduction& deduction, const ast::TemplateHeader& header,
                    const TemplateArguments& given) {
  for (std::size_t i = 0; i < given.size(); ++i) {
    if (i >= header.size()) return false;
    if (header[i].is_pack) {
      deduction.give(i, {.kind = TemplateArgument::Kind::pack,
                         .pack = {given.begin() + static_cast<std::ptrdiff_t>(i), given.end()}});
      break;
    }
    deduction.give(i, given[i]);
  }
  return true;
}

Routine* substitute(Entity& function, const Deduction& deduction, const Token& at,
                    std::string* reason) {
  const auto level = function.scope->world.budget.descend(at);
  const Override probing(function.scope->world.is_probing, true);
  try {
    TemplateArguments arguments;
    Scope* bound = bind_deduced(*function.scope, header_of(function), deduction, arguments, at);
    if (bound == nullptr) return nullptr;
    if (const auto known = function.instances.find(arguments); known != function.instances.end())
      return known->second->routine;
    // An instance takes as much memory as so many expressions.
    bound->world.budget.spend(at, 16);
    Routine& routine =
        declare_signature(*function.decl, *bound, function.decl->specifiers.is_static);
    routine.primary = &function;
    routine.arguments = arguments;
    function.instances.emplace(std::move(arguments),
                               &bound->world.arena.make(Entity{.routine = &routine}));
    return &routine;
  } catch (const IllFormed& failure) {
    if (reason != nullptr) *reason = failure.what();
    return nullptr;
  }
}

Pattern parameter_types(Scope& scope, const ast::Decl& decl) {
  Pattern types;
  for (const ast::Decl* member : decl.members) declare(scope, *member);
  for (const ast::Parameter& parameter : decl.signature.parameters) {
    for_each_parameter(scope, parameter, [&](Type type) {
      types.push_back(
          {.type = type.plain(), .is_expansion = parameter.is_pack && type->is_dependent});
    });
  }
  return types;
}

/// The headers that belong to the classes in an out-of-line definition's name.
std::size_t class_headers(const ast::Decl& decl) {
  return static_cast<std::size_t>(
      std::ranges::count_if(decl.name->qualifier(), &ast::NamePart::has_arguments));
}

bool is_specialization(const ast::Decl& decl) {
  return std::ranges::any_of(decl.headers, &ast::TemplateHeader::empty);
}

bool is_at_least_as_specialized(Entity& a, Entity& b) {
  return is_covered(parameter_pattern(a), parameter_pattern(b), header_of(b));
}

/// A specialisation may fit several templates, but belongs to the best one declared before it.
bool specializes(const Declared& declaration, Routine& routine) {
  Entity& primary = *routine.primary;
  if (match_declaration(primary, declaration) != &routine) return false;
  const Routine* best =
      best_match(find_in(*primary.scope, routine.name, declaration.decl->at), declaration);
  return best == nullptr || (is_at_least_as_specialized(primary, *best->primary) &&
                             is_at_least_as_specialized(*best->primary, primary));
}

/// The signature that `candidate` has if it defines `routine`, else null.
Routine* as_definition(Routine& routine, const Declared& candidate) {
  const ast::Decl& decl = *candidate.decl;
  const std::size_t arity = routine.decl->signature.parameters.size();
  if (decl.kind != ast::Decl::Kind::function) return nullptr;
  if (decl.signature.parameters.size() != arity && !is_specialization(decl)) return nullptr;
  const bool has_header = decl.headers.size() > class_headers(decl);
  if (has_header != (routine.primary != nullptr)) return nullptr;
  Scope* outer = enter_definition(candidate, home_of(routine));
  if (outer == nullptr) return nullptr;
  if (has_header && decl.headers.back()->empty()) {
    if (!specializes({&decl, outer}, routine)) return nullptr;
  } else if (has_header) {
    const ast::TemplateHeader& header = *decl.headers.back();
    const ast::TemplateHeader& first = header_of(*routine.primary);
    if (!std::ranges::equal(header, first, {}, &ast::TemplateParameter::kind,
                            &ast::TemplateParameter::kind))
      return nullptr;
    const Pattern pattern = parameter_types(pattern_scope(*outer, header), decl);
    const Pattern& declared = parameter_pattern(*routine.primary);
    if (!is_covered(pattern, declared, first) || !is_covered(declared, pattern, header))
      return nullptr;
    outer = &bind_arguments(*outer, header, routine.arguments);
  }
  Routine& definition = declare_signature(decl, *outer, routine.self == nullptr);
  return have_same_parameters(routine, definition) ? &definition : nullptr;
}

/// A candidate for which substitution fails is some other overload.
Routine* try_definition(Routine& routine, const Declared& candidate) {
  if (takes_host_class(*candidate.scope, *candidate.decl)) return nullptr;
  try {
    return as_definition(routine, candidate);
  } catch (const IllFormed&) {
    return nullptr;
  }
}

/// Searches either the routine's own translation unit or the others.
Routine* definition_in(bool own_unit, Routine& routine) {
  const ast::Decl& own = *routine.decl;
  Routine* found = own.is_definition ? &routine : nullptr;
  const auto [begin, end] = routine.scope->world.definitions.equal_range(routine.name);
  for (auto each = begin; each != end; ++each) {
    const ast::Decl& decl = *each->second.decl;
    if (shares_unit(*own.at, *decl.at) != own_unit) continue;
    if (!own_unit && decl.specifiers.is_static) continue;
    // Two templates may differ in nothing but their constraints, so a template's own body wins.
    const bool is_settled =
        own.is_definition && routine.primary != nullptr && !is_specialization(decl);
    Routine* definition =
        &decl == &own || is_settled ? nullptr : try_definition(routine, each->second);
    if (definition == nullptr) continue;
    if (is_specialization(decl)) return definition;
    if (found != nullptr &&
        !std::ranges::equal(found->decl->tokens, decl.tokens, {}, &Token::text, &Token::text)) {
      fail(*decl.at,
           in_quotes(routine.name) + " is defined differently at " + place_of(*found->at));
    }
    if (found == nullptr) found = definition;
  }
  return found;
}

Routine& find_definition(Routine& routine, const Token& use) {
  if (routine.special != Routine::Special::none) return routine;
  for (const bool own_unit : {true, false}) {
    if (Routine* found = definition_in(own_unit, routine)) return *found;
  }
  const ast::Decl& own = *routine.decl;
  if (own.signature.is_defaulted && is_among(routine.name, "operator== operator<=>"))
    return routine;
  if (own.signature.is_defaulted) refuse(*own.at, "a defaulted " + in_quotes(routine.name));
  throw Error(describe(use, in_quotes(to_string(routine)) + " is declared but not defined"),
              unknown_name(*own.at));
}

}  // namespace

Routine& new_routine(Scope& outer, std::string_view name, const Token& at) {
  auto& routine = outer.world.arena.make<Routine>();
  routine.name = name;
  routine.at = &at;
  routine.record = outer.record;
  routine.is_bytewise = outer.is_bytewise;
  routine.scope = &outer.nested();
  routine.scope->routine = &routine;
  routine.scope->self = nullptr;
  return routine;
}

Scope& home_of(const Routine& routine) {
  return routine.primary != nullptr ? *routine.primary->scope : *routine.scope->parent;
}

Variable& new_variable(Scope& scope, std::string_view name, Type type, const Token& at) {
  return scope.world.arena.make(Variable{name, &at, type, scope.routine});
}

bool is_host_class(Scope& scope, const ast::Parameter& parameter) {
  const ast::Type* type = parameter.type;
  while (type->element != nullptr) type = type->element;
  if (type->name == nullptr || type->name->parts.size() != 2 || parameter.fallback != nullptr)
    return false;
  const auto& parts = type->name->parts;
  if (parts[0].text != "std" || may_name_number(parts[1].text)) return false;
  return find_in(*qualifier_scope(scope, *type->name), parts[1].text, nullptr).empty();
}

bool takes_host_class(Scope& scope, const ast::Decl& function) {
  return std::ranges::any_of(function.signature.parameters, [&](const ast::Parameter& parameter) {
    return is_host_class(scope, parameter);
  });
}

Routine& routine_of(Entity& function) {
  if (function.routine == nullptr) {
    const auto level = function.scope->world.budget.descend(*function.decl->at);
    function.routine =
        &declare_signature(*function.decl, *function.scope, function.decl->specifiers.is_static);
  }
  return *function.routine;
}

const Pattern& parameter_pattern(Entity& function) {
  if (!function.pattern) {
    function.pattern =
        parameter_types(pattern_scope(*function.scope, header_of(function)), *function.decl);
  }
  return *function.pattern;
}

Routine* deduce_routine(Entity& function, const TemplateArguments& given, const Exprs& arguments,
                        const Token& at, std::string* reason) {
  Deduction deduction(header_of(function));
  if (!give_arguments(deduction, header_of(function), given)) return nullptr;
  if (!deduction.match_call(*function.scope, parameter_pattern(function), arguments))
    return nullptr;
  return substitute(function, deduction, at, reason);
}

Routine* deduce_conversion(Entity& function, Type target, const Token& at) {
  Deduction deduction(header_of(function));
  const Type result =
      resolve_type(pattern_scope(*function.scope, header_of(function)), *function.decl->type);
  if (!deduction.match({{.type = result.without_reference().plain()}}, {{.type = target.plain()}}))
    return nullptr;
  return substitute(function, deduction, at, nullptr);
}

Routine* match_declaration(Entity& function, const Declared& declaration) {
  const ast::Decl& decl = *declaration.decl;
  Deduction deduction(header_of(function));
  const TemplateArguments given =
      resolve_arguments(*declaration.scope, decl.name->last().arguments);
  if (!give_arguments(deduction, header_of(function), given)) return nullptr;
  const Pattern types = parameter_types(*declaration.scope, decl);
  if (!deduction.match(parameter_pattern(function), types)) return nullptr;
  Routine* routine = substitute(function, deduction, *decl.at, nullptr);
  const auto is_same = [](const Variable* a, const TemplateArgument& b) {
    return a->type.plain() == b.type;
  };
  return routine != nullptr && std::ranges::equal(routine->parameters, types, is_same) ? routine
                                                                                       : nullptr;
}

Routine* best_match(const Entities& functions, const Declared& declaration) {
  Routine* best = nullptr;
  for (Entity* function : functions) {
    if (function->kind != Entity::Kind::function || !function->is_template()) continue;
    Routine* match = match_declaration(*function, declaration);
    if (match == nullptr) continue;
    if (best == nullptr || !is_at_least_as_specialized(*best->primary, *function)) best = match;
  }
  return best;
}

bool have_same_parameters(const Routine& a, const Routine& b) {
  const auto type_of = [](const Variable* variable) {
    return variable == nullptr ? Type() : variable->type.plain();
  };
  const auto reference_of = [](const Routine& routine) {
    return routine.decl == nullptr ? "" : routine.decl->signature.reference;
  };
  return type_of(a.self) == type_of(b.self) && reference_of(a) == reference_of(b) &&
         (a.name != ast::conversion_name || a.result == b.result) &&
         std::ranges::equal(a.parameters, b.parameters, {}, type_of, type_of);
}

Routine& define(Routine& routine, const Token& use) {
  const Override certain(routine.scope->world.is_probing, false);
  if (routine.definition == nullptr) routine.definition = &find_definition(routine, use);
  Routine& definition = *routine.definition;
  if (definition.body != nullptr || definition.is_defining) return definition;
  const auto level = definition.scope->world.budget.descend(use);
  const Override defining(definition.is_defining, true);
  in_context(
      use, [&] { return to_string(routine); },
      [&] { definition.body = &resolve_body(definition); });
  return definition;
}

Type result_of(Routine& routine, const Token& use) {
  if (!routine.result) routine.result = define(routine, use).result;
  if (!routine.result)
    refuse(use, "recursion (" + in_quotes(routine.name) + " needs its own result type)");
  return routine.result;
}

std::string to_string(const Routine& routine) {
  std::string text = routine.record != nullptr ? to_string(routine.record->type) + "::" : "";
  text += routine.is_constructor ? routine.record->name : routine.name;
  if (routine.primary != nullptr) text += '<' + to_string(routine.arguments) + '>';
  TemplateArguments types;
  for (const Variable* parameter : routine.parameters) types.push_back({.type = parameter->type});
  return text + '(' + to_string(types) + ')';
}

const Function& World::definition_of(Function& function, const Token& use) {
  return define(static_cast<Routine&>(function), use);
}

}  // namespace bolt::cl::detail::frontend
