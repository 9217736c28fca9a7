// Creating and initialising objects, and calling functions.
#include <algorithm>

#include "frontend/lex/literals.h"
#include "frontend/lower/device_scope.h"
#include "frontend/lower/function.h"
#include "frontend/support/arena.h"

namespace bolt::cl::detail::frontend {
namespace {

using Kind = Expr::Kind;

/// Whether the prvalue is a series of writes to its object, and not a C expression.
bool builds_in_place(const Expr& expr) {
  return expr.kind == Kind::construct || expr.kind == Kind::uninitialized || expr.type.is_array() ||
         (expr.kind == Kind::aggregate && !expr.type.is_vector());
}

bool is_cut_short(const Field& field) { return is_spliced(field) && !takes_no_room(field); }

/// NVIDIA's compiler takes a copy between the leading parts of two private variables of one type
/// for a copy of the whole, and loses the rest of the target. A temporary in between stops that.
bool may_copy_between_parts(const Value& target, const Value& source) {
  const auto may_be_part = [](const Value& each) {
    return each.code.text.find_first_of(".[*>") != std::string::npos;
  };
  const bool may_be_private = target.home == nullptr || target.home->space <= Space::in_private;
  return may_be_private && may_be_part(target) && may_be_part(source);
}

}  // namespace

Value FunctionLowering::create(std::string_view hint, Type type, const void* site,
                               const Expr& initializer) {
  Value object = variable_in(pass_.names.claim(hint), type, site_cells(site, type));
  define(object, type, initializer);
  return object;
}

void FunctionLowering::define(const Value& object, Type type, const Expr& initializer,
                              std::size_t alignment) {
  const auto declaration = [&] {
    return spell(type, object.cells, object.code.text) + alignment_attribute(alignment);
  };
  if (initializer.kind == Kind::zero && (type.is_class() || type.is_array()) &&
      outer_block_ == nullptr) {
    emit(declaration() + " = {0}");
  } else if (builds_in_place(initializer) || stays_out_of_signatures(type) ||
             outer_block_ != nullptr) {
    // Spelled afterwards, when the initialiser has shown where its pointers point.
    c::Block writes = nested([&] { initialize(object, type, initializer); });
    (outer_block_ != nullptr ? outer_block_ : block_)
        ->push_back({c::Statement::Kind::simple, declaration(), at_});
    std::ranges::move(writes, std::back_inserter(*block_));
  } else {
    const Value first = value(initializer);
    inference_.unify(object.cells, first.cells, *at_);
    emit(declaration() + " = " + first.code.text);
  }
}

Value FunctionLowering::hold(const Value& value, Type type, std::string_view hint) {
  if (is_never_copied_whole(type)) {
    Value held = temporary(type, value.cells, hint);
    emit_copy(held, value, type);
    return held;
  }
  return named(value, type, hint);
}

Value FunctionLowering::named(const Value& value, Type type, std::string_view hint) {
  Value held = variable_in(pass_.names.claim(hint), type, value.cells);
  emit(spell(type.plain(), value.cells, held.code.text) + " = " + value.code.text);
  return held;
}

Value FunctionLowering::pin(const Value& place, Type type, std::string_view hint) {
  if (place.is_stable) return place;
  Value pinned = pointee(hold(address_of(place), PointerTo(type).type(), hint));
  pinned.is_stable = true;
  pinned.is_copy = place.is_copy;
  return pinned;
}

/// Pins the whole around a swizzle or a packed field, which cannot be pinned itself.
Value FunctionLowering::pinned_place(const Expr& expr) {
  if (expr.kind == Kind::member || expr.kind == Kind::swizzle)
    return part_of(pinned_place(expr.operand()), expr);
  return pin(place(expr), expr.type);
}

/// The field's own storage, which for a reference is a pointer.
Value FunctionLowering::field_of(const Value& object, Class& record, std::size_t field) {
  Value part = object;
  part.cells = program_.shapes.of_field(record, field, object.cells,
                                        [&](Space space) { return inference_.known(space); });
  part.code = is_spliced(record.fields[field])
                  ? spliced_place(object, record.fields[field], part.cells)
                  : c::member(object.code, program_.spelling.field_name(record, field));
  return part;
}

/// Its members are only ever reached through this cast, so type-based alias analysis stays right.
Code FunctionLowering::spliced_place(const Value& object, const Field& field, const Cells& cells) {
  Code address = c::address(object.code);
  if (field.offset > 0) {
    const std::string bytes =
        spell(PointerTo(scalar_type(Scalar::unsigned_char)).type(), {object.home});
    address = c::binary(c::cast(bytes, address), "+", {std::to_string(field.offset)});
  }
  const Value pointer = address_of({object.code, cells, object.home});
  return c::dereference(c::cast(spell(PointerTo(field.type).type(), pointer.cells), address));
}

Value FunctionLowering::reference_to(const Value& place, Type reference) {
  if (place.is_copy && !reference.element().qualifiers.is_const) {
    refuse(*at_, "modifying an object that may lie in either of two address spaces");
  }
  return address_of(place);
}

void FunctionLowering::initialize(const Value& target, Type type, const Expr& initializer) {
  const auto level = program_.budget.descend(*initializer.at);
  const bool is_copied = type.is_reference() || (!builds_in_place(initializer) && !type.is_array());
  if (initializer.kind == Kind::call && stays_out_of_signatures(type) &&
      !initializer.is_glvalue() && Inference::read({target.home})[0] == Space::in_private) {
    call(initializer, &target);
  } else if (initializer.kind == Kind::zero && (!is_copied || is_never_copied_whole(type))) {
    initialize_zero(target, type);
  } else if (is_copied) {
    const Value first =
        type.is_reference() ? reference_to(place(initializer), type) : value(initializer);
    inference_.unify(target.cells, first.cells, *at_);
    emit_copy(target, first, type);
  } else if (initializer.kind == Kind::construct) {
    if (initializer.is_zeroed) initialize_zero(target, type);
    emit(call(initializer, &target).code.text, c::Statement::Kind::expression);
  } else if (initializer.kind == Kind::aggregate) {
    type.is_array() ? initialize_elements(target, initializer)
                    : initialize_fields(target, initializer);
  } else if (initializer.kind != Kind::uninitialized) {
    refuse(*initializer.at, "copying an array in this way");
  }
}

void FunctionLowering::initialize_fields(const Value& target, const Expr& aggregate) {
  Class& record = *aggregate.type->record;
  pass_.variables[aggregate.variable] = target;
  for (std::size_t i = 0; i < aggregate.operands.size(); ++i) {
    initialize_field(target, record, aggregate.index + i, aggregate.operand(i));
  }
}

void FunctionLowering::initialize_field(const Value& object, Class& record, std::size_t field,
                                        const Expr& initializer) {
  if (!takes_no_room(record.fields[field])) {
    initialize(field_of(object, record, field), record.fields[field].type, initializer);
  } else if (initializer.kind == Kind::construct) {
    // Its byte belongs to another field, and must not be zeroed or copied to.
    const Value target = field_of(object, record, field);
    emit(call(initializer, &target).code.text, c::Statement::Kind::expression);
  } else {
    discard(initializer);
  }
}

void FunctionLowering::initialize_elements(const Value& target, const Expr& aggregate) {
  const Type type = aggregate.type.element();
  Value element = target;
  for (std::size_t i = 0; i < aggregate.operands.size(); ++i) {
    element.code = c::subscript(target.code, {std::to_string(i)});
    initialize(element, type, aggregate.operand(i));
  }
  if (aggregate.filler == nullptr) return;
  for_each_element(target, aggregate.operands.size(), aggregate.type->count,
                   [&](const Value& each, const Code& index) {
                     pass_.variables[aggregate.variable] = variable_in(index.text, size_type(), {});
                     initialize(each, type, *aggregate.filler);
                   });
}

void FunctionLowering::initialize_zero(const Value& target, Type type) {
  if (is_never_copied_whole(type)) {
    const Value object = pin(target, type);
    Class& record = *type->record;
    for (std::size_t i = 0; i < record.fields.size(); ++i) {
      if (!takes_no_room(record.fields[i]))
        initialize_zero(field_of(object, record, i), record.fields[i].type);
    }
    return;
  }
  if (!type.is_array()) {
    emit_assignment(target.code, zero(type, target.cells));
    return;
  }
  for_each_element(target, 0, type->count,
                   [&](const Value& each, const Code&) { initialize_zero(each, type.element()); });
}

void FunctionLowering::for_each_element(
    const Value& array, std::size_t first, std::size_t count,
    const std::function<void(const Value&, const Code&)>& visit) {
  const std::string index = pass_.names.claim("i");
  Value element = array;
  element.code = c::subscript(array.code, {index});
  emit_compound("for (uint " + index + " = " + std::to_string(first) + "; " + index + " < " +
                    std::to_string(count) + "; ++" + index + ')',
                nested([&] { visit(element, {index}); }));
}

/// Lowers the operands, and saves each one that a later one could disturb or overtake.
std::vector<Value> FunctionLowering::sequence(const Expr& expr) {
  const std::size_t count = expr.operands.size();
  auto effects_to_come = std::ranges::count_if(expr.operands, &Expr::has_effects);
  std::vector<Value> values(count);
  for (std::size_t step = 0; step < count; ++step) {
    const std::size_t i = expr.order == Expr::Order::backward ? count - 1 - step : step;
    const Expr& operand = expr.operand(i);
    effects_to_come -= operand.has_effects;
    const bool is_object = i == 0 && expr.kind == Kind::call && expr.function->self != nullptr;
    const bool is_ordered = (expr.order != Expr::Order::any || is_object) &&
                            operand.kind != Kind::literal && step + 1 < count;
    const bool is_saved = (effects_to_come > 0 && (is_ordered || operand.has_effects)) ||
                          (is_ordered && operand.has_effects);
    values[i] = lower(operand);
    if (is_saved)
      values[i] =
          operand.is_glvalue() ? pin(values[i], operand.type) : hold(values[i], operand.type);
  }
  return values;
}

std::optional<Value> FunctionLowering::call_intrinsic(const Expr& expr) {
  if (calls_logging(expr, "log_record")) program_.log_sites.add(expr);
  if (calls_logging(expr, "log_site")) {
    return Value{{std::to_string(program_.log_sites.index_of(expr)) + 'U'}};
  }
  if (calls_logging(expr, "log_ids"))
    return Value{{hidden::ids}, {inference_.known(Space::in_private)}};
  if (!calls_logging(expr, "log_buffer")) return std::nullopt;
  instance_.uses_log = true;
  return Value{{hidden::buffer}, {inference_.known(Space::global)}};
}

Value FunctionLowering::call(const Expr& expr, const Value* target) {
  if (std::optional<Value> supplied = call_intrinsic(expr)) return std::move(*supplied);
  const Function& callee = program_.definitions.definition_of(*expr.function, *expr.at);
  std::vector<Value> arguments = sequence(expr);
  if (expr.kind == Kind::construct) arguments.insert(arguments.begin(), *target);
  const Override location(at_, expr.at);
  const std::vector<Variable*> inputs = callee.inputs();
  const bool takes_copy = std::ranges::any_of(arguments, &Value::is_copy);
  std::vector<Code> codes;
  Cells signature;
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    const Value argument = argument_for(callee, inputs[i]->type, arguments[i]);
    signature.insert(signature.end(), argument.cells.begin(), argument.cells.end());
    codes.push_back(argument.code);
  }
  const Cells result = site_cells(&expr, callee.result.without_reference());
  signature.insert(signature.end(), result.begin(), result.end());

