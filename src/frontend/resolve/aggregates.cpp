// Initialising aggregates and vectors from lists.
#include <algorithm>
#include <cmath>

#include "frontend/resolve/expressions.h"

namespace bolt::cl::detail::frontend {
namespace {

using Kind = Expr::Kind;

bool is_zero(const Expr* expr) {
  if (expr->kind != Kind::literal) return expr->kind == Kind::zero;
  return expr->number == Number() && !std::signbit(expr->number.real);
}

/// Hands out the elements of one braced list, which may stand for several levels of braces.
class ListReader {
 public:
  ListReader(Scope& scope, const Token& at, const Exprs& elements, bool is_list)
      : scope_(scope), at_(at), rest_(elements), is_list_(is_list) {}

  const Expr& read_all(Type type) {
    const Expr& whole = read_members(type.plain());
    if (!rest_.empty())
      ill_formed(*rest_[0]->at, "an initialiser is left over for " + in_quotes(to_string(type)));
    return whole;
  }

 private:
  const Expr& take() { return *std::exchange(rest_, rest_.subspan(1)).front(); }

  const Expr& given(const Expr& value, Type type) {
    if (is_list_) check_narrowing(scope_, value, type);
    return convert(scope_, value, type);
  }

  const Expr& omitted(Type type) {
    return convert(scope_, new_expr(scope_, Kind::braces, at_, {}), type);
  }

  const Expr& read(Type type) {
    const Expr& next = *rest_[0];
    const bool is_string =
        next.kind == Kind::string && type.is_array() && type.element().is_integer();
    const bool elides_braces =
        next.type && !is_string && is_aggregate(type, at_) &&
        (type.is_array() || !rank_conversion(scope_, next, type).is_viable());
    return elides_braces ? read_members(type.plain()) : given(take(), type);
  }

  const Expr& finish(Type type, Exprs operands, const Expr* filler, Variable* self,
                     std::size_t first_field) {
    if (first_field == 0 && std::ranges::all_of(operands, is_zero) &&
        (filler == nullptr || is_zero(filler))) {
      return new_expr(scope_, Kind::zero, at_, type);
    }
    Expr& whole = new_expr(scope_, Kind::aggregate, at_, type, std::move(operands));
    whole.filler = filler;
    whole.has_effects |= filler != nullptr && filler->has_effects;
    whole.variable = self;
    whole.index = first_field;
    return whole;
  }

  const Expr& read_elements(Type array) {
    Exprs operands;
    while (!rest_.empty() && (array->count == 0 || operands.size() < array->count)) {
      const std::size_t before = rest_.size();
      operands.push_back(&read(array.element()));
      if (rest_.size() == before) ill_formed(at_, "an empty class needs braces of its own");
    }
    if (array->count == 0) array = scope_.world.types.array_of(array.element(), operands.size());
    require_complete(array, at_);
    const Expr* filler = operands.size() < array->count ? &omitted(array.element()) : nullptr;
    return finish(array, std::move(operands), filler, nullptr, 0);
  }

  /// Null if the list says nothing about this field.
  const Expr* read_field(const Field& field) {
    if (rest_.empty()) return nullptr;
    if (rest_[0]->kind != Kind::designated) return &read(field.type);
    return rest_[0]->text == field.name ? &given(take().operand(), field.type) : nullptr;
  }

  const Expr& read_members(Type type) {
    const auto level = scope_.world.budget.descend(at_);
    if (type.is_array()) return read_elements(type);
    Record& record = record_of(type);
    Variable& self = new_variable(scope_, "self", scope_.world.types.reference_to(type), at_);
    const bool is_empty = rest_.empty();
    Exprs operands;
    for (std::size_t i = 0; i < record.fields.size(); ++i) {
      const Expr* value = read_field(record.fields[i]);
      if (value == nullptr && (is_empty || !record.is_union))
        value = default_member_value(scope_, record, i, self);
      if (!record.is_union) {
        operands.push_back(value != nullptr ? value : &omitted(record.fields[i].type));
      } else if (value != nullptr) {
        return finish(type, {value}, nullptr, &self, i);
      }
    }
    if (record.is_union && !record.fields.empty()) operands = {&omitted(record.fields[0].type)};
    return finish(type, std::move(operands), nullptr, &self, 0);
  }

