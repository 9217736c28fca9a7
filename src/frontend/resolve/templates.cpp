// Template arguments, and the instances of class, alias and variable templates.
#include <algorithm>

#include "frontend/resolve/expressions.h"
#include "frontend/support/arithmetic.h"

namespace bolt::cl::detail::frontend {
namespace {

using ArgumentKind = TemplateArgument::Kind;
using ParameterKind = ast::TemplateParameter::Kind;

const ast::Name* bare_name(const ast::Operand& operand) {
  if (operand.type != nullptr) {
    const bool is_bare =
        operand.type->kind == ast::Type::Kind::named && operand.type->qualifiers == Qualifiers();
    return is_bare ? operand.type->name : nullptr;
  }
  return operand.expr->kind == ast::Expr::Kind::name ? operand.expr->name : nullptr;
}

TemplateArgument resolve_known(Scope& scope, const ast::Operand& operand) {
  if (const ast::Name* name = bare_name(operand); name != nullptr && !name->last().has_arguments) {
    const Entities found = look_up(scope, *name);
    if (found.empty()) undeclared(*name->last().at, name->last().text);
    Entity& entity = *found.back();
    if (entity.kind == Entity::Kind::class_template ||
        entity.kind == Entity::Kind::alias_template) {
      return {.kind = ArgumentKind::template_name, .entity = &entity};
    }
    if (entity.kind == Entity::Kind::constant && entity.type.is(Type::Kind::placeholder)) {
      return {.type = entity.type};
    }
  }
  if (const Type type = operand_type(scope, operand)) return {.type = type.without_space()};
  const Expr& literal = require_constant(scope, to_scalar(scope, resolve(scope, *operand.expr)));
  return {ArgumentKind::value, literal.type, literal.number};
}

TemplateArgument resolve_argument(Scope& scope, const ast::Operand& operand) {
  if (!scope.is_pattern) return resolve_known(scope, operand);

  try {
    return resolve_known(scope, operand);
  } catch (const DependentValue&) {
    return {.type = undeducible(scope)};
  }
}

Entity entity_for(std::string_view name, const TemplateArgument& argument, ParameterKind kind) {
  if (argument.kind == ArgumentKind::template_name) {
    Entity import{Entity::Kind::import, name};
    import.elements = {argument.entity};
    return import;
  }
  return {.kind = kind == ParameterKind::value ? Entity::Kind::constant : Entity::Kind::type,
          .name = name,
          .type = argument.type,
          .value = argument.value};
}

/// A default argument may stand in any one of the template's declarations.
TemplateArgument default_argument(Entity& primary, std::size_t index,
                                  const TemplateArguments& earlier, const Token& at) {
  std::vector<const ast::Decl*> declarations = primary.redeclarations;
  declarations.push_back(primary.decl);
  for (const ast::Decl* decl : declarations) {
    const ast::TemplateHeader& header = *decl->headers.back();
    if (index >= header.size() || !header[index].has_fallback()) continue;
    Scope& bound = bind_arguments(*primary.scope, header, earlier);
    bound.is_pattern = std::ranges::any_of(earlier, &TemplateArgument::is_dependent);
    return resolve_argument(bound, header[index].fallback);
  }
  ill_formed(at, "too few template arguments for " + in_quotes(primary.name));
}

/// Converts the arguments to the parameters' types and appends the defaults.
TemplateArguments complete_arguments(Entity& primary, const TemplateArguments& given,
                                     const Token& at) {
  Scope& bound = template_scope(*primary.scope);
  bound.is_pattern = std::ranges::any_of(given, &TemplateArgument::is_dependent);
  TemplateArguments all;
  for (const ast::TemplateParameter& parameter : header_of(primary)) {
    if (!all.empty() && all.back().is_expansion) return given;
    if (parameter.is_pack) {
      while (all.size() < given.size())
        all.push_back(fit_argument(bound, parameter, given[all.size()], at));
      break;
    }
    const std::size_t i = all.size();
    all.push_back(fit_argument(
        bound, parameter, i < given.size() ? given[i] : default_argument(primary, i, all, at), at));
    bind_argument(bound, parameter, all.back());
  }
  if (all.size() < given.size())
    ill_formed(at, "too many template arguments for " + in_quotes(primary.name));
  return all;
}

/// From a flat list to one argument for each parameter.
TemplateArguments gather_pack(const ast::TemplateHeader& header, TemplateArguments flat) {
  if (header.empty() || !header.back().is_pack || flat.size() + 1 < header.size()) return flat;
  const auto first = flat.begin() + static_cast<std::ptrdiff_t>(header.size() - 1);
  TemplateArgument pack{.kind = ArgumentKind::pack, .pack = {first, flat.end()}};
  flat.erase(first, flat.end());
  flat.push_back(std::move(pack));
  return flat;
}

Entity make_instance(Entity& primary, const TemplateArguments& arguments, const Token& at) {
  const bool is_dependent = std::ranges::any_of(arguments, &TemplateArgument::is_dependent);
  const ast::TemplateHeader& header = header_of(primary);
  const auto bind = [&]() -> Scope& {
    return bind_arguments(*primary.scope, header, gather_pack(header, arguments));
  };
  const auto is_constrained = [](const ast::TemplateParameter& each) {
    return !each.constraints.empty();
  };
  if (!is_dependent && std::ranges::any_of(header, is_constrained) &&
      !is_satisfied(bind(), header)) {
    ill_formed(at, "the constraints of " + in_quotes(primary.name) + " do not hold for <" +
                       to_string(arguments) + '>');
  }
  Entity instance{Entity::Kind::type, primary.name};
  if (primary.kind == Entity::Kind::class_template) {
    Record& record = new_record(*primary.scope, primary.name, *primary.decl->at, is_dependent);
    record.primary = &primary;
    record.arguments = arguments;
    instance.type = record.type;
  } else if (primary.kind == Entity::Kind::alias_template) {
    Scope& bound = bind();
    bound.is_pattern = is_dependent;
    check_supported(*primary.decl);
    instance.type = resolve_type(bound, *primary.decl->type);
  } else if (is_dependent) {
    throw DependentValue();
  } else if (primary.decl->is_concept) {
    instance = {Entity::Kind::constant, primary.name, primary.decl, &bind()};
    instance.value = {is_satisfied(*instance.scope, *primary.decl->initializer.expr)};
  } else {
    const Declared chosen = choose_specialization(primary, arguments, at);
    instance = {Entity::Kind::variable, primary.name, chosen.decl, chosen.scope};
  }
  return instance;
}

Pattern specialized_arguments(Entity& primary, const ast::Decl& decl, Scope& bound) {
  return complete_arguments(primary, resolve_arguments(bound, decl.name->last().arguments),
                            *decl.at);
}

const Pattern& pattern_of(Entity& primary, Specialization& specialization) {
  if (!specialization.pattern) {
    const Override certain(primary.scope->world.is_probing, false);
    const ast::Decl& decl = *specialization.decl;
    if (decl.headers.empty()) fail(*decl.at, "a specialisation needs 'template <>'");
    specialization.pattern = specialized_arguments(
        primary, decl, pattern_scope(*specialization.scope, *decl.headers.back()));
  }
  return *specialization.pattern;
}

/// The scope that binds the specialisation's parameters, or null if it does not apply.
Scope* match_specialization(Entity& primary, Specialization& specialization,
                            const TemplateArguments& arguments) {
  const Pattern& pattern = pattern_of(primary, specialization);
  const ast::Decl& decl = *specialization.decl;
  const ast::TemplateHeader& header = *decl.headers.back();
  Deduction deduction(header);
  if (!deduction.match(pattern, arguments)) return nullptr;
  // An explicit specialisation may name what is private.
  const Override probing(primary.scope->world.is_probing, !header.empty());
  try {
    TemplateArguments deduced;
    Scope* bound = bind_deduced(*specialization.scope, header, deduction, deduced, *decl.at);
    if (bound == nullptr) return nullptr;
    bound->is_bytewise = primary.scope->is_bytewise;
    // Substituting checks the parts that could not be deduced.
    return Deduction(header).match(specialized_arguments(primary, decl, *bound), arguments)
               ? bound
               : nullptr;
  } catch (const IllFormed&) {
    return nullptr;
  }
}

}  // namespace

const ast::TemplateHeader& header_of(const Entity& entity) { return *entity.decl->headers.back(); }

TemplateArguments resolve_arguments(Scope& scope, std::span<const ast::Operand> written) {
  TemplateArguments arguments;
  for (const ast::Operand& operand : written) {
    if (!operand.is_expansion) {
      arguments.push_back(resolve_argument(scope, operand));
      continue;
    }
    const Token& at = operand.type != nullptr ? *operand.type->at : *operand.expr->at;
    expand_pack(scope, at, [&](Scope& inner) {
      // An element takes a scope, and an entity in each scope that binds the pack.
      scope.world.budget.spend(at, 8);
      TemplateArgument argument = resolve_argument(inner, operand);
      argument.is_expansion = argument.is_dependent();
      arguments.push_back(std::move(argument));
    });
  }
  return arguments;
}

TemplateArgument fit_argument(Scope& bound, const ast::TemplateParameter& parameter,
                              TemplateArgument argument, const Token& at) {
  if (argument.kind == ArgumentKind::pack) {
    for (TemplateArgument& element : argument.pack)
      element = fit_argument(bound, parameter, element, at);
    return argument;
  }
  if (argument.is_dependent()) return argument;
  if (parameter.kind == ParameterKind::template_name && argument.type.is_class()) {
    argument = {.kind = ArgumentKind::template_name, .entity = record_of(argument.type).primary};
    if (argument.entity != nullptr) return argument;
  } else if (static_cast<int>(argument.kind) == static_cast<int>(parameter.kind)) {
    if (parameter.kind != ParameterKind::value) return argument;
    const Type type = resolve_type(bound, *parameter.type, argument.type).plain();
    if (type->is_dependent || type == argument.type) return argument;
    if (!type.is_number()) refuse(at, "a template parameter of type " + in_quotes(to_string(type)));
    const auto value = convert_number(argument.value, argument.type->scalar, type->scalar);
    if (type.is_arithmetic() && is_promotable(argument.type) && value == argument.value) {
      argument.type = type;
      return argument;
    }
  }
  ill_formed(at, "the template argument " + in_quotes(to_string({argument})) +
                     " does not suit its parameter");
}

void bind_argument(Scope& bound, const ast::TemplateParameter& parameter,
                   const TemplateArgument& argument) {
  if (argument.kind != ArgumentKind::pack) {
    bound.add(entity_for(parameter.name, argument, parameter.kind));
    return;
  }
  Entity& pack = bound.add({Entity::Kind::pack, parameter.name});
  for (const TemplateArgument& element : argument.pack) {
    pack.elements.push_back(
        element.entity != nullptr
            ? element.entity
            : &bound.world.arena.make(entity_for(parameter.name, element, parameter.kind)));
  }
}

Scope& template_scope(Scope& outer) {
  Scope& scope = outer.nested();
  scope.is_templated = true;
  return scope;
}

Scope& bind_arguments(Scope& outer, const ast::TemplateHeader& header,
                      const TemplateArguments& arguments) {
  Scope& bound = template_scope(outer);
  for (std::size_t i = 0; i < std::min(header.size(), arguments.size()); ++i) {
    bind_argument(bound, header[i], arguments[i]);
  }
  return bound;
}

Scope& pattern_scope(Scope& outer, const ast::TemplateHeader& header) {
  TemplateArguments placeholders;
  for (const ast::TemplateParameter& parameter : header) {
    const TemplateArgument one{.type = outer.world.types.placeholder(&header, placeholders.size())};
    placeholders.push_back(
        parameter.is_pack ? TemplateArgument{.kind = ArgumentKind::pack, .pack = {one}} : one);
  }
  Scope& scope = bind_arguments(outer, header, placeholders);
  scope.is_pattern = !header.empty();
  return scope;
}

Entity& instantiate(Scope& scope, Entity& primary, const ast::NamePart& part) {
  const auto level = scope.world.budget.descend(*part.at);
  return instantiate(primary, resolve_arguments(scope, part.arguments), *part.at);
}

Entity& instantiate(Entity& primary, TemplateArguments arguments, const Token& at) {
  World& world = primary.scope->world;
  const auto find = [&] { return primary.instances.find(arguments); };
  if (const auto known = find(); known != primary.instances.end()) return *known->second;
  arguments = complete_arguments(primary, arguments, at);
  if (const auto known = find(); known != primary.instances.end()) return *known->second;
  Entity& instance = world.arena.make(make_instance(primary, arguments, at));
  primary.instances.emplace(std::move(arguments), &instance);
  return instance;
}

Declared choose_specialization(Entity& primary, const TemplateArguments& arguments,
                               const Token& at) {
  std::vector<std::pair<Specialization*, Scope*>> matches;
  primary.scope->world.budget.spend(at, primary.specializations.size());
  for (Specialization& specialization : primary.specializations) {
    if (Scope* bound = match_specialization(primary, specialization, arguments)) {
      matches.emplace_back(&specialization, bound);
    }
  }
  if (matches.empty()) {
    const ast::TemplateHeader& header = header_of(primary);
    return {primary.decl, &bind_arguments(*primary.scope, header, gather_pack(header, arguments))};
  }
  const auto covers = [&](Specialization* general, Specialization* special) {
    return is_covered(pattern_of(primary, *special), pattern_of(primary, *general),
                      *general->decl->headers.back());
  };
  for (const auto& match : matches) {
    const auto loses = [&](const auto& other) {
      if (other == match) return true;
      return covers(other.first, match.first) &&
             (!covers(match.first, other.first) ||
              is_more_constrained({match.first->decl, match.second},
                                  {other.first->decl, other.second}));
    };
    if (std::ranges::all_of(matches, loses)) return {match.first->decl, match.second};
  }
  fail(at, "the specialisations of " + in_quotes(primary.name) + " are ambiguous for <" +
               to_string(arguments) + '>');
}

Scope* enter_definition(const Declared& definition, Scope& home) {
  const ast::Decl& decl = *definition.decl;
  const ast::Name& name = *decl.name;
  if (!name.is_qualified()) return definition.scope == &home ? &home : nullptr;
  if (name.parts.size() > 1 && name.qualifier().back().text != home.name) return nullptr;
  const auto qualifier = name.qualifier();
  const auto templated = std::ranges::find_if(qualifier, &ast::NamePart::has_arguments);
  if (templated == qualifier.end() || decl.headers.empty() || decl.headers[0]->empty()) {
    return qualifier_scope(*definition.scope, name) == &home ? &home : nullptr;
  }
  // The definition may give the class template's parameters other names.
  const Record* record = home.record;
  while (record != nullptr && record->name != templated->text) record = record->outer->record;
  if (record == nullptr || record->primary == nullptr) return nullptr;
  const ast::TemplateHeader& header = *decl.headers[0];
  const Pattern pattern =
      resolve_arguments(pattern_scope(*definition.scope, header), templated->arguments);
  Deduction deduction(header);
  if (!deduction.match(pattern, record->arguments)) return nullptr;
  TemplateArguments arguments;
  Scope* bound = bind_deduced(*definition.scope, header, deduction, arguments, *decl.at);
  if (bound == nullptr || qualifier_scope(*bound, name) != &home) return nullptr;
  // A member of the primary template does not serve a partial specialisation, nor the reverse.
  const ast::Decl& chosen = *record->decl;
  const ast::TemplateHeader& own = *chosen.headers.back();
  if (chosen.name->last().has_arguments &&
      !is_covered(
          pattern,
          resolve_arguments(pattern_scope(*record->outer, own), chosen.name->last().arguments),
          own)) {
    return nullptr;
  }
  return &bind_arguments(home, header, arguments);
}

}  // namespace bolt::cl::detail::frontend
