// Overload resolution.
#include <algorithm>

#include "frontend/resolve/expressions.h"

namespace bolt::cl::detail::frontend {
namespace {

using Rank = Conversion::Rank;

Conversion rank_object_argument(Scope& scope, const Routine& routine, const Expr& object) {
  if (routine.self == nullptr) return {.rank = Rank::exact, .is_object = true};
  const Type declared = routine.self->type.element();
  if (!is_or_derives_from(object.type, declared)) return {};
  const Type expected{object.type.node, declared.qualifiers};
  const std::string_view reference =
      routine.decl == nullptr ? "" : routine.decl->signature.reference;
  const Type target = scope.world.types.reference_to(
      expected, reference == "&&" ? Type::Kind::rvalue_reference : Type::Kind::lvalue_reference);
  if (reference.empty() ? !expected.qualifiers.covers(object.type.qualifiers)
                        : !binds_directly(object, target))
    return {};
  // A conversion function counts as a member of the object's own class.
  const bool is_own = declared.node == expected.node || routine.name == ast::conversion_name;
  return {.rank = is_own ? Rank::exact : Rank::conversion,
          .target = target,
          .base = is_own ? Type() : declared,
          .is_object = true};
}

/// The parameter types that partial ordering compares, the object's included.
Pattern ordering_pattern(const Candidate& candidate, const Candidate& other) {
  Pattern pattern = parameter_pattern(*candidate.routine->primary);
  if (candidate.has_object && !other.has_object)
    pattern.insert(pattern.begin(), {.type = candidate.arguments[0]->type});
  const std::size_t count = candidate.arguments.size() - (candidate.has_object && other.has_object);
  while (pattern.size() > count && !pattern.back().is_expansion) pattern.pop_back();
  return pattern;
}

Pattern stripped(Pattern pattern) {
  for (TemplateArgument& each : pattern) each.type = each.type.without_reference().plain();
  return pattern;
}

bool is_more_specialized(const Candidate& a, const Candidate& b) {
  const Pattern first = ordering_pattern(a, b);
  const Pattern second = ordering_pattern(b, a);
  if (!is_covered(stripped(first), stripped(second), header_of(*b.routine->primary))) return false;
  if (!is_covered(stripped(second), stripped(first), header_of(*a.routine->primary))) return true;
  for (std::size_t i = 0; i < std::min(first.size(), second.size()); ++i) {
    const Type mine = first[i].type;
    const Type theirs = second[i].type;
    if (!mine.is_reference() || !theirs.is_reference()) continue;
    if (mine->kind != theirs->kind) return mine.is(Type::Kind::lvalue_reference);
    if (!theirs.element().qualifiers.covers(mine.element().qualifiers)) return true;
  }
  return false;
}

bool are_redeclarations(const Routine& a, const Routine& b) {
  if (a.decl == nullptr || b.decl == nullptr || a.arguments != b.arguments ||
      !have_same_parameters(a, b))
    return false;
  return a.decl->specifiers.is_friend || b.decl->specifiers.is_friend || &home_of(a) == &home_of(b);
}

/// Whether the two take the call's arguments as the same types.
bool take_alike(const Candidate& a, const Candidate& b) {
  return std::ranges::equal(a.conversions, b.conversions, {}, &Conversion::target,
                            &Conversion::target);
}

bool is_more_constrained(const Candidate& a, const Candidate& b) {
  return a.routine->decl != nullptr && b.routine->decl != nullptr && take_alike(a, b) &&
         is_more_constrained(Declared{a.routine->decl, a.routine->scope},
                             Declared{b.routine->decl, b.routine->scope});
}

/// A member hides its like that a using-declaration brings from a base.
bool hides(const Candidate& a, const Candidate& b) {
  return a.routine->record != nullptr && b.routine->record != nullptr &&
         derives_from(a.routine->record->type, b.routine->record->type);
}

bool is_better(const Candidate& a, const Candidate& b) {
  bool wins = false;
  for (std::size_t i = 0; i < a.conversions.size(); ++i) {
    const int order = compare(a.conversions[i], b.conversions[i]);
    if (order > 0) return false;
    wins |= order < 0;
  }
  if (wins) return true;
  if (a.result.is_viable() && b.result.is_viable() && compare(a.result, b.result) != 0) {
    return compare(a.result, b.result) < 0;
  }
  const bool is_template = a.routine->primary != nullptr;
  if (is_template != (b.routine->primary != nullptr)) return !is_template;
  if (is_template && is_more_specialized(a, b)) return true;
  if (is_template && is_more_specialized(b, a)) return false;
  if (is_more_constrained(a, b)) return true;
  if (is_more_constrained(b, a)) return false;
  if (hides(a, b) || hides(b, a)) return hides(a, b);
  if (a.precedence != b.precedence) return a.precedence > b.precedence;
  if (a.is_rewritten != b.is_rewritten) return b.is_rewritten;
  if (a.is_reversed != b.is_reversed) return b.is_reversed;
  return are_redeclarations(*a.routine, *b.routine) &&
         std::pair(!a.routine->decl->is_definition, a.routine->at) <
             std::pair(!b.routine->decl->is_definition, b.routine->at);
}

bool takes_own_class(const Routine& constructor) {
  return !constructor.parameters.empty() &&
         constructor.parameters[0]->type.without_reference()->record == constructor.record;
}

void add_inherited_constructors(const Record& record, const Exprs& arguments,
                                const Overloads::Options& options, Overloads& overloads) {
  for (const Record::Base& base : record.bases) {
    if (!base.lends_constructors) continue;
    overloads.add(find_members(base.record->type, ast::constructor_name, *record.at), arguments,
                  options);
    add_inherited_constructors(*base.record, arguments, options, overloads);
  }
}

std::string list_types(const Exprs& arguments) {
  std::string text;
  for (const Expr* argument : arguments)
    text += (text.empty() ? "" : ", ") + to_string(argument->type);
  return '(' + text + ')';
}

}  // namespace

bool may_take(const ast::Decl& function, std::size_t count) {
  const auto& parameters = function.signature.parameters;
  const auto is_required = [](const ast::Parameter& each) {
    return !each.is_pack && each.fallback == nullptr;
  };
  const bool is_unbounded =
      function.signature.has_ellipsis || std::ranges::any_of(parameters, &ast::Parameter::is_pack);
  return (is_unbounded || count <= parameters.size()) &&
         std::cmp_greater_equal(count, std::ranges::count_if(parameters, is_required));
}

Routine* Overloads::prepare(Entity& function, const Exprs& arguments, const Options& options) {
  if (function.decl == nullptr) return options.given == nullptr ? function.routine : nullptr;
  if (!may_take(*function.decl, arguments.size())) return nullptr;
  if (is_hosts_own(&function)) return nullptr;
  if (takes_host_class(*function.scope, *function.decl)) {
    if (options.allows_user_conversions && !options.needs_list)
      hosts_.emplace_back(&function, options);
    return nullptr;
  }
  if (!function.is_template()) return options.given == nullptr ? &routine_of(function) : nullptr;
  return deduce_routine(function, options.given != nullptr ? *options.given : TemplateArguments(),
                        arguments, at_, &reason_);
}

void Overloads::add(const Entities& functions, const Exprs& arguments, const Options& options) {
  for (Entity* function : functions) {
    if (function->kind != Entity::Kind::function) continue;
    Routine* routine = prepare(*function, arguments, options);
    if (Candidate* added = routine != nullptr ? add(*routine, arguments, options) : nullptr)
      added->is_late = may_come_too_late(scope_, *function, arguments, at_);
  }
}

Candidate* Overloads::add(Routine& routine, const Exprs& arguments, const Options& options) {
  const std::size_t count = routine.parameters.size();
  if (options.needs_list && (count == 0 || !listed_type(routine.parameters[0]->type)))
    return nullptr;
  if (routine.is_explicit && !options.allows_explicit) return nullptr;
  if (routine.self != nullptr && !routine.is_constructor && options.object == nullptr)
    return nullptr;
  if (arguments.size() > count &&
      (routine.decl == nullptr || !routine.decl->signature.has_ellipsis))
    return nullptr;
  if (arguments.size() < count && routine.defaults[arguments.size()] == nullptr) return nullptr;
  if (options.heir != nullptr && arguments.size() == 1 && takes_own_class(routine)) return nullptr;
  const ast::Expr* constraint =
      routine.decl == nullptr ? nullptr : routine.decl->signature.constraint;
  if (constraint != nullptr && !is_satisfied(*routine.scope, *constraint)) return nullptr;

  Candidate candidate{.routine = &routine,
                      .arguments = arguments,
                      .has_object = options.object != nullptr,
                      .is_rewritten = options.is_rewritten,
                      .is_reversed = options.is_reversed,
                      .heir = options.heir,
                      .precedence = options.precedence};
  if (candidate.has_object) {
    candidate.arguments.insert(candidate.arguments.begin(), options.object);
    candidate.conversions.push_back(rank_object_argument(scope_, routine, *options.object));
    if (!candidate.conversions[0].is_viable()) return nullptr;
  }
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    candidate.conversions.push_back(i < count ? rank_conversion(scope_, *arguments[i],
                                                                routine.parameters[i]->type,
                                                                options.allows_user_conversions)
                                              : Conversion{Rank::ellipsis});
    if (!candidate.conversions.back().is_viable()) return nullptr;
  }
  if (options.is_reversed) std::ranges::reverse(candidate.conversions);
  return &viable_.emplace_back(std::move(candidate));
}

