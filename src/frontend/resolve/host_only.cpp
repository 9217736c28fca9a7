// Where the lack of something that the host has would change a meaning, and not be an error.
#include <algorithm>
#include <array>

#include "frontend/resolve/expressions.h"

namespace bolt::cl::detail::frontend {
namespace {

/// The members and operators that the device's versions of library classes leave out.
constexpr auto left_out = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"array",
     "rbegin rend crbegin crend reverse_iterator const_reverse_iterator pointer const_pointer"},
    {"optional", "value emplace < > <= >= <=>"},
    {"view", "iterator"},
});

bool is_library(const Token& at) { return at.location.origin->is_library; }

bool has_users_class(const Expr* argument) {
  return argument->type.is_class() && !is_library(*argument->type->record->at);
}

/// Whatever the parameters of `rival` are. To win, it would have to suit every argument as well.
bool is_sure_to_beat(const Candidate& best, const Entity& rival) {
  // The global ones are C's.
  if (rival.scope->parent == nullptr && std::ranges::any_of(best.arguments, has_users_class))
    return true;
  const auto is_exact = [](const Conversion& each) { return each.rank == Conversion::Rank::exact; };
  if (!std::ranges::all_of(best.conversions, is_exact)) return false;
  const auto names_class = [](const TemplateArgument& parameter) {
    return parameter.type.without_reference().is_class();
  };
  return best.routine->primary == nullptr || std::ranges::any_of(best.arguments, has_users_class) ||
         std::ranges::any_of(parameter_pattern(*best.routine->primary), names_class);
}

[[noreturn]] void refuse_rival(const Token& at, std::string_view name) {
  fail(at, "on the host this call may mean an overload of " + in_quotes(name) +
               " that the device lacks");
}

}  // namespace

bool is_hosts_own(const Entity* function) {
  return function->decl != nullptr && find_attribute(*function->decl, "hosts_own") != nullptr;
}

void require_no_rival(Scope& scope, const ast::NamePart& name, const Entities& found,
                      const Exprs& arguments, const Candidate* best) {
  if (!name.at->location.origin->is_host_code) return;
  if (best != nullptr ? is_library(*best->routine->at) : !scope.world.is_probing) return;
  for (const Entity* each : found) {
    if (each->kind != Entity::Kind::function || !may_take(*each->decl, arguments.size())) continue;
    const bool may_win = is_hosts_own(each)
                             ? best == nullptr || !is_sure_to_beat(*best, *each)
                             : best == nullptr && takes_host_class(*each->scope, *each->decl);
    if (may_win) refuse_rival(*name.at, name.text);
  }
}

void require_no_conversion_for(const Entity& rival, std::size_t first, bool is_reversed,
                               const Candidate& best, const Token& at) {
  if (!rival.decl->at->location.origin->is_host_code) return;
  const std::size_t count = best.conversions.size();
  const auto& parameters = rival.decl->signature.parameters;
  for (std::size_t i = 0; i < parameters.size() && first + i < count; ++i) {
    if (!is_host_class(*rival.scope, parameters[i])) continue;
    const ast::Type& type = *parameters[i].type;
    const bool needs_lvalue =
        type.kind == ast::Type::Kind::lvalue_reference && !type.element->qualifiers.is_const;
    // Any standard conversion beats the one to a class.
    const std::size_t argument = is_reversed ? count - 1 - first - i : first + i;
    if (needs_lvalue || best.conversions[argument].rank < Conversion::Rank::user) return;
  }
  refuse_rival(at, best.routine->is_constructor ? best.routine->record->name : best.routine->name);
}

void require_lacking_on_host(Scope& scope, const Token& at, Type type, std::string_view name) {
  if (!scope.world.is_probing || !type.is_class()) return;
  const Record& record = record_of(type);
  for (const Record::Base& base : record.bases)
    require_lacking_on_host(scope, at, base.record->type, name);
  for (const auto& [owner, names] : left_out) {
    if (record.name == owner && is_library(*record.at) && is_among(name, names))
      refuse(at, in_quotes(name) + " of " + in_quotes(to_string(type)));
  }
}

}  // namespace bolt::cl::detail::frontend
