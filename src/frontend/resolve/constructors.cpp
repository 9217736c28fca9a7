// What a constructor does before its body.
#include <algorithm>

#include "frontend/resolve/expressions.h"

namespace bolt::cl::detail::frontend {
namespace {

/// One member initialiser, or one element of an expanded one.
struct Written {
  const ast::MemberInitializer* syntax;
  Scope* scope;
  /// Absent where the constructor delegates.
  std::optional<std::size_t> field;

  const Expr& value(Type type) const { return initialize(*scope, type, {syntax->arguments, true}); }
};

std::optional<std::size_t> named_field(Scope& scope, Record& record, const ast::Name& name) {
  const ast::NamePart& last = name.last();
  const Entities members =
      name.is_qualified() ? Entities() : find_in(*record.members, last.text, nullptr);
  if (!members.empty() && members[0]->kind == Entity::Kind::field &&
      members[0]->scope == record.members) {
    return (members[0]->holder != nullptr ? members[0]->holder : members[0])->index;
  }
  const Entities found = look_up(scope, name);
  const Type type = found.empty() ? Type() : type_named(scope, *found.back(), last);
  if (type.node == record.type.node) return std::nullopt;
  for (std::size_t i = 0; i < record.bases.size(); ++i) {
    if (record.fields[i].type.node == type.node) return i;
  }
  fail(*last.at, in_quotes(record.name) + " has no field or direct base " + in_quotes(last.text));
}

std::vector<Written> expanded(Routine& constructor, std::span<const ast::MemberInitializer> list) {
  std::vector<Written> all;
  for (const ast::MemberInitializer& each : list) {
    const auto add = [&](Scope& scope) {
      all.push_back(
          {&each, &scope, named_field(scope, record_of(constructor.record->type), *each.name)});
    };
    each.is_expansion ? expand_pack(*constructor.scope, *each.arguments->at, add)
                      : add(*constructor.scope);
  }
  return all;
}

/// `T(...) : T(...)`.
const Stmt& delegate(Routine& constructor, const Written& written) {
  Scope& scope = *constructor.scope;
  const Expr& value = written.value(constructor.record->type);
  const Expr& self = make_variable(scope, *value.at, *constructor.self);
  const Expr* call = &value;
  if (value.kind == Expr::Kind::construct) {
    Exprs operands = value.operands;
    operands.insert(operands.begin(), &self);
    Expr& direct = new_expr(scope, Expr::Kind::call, *value.at, void_type(), std::move(operands));
    direct.function = value.function;
    direct.order = value.order;
    call = &direct;
  } else if (!constructor.record->is_empty()) {
    call = &make_assign(scope, *value.at, self, value);
  }
  return new_stmt(scope, Stmt::Kind::expression, *value.at, call);
}

/// A member of an unnamed union or struct is assigned, after its holder has been initialised.
const Stmt& initialize_exposed(Routine& constructor, const Written& written) {
  Scope& scope = *constructor.scope;
  const ast::NamePart& name = written.syntax->name->last();
  const Entity& field = *find_members(constructor.record->type, name.text, *name.at)[0];
  const Expr& target =
      select_field(scope, *name.at, make_variable(scope, *name.at, *constructor.self), field);
  if (target.type.is_array()) refuse(*name.at, "initialising an array in an unnamed member");
  const Expr& value = written.value(target.type);
  return new_stmt(scope, Stmt::Kind::expression, *name.at,
                  &make_assign(scope, *name.at, target, value));
}

const Expr* unwritten_value(Routine& constructor, Record& record, std::size_t field) {
  Scope& scope = *constructor.scope;
  const Type type = record.fields[field].type;
  if (constructor.special > Routine::Special::default_constructor) {
    const Expr& source = source_member(constructor, field);
    return type.is_array() ? &copy_array(scope, source)
                           : &initialize_directly(scope, *source.at, type, {&source});
  }
  const Expr* value = default_member_value(scope, record, field, *constructor.self);
  return value != nullptr || record.is_union ? value
                                             : &default_initialize(scope, *constructor.at, type);
}

}  // namespace

void initialize_members(Routine& constructor, std::span<const ast::MemberInitializer> list,
                        std::vector<const Stmt*>& output) {
  const std::vector<Written> written = expanded(constructor, list);
  if (written.size() == 1 && !written[0].field)
    return output.push_back(&delegate(constructor, written[0]));
  Record& record = record_of(constructor.record->type);
  for (std::size_t i = 0; i < record.fields.size(); ++i) {
    const auto is_for_field = [&](const Written& each) { return each.field == i; };
    const auto given = std::ranges::find_if(written, is_for_field);
    const bool is_holder =
        record.field_decls[i] != nullptr && record.field_decls[i]->is_transparent;
    const Expr* value = nullptr;
    if (given != written.end() && !is_holder) {
      value = &given->value(record.fields[i].type);
    } else if (!record.is_union || written.empty()) {
      value = unwritten_value(constructor, record, i);
    }
    if (value != nullptr && value->kind != Expr::Kind::uninitialized) {
      Stmt& stmt =
          new_stmt(*constructor.scope, Stmt::Kind::member_initialization, *value->at, value);
      stmt.variable = constructor.self;
      stmt.index = i;
      output.push_back(&stmt);
    }
    for (const Written& each : written) {
      if (is_holder && is_for_field(each)) output.push_back(&initialize_exposed(constructor, each));
    }
  }
}

}  // namespace bolt::cl::detail::frontend
