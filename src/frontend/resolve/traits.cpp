// The type traits that the prelude cannot write for itself.
#include <algorithm>

#include "frontend/resolve/expressions.h"

namespace bolt::cl::detail::frontend {
namespace {

bool is_constructible(Scope& scope, const Token& at, const TemplateArguments& types) {
  Exprs arguments;
  for (const TemplateArgument& each : std::span(types).subspan(1)) {
    if (each.type.is_void()) return false;
    const Type reference = scope.world.types.reference_to(each.type, Type::Kind::rvalue_reference);
    arguments.push_back(&new_result(scope, Expr::Kind::uninitialized, at, reference, {}));
  }
  // The answer is the same wherever the question is asked.
  const Override probing(scope.world.is_probing, true);
  try {
    require_complete(types[0].type, at);
    initialize_directly(scope.world.globals, at, types[0].type, arguments);
    return true;
  } catch (const IllFormed&) {
    return false;
  }
}

bool is_trivially_copyable(Type type, const Token& at) {
  type = type.innermost();
  if (!type.is_class()) return !type.is_void() && !type.is_reference();
  require_complete(type, at);
  Record& record = record_of(type);
  const auto has_body = [](const Entity* function) {
    return !function->decl->signature.is_defaulted && !function->decl->signature.is_deleted;
  };
  const auto copies_by_hand = [&](Entity* function) {
    return has_body(function) &&
           classify(*function, record) > Routine::Special::default_constructor;
  };
  const auto is_plain = [&](const Field& field) {
    return field.type.is_reference() || is_trivially_copyable(field.type, at);
  };
  return std::ranges::none_of(find_members(type, ast::destructor_name, at), has_body) &&
         std::ranges::none_of(constructors_and_assignments(record), copies_by_hand) &&
         std::ranges::all_of(record.fields, is_plain);
}

/// The references in the library's accessors only spare copies, so it looks behind those.
bool has_pointer_inside(Type type, const Token& at) {
  type = type.innermost();
  if (!type.is_class()) return type.is_pointer();
  require_complete(type, at);
  return std::ranges::any_of(type->record->fields, [&](const Field& field) {
    return has_pointer_inside(type->record->is_spread ? field.type.without_reference() : field.type,
                              at);
  });
}

bool is_union(const Record& record) {
  const ast::Decl* decl = record.primary != nullptr ? record.primary->decl : record.decl;
  return decl != nullptr && decl->is_union;
}

bool has_trait(Scope& scope, const Token& at, std::string_view trait,
               const TemplateArguments& types) {
  const Type type = types[0].type;
  if (trait == "__is_same") return type == types[1].type;
  if (trait == "__is_enum") return type.is_enum();
  if (trait == "__is_constructible") return is_constructible(scope, at, types);
  if (trait == "__is_aggregate") return is_aggregate(type, at);
  if (trait == "__is_trivially_copyable") return is_trivially_copyable(type, at);
  if (trait == "__holds_pointer") return has_pointer_inside(type.without_reference(), at);
  if (!type.is_class()) return false;
  if (is_union(record_of(type))) return trait == "__is_union";
  if (trait == "__is_base_of") return is_or_derives_from(types[1].type, type);
  if (trait != "__is_empty") return trait == "__is_class";
  require_complete(type, at);
  return type->record->is_empty();
}

}  // namespace

const Expr& resolve_trait(Scope& scope, const ast::Expr& query) {
  const Token& at = *query.at;
  const TemplateArguments types = resolve_arguments(scope, query.arguments);
  if (std::ranges::any_of(types, &TemplateArgument::is_dependent)) throw DependentValue();
  const std::size_t count = is_among(query.op, "__is_same __is_base_of") ? 2 : 1;
  const auto is_type = [](const TemplateArgument& each) {
    return each.kind == TemplateArgument::Kind::type;
  };
  if (types.size() < count || (types.size() > count && query.op != "__is_constructible") ||
      !std::ranges::all_of(types, is_type)) {
    ill_formed(at, "wrong operands for " + in_quotes(query.op));
  }
  if (query.op != "__underlying_zero")
    return make_literal(scope, at, bool_type(), {has_trait(scope, at, query.op, types)});
  if (!types[0].type.is_enum())
    ill_formed(at, in_quotes(to_string(types)) + " is not an enumeration");
  return make_literal(scope, at, scalar_type(types[0].type->scalar), {});
}

}  // namespace bolt::cl::detail::frontend