const Candidate* Overloads::best() const {
  if (viable_.empty()) return nullptr;
  const Candidate* champion = viable_.data();
  for (const Candidate& other : viable_) {
    if (&other != champion && is_better(other, *champion)) champion = &other;
  }
  // Compilers accept a function that is ambiguous only with its own reversal.
  const auto loses = [&](const Candidate& other) {
    return &other == champion || is_better(*champion, other) ||
           (other.is_reversed && !champion->is_reversed);
  };
  if (!std::ranges::all_of(viable_, loses)) return nullptr;
  require_in_time(*champion);
  for (const auto& [rival, options] : hosts_)
    require_no_conversion_for(*rival, options.object != nullptr ? 1 : 0, options.is_reversed,
                              *champion, at_);
  return champion;
}

void Overloads::require_in_time(const Candidate& chosen, bool has_builtin) const {
  if (!chosen.is_late) return;
  bool has_other = has_builtin || scope_.world.is_probing;
  for (const Candidate& other : viable_) {
    if (other.is_late) continue;
    if (are_redeclarations(*other.routine, *chosen.routine)) return;
    has_other = true;
  }
  if (!has_other) return;
  fail(at_, "the host's compiler may settle this call before it sees the " +
                in_quotes(to_string(*chosen.routine)) + " at " + place_of(*chosen.routine->at) +
                ": declare that earlier");
}

