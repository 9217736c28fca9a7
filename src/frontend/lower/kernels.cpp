// How a kernel's parameters travel as OpenCL arguments.
#include <algorithm>

#include "frontend/lower/function.h"
#include "frontend/support/arena.h"

namespace bolt::cl::detail::frontend {
namespace {

bool holds_pointer(Type type) {
  type = type.innermost();
  if (!type.is_class()) return type.is_pointer() || type.is_reference();
  return std::ranges::any_of(type->record->fields, holds_pointer, &Field::type);
}

bool is_spread(Type type) { return type.is_class() && type->record->is_spread; }

}  // namespace

Value FunctionLowering::receive_whole(Type type, std::string_view hint,
                                      KernelSignature& signature) {
  if (type.is_reference() || type.is_array())
    refuse(*at_, "the kernel argument " + in_quotes(to_string(type)));
  Spaces spaces = program_.shapes.declared(type, *at_);
  if (holds_pointer(type.is_pointer() ? type.element() : type)) {
    refuse(*at_, "a pointer inside the kernel argument " + in_quotes(to_string(type)));
  }
  const std::string name = pass_.names.claim(hint);
  if (!type.is_pointer()) {
    const std::size_t size = size_of(type);
    const bool is_large = type.is_class() && size > program_.target.max_value_argument_bytes;
    signature.parameters.push_back(
        {is_large ? Parameter::Kind::value_in_buffer : Parameter::Kind::value, size});
    signature.declarations.push_back(
        is_large ? "__global const " + spell(type.plain(), {}, '*' + name) : spell(type, {}, name));
    return is_large ? Value{.code = c::dereference({name}), .is_stable = true}
                    : variable_in(name, type, {});
  }
  if (spaces[0] == Space::in_private)
    fail(*at_, "a kernel argument cannot point to private memory");
  if (spaces[0] == Space::unknown) spaces[0] = Space::global;
  const Cells cells = inference_.cells_for(spaces);
  signature.parameters.push_back(
      {spaces[0] == Space::local ? Parameter::Kind::local_memory : Parameter::Kind::buffer});
  // Only here do `const` and `restrict` tell the driver anything.
  const bool is_const = type.element().qualifiers.is_const;
  signature.declarations.push_back(
      (is_const ? "const " : "") +
      spell(type, cells, (type.qualifiers.is_restrict ? "restrict " : "") + name));
  return is_const ? Value{c::cast(spell(type, cells), {name}), cells}
                  : variable_in(name, type, cells);
}

void FunctionLowering::receive(const Value& target, Type type, std::string_view hint,
                               KernelSignature& signature) {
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
  std::string header = "__kernel ";
  for (const std::string& attribute : entry.attributes)
    header += "__attribute__((" + attribute + ")) ";
  header += "void " + entry.name + '(' +
            (signature.declarations.empty() ? "void" : c::join(signature.declarations)) + ')';
  instance_.definition = {c::Statement::Kind::compound, header, function_.at, std::move(body)};
  return {entry.name, std::move(signature.parameters)};
}

}  // namespace bolt::cl::detail::frontend