  const Instance& instance = program_.instance_of(callee, Inference::peek(signature), *expr.at);
  for (std::size_t i = 0; i < signature.size(); ++i) {
    inference_.unify(signature[i], inference_.known(instance.signature[i]), *at_);
  }
  instance_.callees.push_back(&instance);
  instance_.uses_log |= instance.uses_log;
  if (instance.uses_log) codes.insert(codes.end(), {{hidden::buffer}, {hidden::ids}});
  if (instance.returns_copy) program_.hazards.copies.insert(&expr);
  if (has_result_pointer(callee, instance)) {
    const Value object =
        target != nullptr ? *target : temporary(callee.result.without_reference(), result);
    inference_.unify(object.cells, result, *at_);
    codes.push_back(c::address(object.code));
    emit(c::call(instance.name, codes).text, c::Statement::Kind::expression);
    return {.code = object.code,
            .cells = result,
            .home = object.home,
            .is_stable = true,
            .is_copy = instance.returns_copy,
            .is_expiring = !instance.returns_copy};
  }
  const Code code = c::call(instance.name, codes);
  if (!callee.result.is_reference()) return {code, result};
  if (!instance.returns_copy) {
    const bool may_be_copy =
        takes_copy && instance.result_home == Space::in_private && expr.type.qualifiers.is_const;
    return {c::dereference(code), result, inference_.known(instance.result_home), false,
            may_be_copy};
  }
  return copy_of({code, result}, expr.type);
}

