// Template argument deduction.
#include <algorithm>

#include "frontend/resolve/expressions.h"

namespace bolt::cl::detail::frontend {
namespace {

using ArgumentKind = TemplateArgument::Kind;

bool is_undeducible(Type type) {
  return type.is(Type::Kind::placeholder) && type->owner == nullptr;
}

/// The placeholder that stands for the template of a class pattern, if one does.
Type template_placeholder(Type pattern) {
  const Entity* primary = record_of(pattern).primary;
  return primary != nullptr && primary->kind == Entity::Kind::type ? primary->type : Type();
}

bool have_same_cv(Qualifiers a, Qualifiers b) { return a.covers(b) && b.covers(a); }

bool agree(const TemplateArgument& a, const TemplateArgument& b) {
  // A value may be deduced from places that give it different types.
  if (a.kind == ArgumentKind::value && b.kind == ArgumentKind::value) return a.value == b.value;
  return a.kind == b.kind && a.type == b.type && a.entity == b.entity &&
         std::ranges::equal(a.pack, b.pack, agree);
}

}  // namespace

void Deduction::give(std::size_t index, TemplateArgument argument) {
  found_[index] = std::move(argument);
  is_given_[index] = true;
}

/// Whether the pattern holds a parameter that is still to be deduced.
bool Deduction::is_open(Type pattern) const {
  if (!pattern || !pattern->is_dependent) return false;
  if (pattern.is(Type::Kind::placeholder))
    return pattern->owner == &header_ && !is_given_[pattern->count];
  if (!pattern.is_class()) return is_open(pattern->element) || is_open(pattern->bound);
  return is_open(template_placeholder(pattern)) ||
         std::ranges::any_of(pattern->record->arguments,
                             [&](const auto& each) { return is_open(each.type); });
}

/// The explicit argument that the pattern stands for, if it is nothing but that parameter.
const TemplateArgument* Deduction::given_for(const TemplateArgument& pattern) const {
  const Type type = pattern.type;
  if (!type.is(Type::Kind::placeholder) || type->owner != &header_ || type != type.plain())
    return nullptr;
  const std::optional<TemplateArgument>& slot = found_[type->count];
  return slot && is_given_[type->count] && !header_[type->count].is_pack ? &*slot : nullptr;
}

bool Deduction::record(Type placeholder, const TemplateArgument& argument) {
  if (!is_open(placeholder)) return true;
  std::optional<TemplateArgument>& slot = found_[placeholder->count];
  if (slot) return agree(*slot, argument);
  slot = argument;
  slot->is_expansion = false;
  return true;
}

/// Unless `is_exact`, the pattern may be more qualified, as a call's conversions allow.
bool Deduction::match_type(Type pattern, Type type, bool is_exact) {
  if (is_undeducible(pattern)) return true;
  const Qualifiers wanted = pattern.qualifiers;
  const Qualifiers given = type.qualifiers;
  const bool may_differ =
      wanted.space == Space::unknown || (!is_exact && given.space == Space::unknown);
  if (!may_differ && wanted.space != given.space) return false;
  if (pattern.is(Type::Kind::placeholder)) {
    if (is_exact && !given.covers(wanted)) return false;
    const Qualifiers rest{given.is_const && !wanted.is_const,
                          given.is_volatile && !wanted.is_volatile};
    return record(pattern, {.type = {type.node, rest}});
  }
  if (pattern->kind != type->kind) return false;
  if (pattern.is_array()) {
    const TemplateArgument bound =
        type->bound ? TemplateArgument{.type = type->bound}
                    : TemplateArgument{ArgumentKind::value, size_type(), {type->count}};
    const bool has_bound = pattern->bound
                               ? (type->count > 0 || type->bound) && record(pattern->bound, bound)
                               : pattern->count == type->count && !type->bound;
    return has_bound && match_type(pattern.element(), type.element(), is_exact);
  }
  if (is_exact && !have_same_cv(wanted, given)) return false;
  if (pattern.is_pointer() || pattern.is_reference()) {
    return match_type(pattern.element(), type.element(), is_exact);
  }
  if (!pattern->is_dependent) return pattern.node == type.node;
  return match_class(pattern, type, is_exact);
}

bool Deduction::match_template(Type pattern, Type type) {
  Entity* primary = record_of(type).primary;
  const Type placeholder = template_placeholder(pattern);
  if (!placeholder || primary == nullptr) return record_of(pattern).primary == primary;
  // In partial ordering, the other pattern's template may be a placeholder too.
  return match_argument({.type = placeholder},
                        {.kind = ArgumentKind::template_name, .entity = primary});
}

/// Unless `is_exact`, a base may match in the class's stead, if no other base matches differently.
bool Deduction::match_class(Type pattern, Type type, bool is_exact) {
  Record& record = record_of(type);
  if (is_exact || record.is_closure || !is_defined(record, *record.at) ||
      record.decl->bases.empty()) {
    return match_template(pattern, type) && match(pattern->record->arguments, record.arguments);
  }
  const auto before = found_;
  if (match_class(pattern, type, true)) return true;
  members_of(record, *record.at);
  std::optional<decltype(found_)> deduced;
  for (const Record::Base& base : record.bases) {
    found_ = before;
    if (!match_class(pattern, base.record->type, false)) continue;
    if (deduced && *deduced != found_) return false;
    deduced = found_;
  }
  found_ = deduced.value_or(before);
  return deduced.has_value();
}

bool Deduction::match_argument(const TemplateArgument& pattern, const TemplateArgument& argument) {
  if (pattern.kind != ArgumentKind::type) return agree(pattern, argument);
  if (const TemplateArgument* known = given_for(pattern)) return agree(*known, argument);
  if (argument.kind == ArgumentKind::type) return match_type(pattern.type, argument.type, true);
  return pattern.type.is(Type::Kind::placeholder) && record(pattern.type, argument);
}

/// Matches `count` elements one by one, and gathers what each gives the packs.
bool Deduction::match_expansion(std::size_t count,
                                const std::function<bool(std::size_t)>& match_one) {
  std::vector<std::size_t> packs;
  for (std::size_t i = 0; i < header_.size(); ++i) {
    if (header_[i].is_pack && !is_given_[i]) packs.push_back(i);
  }
  const auto before = found_;
  TemplateArguments gathered(header_.size(), {.kind = ArgumentKind::pack});
  for (std::size_t element = 0; element < count; ++element) {
    for (const std::size_t i : packs) found_[i].reset();
    if (!match_one(element)) return false;
    for (const std::size_t i : packs) {
      if (const auto& slot = found_[i]) gathered[i].pack.push_back(*slot);
    }
  }
  return std::ranges::all_of(packs, [&](std::size_t i) {
    const std::optional<TemplateArgument>& earlier = before[i];
    const bool is_deduced = !gathered[i].pack.empty();
    found_[i] = is_deduced ? gathered[i] : earlier;
    return !is_deduced || !earlier || agree(*earlier, gathered[i]);
  });
}

bool Deduction::match(const Pattern& pattern, const TemplateArguments& arguments) {
  for (std::size_t i = 0; i < pattern.size(); ++i) {
    if (pattern[i].is_expansion) {
      if (i + 1 < pattern.size()) return true;
      return match_expansion(arguments.size() - i, [&](std::size_t k) {
        return match_argument(pattern[i], arguments[i + k]);
      });
    }
    if (i >= arguments.size() || arguments[i].is_expansion ||
        !match_argument(pattern[i], arguments[i]))
      return false;
  }
  return pattern.size() == arguments.size();
}

bool Deduction::match_operand(Scope& scope, Type parameter, const Expr& argument) {
  if (!is_open(parameter)) return true;
  const Type referent = parameter.without_reference();
  if (!argument.type) {
    // Of a braced list only an array or an initializer_list can be deduced.
    const Type element = referent.is_array() ? referent.element() : listed_type(referent);
    const auto matches = [&](const Expr* each) { return match_operand(scope, element, *each); };
    return !element || (std::ranges::all_of(argument.operands, matches) &&
                        record(referent->bound,
                               {ArgumentKind::value, size_type(), {argument.operands.size()}}));
  }
  if (!parameter.is_reference())
    return match_type(parameter.plain(), decayed(scope, argument.type), false);
  const bool forwards =
      parameter.is(Type::Kind::rvalue_reference) && referent.is(Type::Kind::placeholder) &&
      referent.qualifiers == Qualifiers() && !header_[referent->count].is_of_class;
  if (forwards && argument.category == Category::lvalue) {
    return record(referent,
                  {.type = scope.world.types.reference_to(argument.type.without_space())});
  }
  return match_type(referent, argument.type, false);
}

bool Deduction::match_call(Scope& scope, const Pattern& parameters, const Exprs& arguments) {
  std::size_t next = 0;
  for (const TemplateArgument& parameter : parameters) {
    if (next == arguments.size()) break;
    if (!parameter.is_expansion) {
      if (!match_operand(scope, parameter.type, *arguments[next++])) return false;
    } else if (&parameter == &parameters.back()) {
      return match_expansion(arguments.size() - next, [&](std::size_t k) {
        return match_operand(scope, parameter.type, *arguments[next + k]);
      });
    } else if (!is_open(parameter.type)) {
      // The explicit arguments of a leading pack decide which argument comes next.
      return true;
    }
  }
  return true;
}

Scope* bind_deduced(Scope& outer, const ast::TemplateHeader& header, const Deduction& deduction,
                    TemplateArguments& arguments, const Token& at) {
  Scope& bound = header.empty() ? outer.nested() : template_scope(outer);
  for (std::size_t i = 0; i < header.size(); ++i) {
    const ast::TemplateParameter& parameter = header[i];
    TemplateArgument argument{.kind = ArgumentKind::pack};
    if (const auto& found = deduction.found(i)) {
      argument = *found;
    } else if (parameter.has_fallback()) {
      argument = resolve_arguments(bound, {&parameter.fallback, 1})[0];
    } else if (!parameter.is_pack) {
      return nullptr;
    }
    arguments.push_back(fit_argument(bound, parameter, std::move(argument), at));
    bind_argument(bound, parameter, arguments.back());
  }
  return is_satisfied(bound, header) ? &bound : nullptr;
}

bool is_covered(const Pattern& special, const Pattern& general, const ast::TemplateHeader& header) {
  return Deduction(header).match(general, special);
}

}  // namespace bolt::cl::detail::frontend
