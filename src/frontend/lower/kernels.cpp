// How a kernel's parameters travel as OpenCL arguments.
#include <algorithm>

#include "frontend/lower/function.h"
#include "frontend/support/arena.h"
#include "frontend/typed/layout.h"

namespace bolt::cl::detail::frontend {
namespace {

/// A CPU device keeps the private memory of a whole group on one thread's stack, and a GPU spills
/// it. So an argument over the first size stays in its buffer, and one over the second must.
constexpr std::size_t largest_copied_freely = 1024;
constexpr std::size_t largest_copied = 4096;

bool is_spread(Type type) { return type.is_class() && type->record->is_spread; }

/// Whether every pointer in the type is a global one in a class of the library's. Only there does
/// the host put something that names a buffer.
bool holds_only_views(Type type) {
  type = type.innermost();
  if (!type.is_class()) return !holds_pointer(type);
  const Class& record = *type->record;
  if (record.is_union) return !holds_pointer(type);
  return std::ranges::all_of(record.fields, [&](const Field& field) {
    if (!field.type.is_pointer()) return holds_only_views(field.type);
    const Type items = field.type.element();
    return record.at->location.origin->is_library && items.qualifiers.space == Space::global &&
           !holds_pointer(items);
  });
}

Parameter parameter_of(Parameter::Kind kind, Type type) {
  Parameter parameter{kind, type.is_void() ? 0 : size_of(type), to_string(type.plain())};
  parameter.data_bytes = data_bytes_of(type);
  if (type.is_vector() || (type.is_arithmetic() && !type.is_bool())) {
    parameter.type = traits(type->scalar).opencl_name;
    if (type.is_vector()) parameter.type += std::to_string(type->count);
  }
  return parameter;
}

/// llvmpipe runs a short branch even if no work-item takes it, and after Mesa 25.0 it masks only
/// the loads whose addresses may differ between work-items. So `p ? *p : 0` crashes, unless `p` has
/// had a zero added that comes from private memory.
c::Block vary_addresses(const std::vector<std::string>& pointers) {
  c::Block block{{.text = "volatile uint bolt_zeros[2]"},
                 {.text = "bolt_zeros[0] = bolt_zeros[1] = 0"},
                 {.text = "const uint bolt_zero = bolt_zeros[get_global_id(0) % 2]"}};
  for (const std::string& name : pointers) block.push_back({.text = name + " += bolt_zero"});
  return block;
}

}  // namespace

Value FunctionLowering::receive_whole(Type type, std::string_view hint,
                                      KernelSignature& signature) {
  if (type.is_reference() || type.is_array())
    refuse(*at_, "the kernel argument " + in_quotes(to_string(type)));
  program_.shapes.declared(type, *at_);  // completes the classes
  if (type.is_pointer() ? holds_pointer(type.element()) : !holds_only_views(type)) {
    refuse(*at_, "a pointer inside the kernel argument " + in_quotes(to_string(type)));
  }
  return type.is_pointer() ? receive_pointer(type, hint, signature)
                           : receive_value(type, hint, signature);
}

Value FunctionLowering::receive_value(Type type, std::string_view hint,
                                      KernelSignature& signature) {
  using Kind = Parameter::Kind;
  if (size_of(type) > largest_copied_freely && program_.needs_own_copies == nullptr)
    return receive_in_place(type, hint, signature);
  if (size_of(type) > largest_copied) {
    fail(*program_.needs_own_copies,
         "this needs a copy of " + in_quotes(to_string(type)) + " for each work-item, and its " +
             std::to_string(size_of(type)) + " bytes exceed the limit of " +
             std::to_string(largest_copied) + "; only read it, or keep its data in a view");
  }
  const std::string name = pass_.names.claim(hint);
  const bool is_large = type.is_class() && size_of(type) > program_.target.max_value_argument_bytes;
  signature.parameters.push_back(
      parameter_of(is_large ? Kind::value_in_buffer : Kind::value, type));
  if (is_large) signature.pointers.push_back(name);
  Spelling& spelling = program_.spelling;
  signature.declarations.push_back(
      is_large
          ? "__global const " + spelling.declare_without_pointers(type.plain(), *at_, '*' + name)
          : spelling.declare_without_pointers(type, *at_, name));
  Value bytes = is_large ? Value{.code = c::dereference({name}), .is_stable = true}
                         : variable_in(name, type, {});
  if (!holds_pointer(type)) return bytes;
  Value object = temporary(type, inference_.cells_for(program_.shapes.declared(type, *at_)));
  bytes.cells = object.cells;
  if (is_large) bytes.home = inference_.known(Space::global);
  receive_held(object, bytes, type, 0, signature);
  return object;
}

Value FunctionLowering::receive_in_place(Type type, std::string_view hint,
                                         KernelSignature& signature) {
  const std::string name = pass_.names.claim(hint);
  signature.parameters.push_back(parameter_of(Parameter::Kind::value_in_buffer, type));
  signature.pointers.push_back(name);
  signature.declarations.push_back(
      "__global " + program_.spelling.declare_without_pointers(type.plain(), *at_, '*' + name));
  Value object{.code = {name},
               .cells = inference_.cells_for(program_.shapes.declared(type, *at_)),
               .home = inference_.known(Space::argument),
               .is_stable = true};
  const std::string pointer = spell(PointerTo(type).type(), address_of(object).cells);
  object.code = c::dereference(c::cast(pointer, {name}));
  // Each work-item writes the same addresses into its views.
  receive_held(object, object, type, 0, signature);
  return object;
}

Value FunctionLowering::receive_pointer(Type type, std::string_view hint,
                                        KernelSignature& signature) {
  using enum Parameter::Kind;
  Spaces spaces = program_.shapes.declared(type, *at_);
  if (spaces[0] == Space::in_private)
    fail(*at_, "a kernel argument cannot point to private memory");
  if (spaces[0] == Space::unknown) spaces[0] = Space::global;
  const Cells cells = inference_.cells_for(spaces);
  const std::string name = pass_.names.claim(hint);
  signature.pointers.push_back(name);
  // Only here do `const` and `restrict` tell the driver anything.
  const bool is_const = type.element().qualifiers.is_const;
  signature.parameters
      .emplace_back(parameter_of(spaces[0] == Space::local ? local_memory : buffer, type.element()))
      .is_const = is_const;
  signature.declarations.push_back(
      (is_const ? "const " : "") +
      spell(type, cells, (type.qualifiers.is_restrict ? "restrict " : "") + name));
  return is_const ? Value{c::cast(spell(type, cells), {name}), cells}
                  : variable_in(name, type, cells);
}

void FunctionLowering::receive_held(const Value& target, const Value& bytes, Type type,
                                    std::size_t offset, KernelSignature& signature) {
  if (!holds_pointer(type)) {
    if (target.home->space == Space::argument) return;
    type.is_array() ? emit_array_copy(target, bytes, type) : emit_copy(target, bytes, type);
  } else if (type.is_pointer()) {
    emit_assignment(target.code, receive_pointer(type, "held", signature).code);
    signature.parameters.back().source = Parameter::Source::held;
    signature.parameters.back().offset = offset;
  } else if (type.is_array()) {
    for (std::size_t i = 0; i < type->count; ++i) {
      const auto element_of = [&](Value array) {
        array.code = c::subscript(array.code, {std::to_string(i)});
        return array;
      };
      receive_held(element_of(target), element_of(bytes), type.element(),
                   offset + i * size_of(type.element()), signature);
    }
  } else {
    Class& record = *type->record;
    for (std::size_t i = 0; i < record.fields.size(); ++i) {
      if (takes_no_room(record.fields[i])) continue;
      receive_held(field_of(target, record, i), field_of(bytes, record, i), record.fields[i].type,
                   offset + record.fields[i].offset, signature);
    }
  }
}

void FunctionLowering::receive(const Value& target, Type type, std::string_view hint,
                               KernelSignature& signature) {
  if (type.is_reference()) {
    Value argument = receive_whole(type.element(), hint, signature);
    if (argument.home == nullptr) argument = hold(argument, type.element(), hint);
    const Value pointer = address_of(argument);
    inference_.unify(target.cells, pointer.cells, *at_);
    return emit_assignment(target.code, pointer.code);
  }
  if (!is_spread(type)) {
    const Value argument = receive_whole(type, hint, signature);
    inference_.unify(target.cells, argument.cells, *at_);
    emit_copy(target, argument, type);
    return;
  }
  for (std::size_t i = 0; i < type->record->fields.size(); ++i) {
    const Field& field = type->record->fields[i];
    receive(field_of(target, *type->record, i), field.type,
            std::string(hint) + '_' + std::string(field.name), signature);
  }
}

Kernel FunctionLowering::lower_kernel(const KernelEntry& entry) {
  is_kernel_ = true;
  KernelSignature signature;
  c::Block body = lower_body([&] {
    signature = {};
    for (const Variable* parameter : function_.parameters) {
      const Override location(at_, parameter->at);
      const Type type = parameter->type;
      Value& variable = pass_.variables[parameter];
      if (is_spread(type)) {
        variable =
            variable_in(pass_.names.claim(parameter->name), type, site_cells(parameter, type));
        emit(spell(type, variable.cells, variable.code.text));
        receive(variable, type, parameter->name, signature);
      } else {
        variable = receive_whole(type, parameter->name, signature);
        if (variable.home == nullptr) variable = hold(variable, type, parameter->name);
      }
    }
  });
  if (program_.target.varies_addresses) {
    const c::Block first = vary_addresses(signature.pointers);
    body.insert(body.begin(), first.begin(), first.end());
  }
  std::vector<LogSite> log_sites;
  if (instance_.uses_log) {
    body.insert(body.begin(), {c::Statement::Kind::simple, hidden::ids_definition});
    for (const std::string id : {"get_global_id", "get_local_id", "get_group_id"})
      program_.built_ins.add("size_t " + id + "(uint)");
    signature.declarations.emplace_back(hidden::buffer_parameter);
    signature.parameters.push_back(
        {.kind = Parameter::Kind::buffer, .source = Parameter::Source::log});
    log_sites = program_.log_sites.table();
  }
  std::string header = "__kernel ";
  for (const std::string& attribute : entry.attributes)
    header += "__attribute__((" + attribute + ")) ";
  header += "void " + entry.name + '(' +
            (signature.declarations.empty() ? "void" : c::join(signature.declarations)) + ')';
  instance_.definition = {c::Statement::Kind::compound, header, function_.at, std::move(body)};
  return {entry.name, std::move(signature.parameters), std::move(log_sites), std::nullopt,
          pass_.local_bytes};
}

}  // namespace bolt::cl::detail::frontend