Value FunctionLowering::temporary(Type type, const Cells& cells, std::string_view hint) {
  Value object = variable_in(pass_.names.claim(hint), type, cells);
  (outer_block_ != nullptr ? outer_block_ : block_)
      ->push_back({c::Statement::Kind::simple, spell(type.plain(), cells, object.code.text), at_});
  return object;
}

Value FunctionLowering::copy_of(const Value& value, Type type) {
  if (type.is_array()) refuse(*at_, "an array that may lie in either of two address spaces");
  Value copy = temporary(type, value.cells);
  copy.is_copy = true;
  emit_copy(copy, value, type);
  return copy;
}

void FunctionLowering::emit_copy(const Value& target, const Value& source, Type type) {
  if (is_never_copied_whole(type)) {
    // Only a long argument of a kernel has no home, and nothing writes to that.
    const bool has_place = source.home != nullptr || source.is_stable;
    const Value from = has_place ? pin(source, type) : named(source, type);
    return emit_member_copies(pin(target, type), from, *type->record);
  }
  if (is_copied_by_members(type) && target.is_stable && source.is_stable &&
      !type->record->is_union && std::ranges::none_of(type->record->fields, is_cut_short)) {
    return emit_member_copies(target, source, *type->record);
  }
  const bool is_staged = type.is_class() && may_copy_between_parts(target, source);
  emit_assignment(target.code, (is_staged ? hold(source, type) : source).code);
}