  Scope& scope_;
  const Token& at_;
  std::span<const Expr* const> rest_;
  /// The elements stand in braces, and not in parentheses or a string.
  bool is_list_;
};

}  // namespace

bool is_aggregate(Type type, const Token& at) {
  if (!type.is_class()) return type.is_array();
  require_complete(type, at);
  const Record& record = record_of(type);
  return !record.has_user_constructor && !record.is_closure && !record.decl->hides_data &&
         std::ranges::none_of(record.bases, &Record::Base::lends_constructors);
}

const Expr& initialize_aggregate(Scope& scope, const Token& at, Type type, const Exprs& elements,
                                 bool is_list) {
  return ListReader(scope, at, elements, is_list).read_all(type);
}

bool can_initialize_aggregate(Scope& scope, const Token& at, Type type, const Exprs& elements) {
  // Narrowing and access do not affect which overload is chosen.
  const Override certain(scope.world.is_probing, false);
  try {
    initialize_aggregate(scope, at, type, elements);
    return true;
  } catch (const IllFormed&) {
    return false;
  }
}

const Expr& initialize_vector(Scope& scope, const Token& at, Type type, const Exprs& elements,
                              bool is_list) {
  type = type.plain();
  if (elements.size() == 1 && !elements[0]->type && is_list) {
    // `{{1, 2}}`, as the host's cl_int2 and its kin are initialised.
    return initialize_vector(scope, at, type, elements[0]->operands, true);
  }
  if (elements.size() == 1 && !is_list) return convert(scope, *elements[0], type);
  Exprs operands;
  std::size_t width = 0;
  for (const Expr* element : elements) {
    const bool is_part = element->type.is_vector() && element->type->scalar == type->scalar;
    operands.push_back(&convert(scope, *element, is_part ? element->type : type.element()));
    width += is_part ? element->type->count : 1;
  }
  for (; is_list && width < type->count; ++width)
    operands.push_back(&make_literal(scope, at, type.element(), {}));
  if (width != type->count) {
    ill_formed(at, in_quotes(to_string(type)) + " cannot be made of " + std::to_string(width) +
                       " components");
  }
  Expr& vector = new_expr(scope, Kind::aggregate, at, type, std::move(operands));
  if (is_list) vector.order = Expr::Order::forward;
  return vector;
}

Type listed_type(Type type) {
  const Class* record = type.without_reference()->record;
  const bool is_list = record != nullptr && record->name == "initializer_list" &&
                       record->at->location.origin->is_prelude;
  return is_list ? record->arguments[0].type : Type();
}

const Expr& make_initializer_list(Scope& scope, const Expr& list, Type type) {
  const Token& at = *list.at;
  const std::size_t count = list.operands.size();
  const Expr& array = initialize_aggregate(
      scope, at, scope.world.types.array_of(listed_type(type), count), list.operands);
  require_complete(type, at);
  return new_expr(scope, Kind::aggregate, at, type.plain(),
                  {&convert(scope, array, type->record->fields[0].type),
                   &make_literal(scope, at, size_type(), {count})});
}

const Expr* default_member_value(Scope& scope, Record& record, std::size_t field, Variable& self) {
  const ast::Decl* decl = record.field_decls[field];
  if (decl == nullptr || decl->initializer.expr == nullptr) return nullptr;
  const Override certain(scope.world.is_probing, false);
  Scope& inner = record.members->nested();
  inner.routine = scope.routine;
  inner.self = &self;
  return &initialize(inner, record.fields[field].type, decl->initializer);
}

}  // namespace bolt::cl::detail::frontend