const Candidate& Overloads::choose(const Exprs& arguments) const {
  if (const Candidate* chosen = best()) return *chosen;
  const std::string call = in_quotes(name_) + " with " + list_types(arguments);
  if (viable_.empty()) {
    throw IllFormed(describe(at_, "no match for " + call) +
                    (reason_.empty() ? "" : "\na candidate was passed over: " + reason_));
  }
  std::string message = describe(at_, "ambiguous call of " + call);
  for (const Candidate& each : viable_) {
    message +=
        '\n' + place_of(*each.routine->at) + ": it could be " + in_quotes(to_string(*each.routine));
  }
  throw IllFormed(message);
}

Overloads constructors(Scope& scope, const Token& at, Type type, const Exprs& arguments,
                       const Overloads::Options& options) {
  Overloads overloads(scope, at, type->record->name);
  Overloads::Options narrowed = options;
  const bool has_sole_list = arguments.size() == 1 && !arguments[0]->type;
  for (Entity* constructor : find_members(type, ast::constructor_name, at)) {
    // `T({x})` must not reach the copy constructor by way of another constructor.
    const bool copies_list =
        has_sole_list && constructor->decl == nullptr && !is_aggregate(type, at);
    narrowed.allows_user_conversions = options.allows_user_conversions && !copies_list;
    overloads.add({constructor}, arguments, narrowed);
  }
  narrowed = options;
  narrowed.heir = &record_of(type);
  add_inherited_constructors(record_of(type), arguments, narrowed, overloads);
  return overloads;
}

Overloads list_constructors(Scope& scope, const Expr& list, Type type) {
  // Most programs never name the template, and so do not have it.
  if (list.operands.empty() || find_standard(scope, "initializer_list").empty())
    return {scope, *list.at, type->record->name};
  return constructors(scope, *list.at, type, {&list}, {.needs_list = true});
}

Overloads user_conversions(Scope& scope, const Expr& from, Type to, bool is_direct) {
  const Token& at = *from.at;
  const Type target = to.without_reference();
  const bool may_construct = target.is_class() && (!to.is_reference() || accepts_temporary(to));
  Overloads overloads =
      may_construct ? constructors(scope, at, target, {&from},
                                   {.allows_explicit = is_direct, .allows_user_conversions = false})
                    : Overloads(scope, at, "a conversion function");
  if (is_or_derives_from(from.type, target)) return overloads;
  for (Entity* function : find_members(from.type, ast::conversion_name, at)) {
    Routine* routine =
        function->is_template() ? deduce_conversion(*function, target, at) : &routine_of(*function);
    if (routine == nullptr) continue;
    const Expr& result =
        new_result(scope, Expr::Kind::uninitialized, at, result_of(*routine, at), {});
    const Conversion rest = rank_conversion(scope, result, to, false);
    if (!rest.is_viable()) continue;
    const bool allows_explicit = is_direct && rest.rank == Rank::exact;
    if (Candidate* candidate =
            overloads.add(*routine, {}, {.object = &from, .allows_explicit = allows_explicit})) {
      candidate->result = rest;
    }
  }
  return overloads;
}

}  // namespace bolt::cl::detail::frontend