void FunctionLowering::emit_member_copies(const Value& target, const Value& source, Class& record) {
  for (std::size_t i = 0; i < record.fields.size(); ++i) {
    if (takes_no_room(record.fields[i])) continue;
    const Type field = record.fields[i].type;
    const Value to = field_of(target, record, i);
    const Value from = field_of(source, record, i);
    field.is_array() ? emit_array_copy(to, from, field) : emit_copy(to, from, field);
  }
}

void FunctionLowering::emit_array_copy(const Value& target, const Value& source, Type array) {
  emit("#pragma unroll 8", c::Statement::Kind::directive);
  for_each_element(target, 0, array->count, [&](const Value& to, const Code& index) {
    Value from = source;
    from.code = c::subscript(source.code, index);
    const Type element = array.element();
    element.is_array() ? emit_array_copy(to, from, element) : emit_copy(to, from, element);
  });
}

Value FunctionLowering::argument_for(const Function& callee, Type type, const Value& value) {
  if (type.is_reference()) return reference_to(value, type);
  if (!is_passed_by_address(callee, type)) return value;
  return {c::address((value.is_expiring ? value : copy_of(value, type)).code), value.cells};
}

/// C promotes small integers on its own, which would choose another overload or register class.
Code FunctionLowering::exactly_typed(const Value& value, Type type) {
  return type.is_number() && size_of(type) < 4 ? c::cast(spell(type, {}), value.code) : value.code;
}

Value FunctionLowering::call_builtin(const Expr& expr) {
  const std::vector<Value> arguments = sequence(expr);
  std::vector<Code> codes;
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    const Expr& operand = expr.operand(i);
    const bool may_write = operand.type.is_pointer() && !expr.text.starts_with("vload");
    if (may_write && std::ranges::count(arguments[i].cells, Space::argument, &Cell::space) > 0)
      throw NeedsOwnCopy(*expr.at);
    codes.push_back(operand.kind == Kind::string ? Code{string_literal(operand.text)}
                                                 : exactly_typed(arguments[i], operand.type));
  }
  // Spelling the result finds a `double` that only the function's name mentions.
  const std::string result = spell(expr.type, {});
  if (expr.kind == Kind::builtin) {
    program_.built_ins.add(expr, [&](Type type) { return spell(type.plain(), {}); });
    if (expr.text == "vload_half" && program_.target.widens_halves_by_bits) {
      const PointerTo to_bits(scalar_type(Scalar::unsigned_short));
      const Code items = c::cast(spell(to_bits.type(), arguments[1].cells), codes[1]);
      return {program_.exact_floats.widen_half(c::subscript(items, codes[0]))};
    }
    if (!expr.text.starts_with("atom")) return {c::call(expr.text, codes)};
    if (arguments.empty()) return {device_fence(expr.text)};
    const Space space = arguments[0].cells[0]->space;
    if (space == Space::in_private) {
      const bool blames_call = expr.at->location.origin->is_library && program_.own_call != nullptr;
      refuse(blames_call ? *program_.own_call : *expr.at,
             "an atomic operation on private memory, such as a local or captured variable,");
    }
    if (!is_device_scoped(expr.text)) return {c::call(expr.text, codes)};
    Inference::read(arguments[0].cells);
    const std::string item = spell(expr.operand().type.element().plain(), {});
    return {device_atomic(expr.text, space, item, std::move(codes))};
  }
  Code vector = c::call('(' + result + ')', codes);
  vector.level = Code::prefix_level;
  return {vector};
}

}  // namespace bolt::cl::detail::frontend
