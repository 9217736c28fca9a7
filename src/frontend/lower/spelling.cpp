#include "frontend/lower/spelling.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <limits>

#include "frontend/print/names.h"
#include "frontend/support/diagnostics.h"

namespace bolt::cl::detail::frontend {
namespace {

using StatementKind = c::Statement::Kind;

std::string space_prefix(Space space) {
  return space > Space::in_private ? "__" + std::string(name_of(space)) + ' ' : "";
}

/// NVIDIA's compiler takes a pointer that names no space for a generic one, unless it points to an
/// array of arrays. Members reached through the first kind then do not convert to the second.
std::string pointee_space(Space space) {
  return space > Space::in_private ? space_prefix(space) : "__private ";
}

/// The shortest decimal that reads back as the same value.
std::string shortest_decimal(auto value) {
  std::array<char, 32> buffer{};
  std::string text(buffer.data(),
                   std::to_chars(buffer.data(), buffer.data() + buffer.size(), value).ptr);
  return text.find_first_of(".e") == std::string::npos ? text + ".0" : text;
}

Code integer_literal(Scalar scalar, Number number) {
  const ScalarTraits& type = traits(scalar);
  if (scalar == Scalar::boolean) return {number.bits != 0 ? "true" : "false"};
  const std::string suffix =
      std::string(type.is_signed || type.size < 4 ? "" : "U") + (type.size == 8 ? "L" : "");
  if (!type.is_signed || number.as_signed() >= 0) return {std::to_string(number.bits) + suffix};
  // The magnitude of the most negative value is no literal of its type.
  if (type.size >= 4 && -number.bits >> (8 * type.size - 1) != 0) {
    return c::binary(integer_literal(scalar, {number.bits + 1}), "-", {"1"});
  }
  return c::prefix("-", {std::to_string(-number.bits) + suffix});
}

}  // namespace

std::string alignment_attribute(std::size_t alignment) {
  return alignment == 0 ? "" : " __attribute__((aligned(" + std::to_string(alignment) + ")))";
}

std::string_view Spelling::scalar_name(Scalar scalar, const Token& at) {
  if (scalar == Scalar::native_double && target_.doubles == DoubleSupport::refused) {
    fail(at,
         "'double' needs cl_khr_fp64, which the device lacks; use 'float' and literals like 0.5f");
  }
  uses_double_ |= scalar == Scalar::native_double;
  uses_half_ |= scalar == Scalar::half;
  return traits(scalar).opencl_name;
}

std::string Spelling::declare(Type type, Spaces spaces, const Token& at, std::string name) {
  std::string qualifiers = type.qualifiers.is_volatile ? "volatile " : "";
  while (type.is_array() || type.is_pointer() || type.is_reference()) {
    if (type.is_array()) {
      if (name.starts_with('*')) name.insert(0, 1, '(') += ')';
      name += '[' + (type->count == 0 ? "" : std::to_string(type->count)) + ']';
    } else {
      name.insert(0, '*' + qualifiers);
      qualifiers = pointee_space(spaces.front()) +
                   (type.element().qualifiers.is_volatile ? "volatile " : "");
      spaces.erase(spaces.begin());
    }
    type = type.element();
  }
  std::string text = qualifiers;
  if (type.is_class()) {
    text += find_struct(*type->record, std::move(spaces))->second.name;
  } else if (type.is_number() || type.is_vector()) {
    text += scalar_name(type->scalar, at);
    if (type.is_vector()) text += std::to_string(type->count);
  } else {
    text += type.is_void() ? "void" : "ulong";
  }
  return name.empty() ? text : text + ' ' + name;
}

Spelling::Structs::iterator Spelling::find_struct(Class& record, Spaces spaces) {
  std::ranges::replace(spaces, Space::unknown, Space::in_private);
  const auto [entry, is_new] = structs_.try_emplace({&record, std::move(spaces)});
  if (is_new) {
    entry->second.name =
        global_name(record.name.starts_with('(') ? "" : record.name, 't', structs_.size());
    struct_order_.push_back(entry);
  }
  return entry;
}

const std::string& Spelling::field_name(const Class& record, std::size_t field) {
  std::vector<std::string>& names = field_names_[&record];
  if (names.empty()) {
    LocalNames claimed;
    for (const Field& each : record.fields) names.push_back(claimed.claim(each.name));
  }
  return names[field];
}

std::string Spelling::tag_of(const Structs::value_type& entry) {
  return (entry.first.first->is_union ? "union " : "struct ") + entry.second.name;
}

c::Statement Spelling::definition_of(const Class& record, std::string tag,
                                     const DeclareField& declare_field) {
  c::Statement definition{StatementKind::compound, std::move(tag), record.at};
  for (const Slot& slot : slots_of(record)) {
    const std::string offset = std::to_string(slot.offset);
    if (slot.field == nullptr) {
      definition.body.push_back(
          {StatementKind::simple, "char padding" + offset + '[' + std::to_string(slot.size) + ']'});
      continue;
    }
    const std::string name =
        slot.path.size() == 1 ? field_name(record, slot.path[0]) : "inherited" + offset;
    definition.body.push_back(
        {StatementKind::simple, declare_field(slot, name) +
                                    (slot.field->is_packed ? " __attribute__((packed))" : "") +
                                    alignment_attribute(slot.field->requested_alignment)});
  }
  const bool splices = std::ranges::any_of(record.fields, is_spliced);
  definition.trailer =
      alignment_attribute(splices ? record.alignment : record.requested_alignment) + ';';
  return definition;
}

void Spelling::define(Structs::iterator entry) {
  if (std::exchange(entry->second.is_defined, true)) return;
  Class& record = *entry->first.first;
  const auto declare_field = [&](const Slot& slot, const std::string& name) {
    Type type = record.type;
    Spaces spaces = entry->first.second;
    for (const std::size_t i : slot.path) {
      spaces = shapes_.of_field(*type->record, i, spaces, std::identity());
      type = type->record->fields[i].type;
    }
    // C needs the element of an array complete even behind a pointer.
    const bool is_indirect = type.is_pointer() || type.is_reference();
    const Type held = is_indirect && type.element().is_array() ? type.element() : type;
    if (held.innermost().is_class()) {
      define(find_struct(*held.innermost()->record, {spaces.begin() + is_indirect, spaces.end()}));
    }
    return declare(type, spaces, *record.at, name);
  };
  definitions_.push_back(definition_of(record, tag_of(*entry), declare_field));
}

std::string Spelling::declare_without_pointers(Type type, const Token& at,
                                               const std::string& name) {
  if (!holds_pointer(type)) return declare(type, {}, at, name);
  if (type.is_array()) {
    return declare_without_pointers(type.element(), at,
                                    name + '[' + std::to_string(type->count) + ']');
  }
  if (!type.is_class()) return (target_.address_bits == 64 ? "ulong " : "uint ") + name;
  const Class& record = *type->record;
  const auto [entry, is_new] = pointerless_names_.try_emplace(
      &record, "struct " + global_name(record.name, 'b', pointerless_names_.size() + 1));
  if (is_new) {
    pointerless_definitions_.push_back(
        definition_of(record, entry->second, [&](const Slot& slot, const std::string& field) {
          return declare_without_pointers(slot.field->type, at, field);
        }));
  }
  return entry->second + ' ' + name;
}

Code Spelling::floating_literal(Scalar scalar, double value, const Token& at) {
  const std::string_view name = scalar_name(scalar, at);
  if (std::signbit(value)) return c::prefix("-", floating_literal(scalar, -value, at));
  // NVIDIA's INFINITY and NAN cannot initialise a constant, and NAN may not have the host's bits.
  Code code{std::isnan(value) ? "__builtin_nanf(\"\")" : "__builtin_inff()"};
  if (std::isfinite(value)) {
    if (scalar == Scalar::native_double) return {shortest_decimal(value)};
    code.text = shortest_decimal(static_cast<float>(value)) + 'f';
  }
  return name == "float" ? code : c::cast(name, code);
}

Code Spelling::literal(Type type, Number number, const Token& at) {
  if (!type.is_number()) return {"0"};
  return type.is_floating() ? floating_literal(type->scalar, number.real, at)
                            : integer_literal(type->scalar, number);
}

std::string Spelling::initializer(Type type, const Constant& value, const Token& at) {
  if (!type.is_class() && !type.is_array() && !type.is_vector())
    return literal(type, value.number, at).text;
  std::vector<std::string> parts;
  if (!type.is_class()) {
    for (const Constant& part : value.parts) parts.push_back(initializer(type.element(), part, at));
    return '{' + c::join(parts) + '}';
  }
  const Class& record = *type->record;
  for (const Slot& slot : slots_of(record)) {
    if (!record.is_union) {
      parts.push_back(slot_initializer(slot, value, at));
    } else if (slot.field != nullptr && value.parts[slot.path[0]].is_defined) {
      parts = {'.' + field_name(record, slot.path[0]) + " = " + slot_initializer(slot, value, at)};
    }
  }
  return '{' + (parts.empty() ? "0" : c::join(parts)) + '}';
}

std::string Spelling::slot_initializer(const Slot& slot, const Constant& whole, const Token& at) {
  if (slot.field == nullptr) return "{0}";
  const Constant* part = &whole;
  for (const std::size_t i : slot.path) part = &part->parts[i];
  return initializer(slot.field->type, *part, at);
}

const std::string& Spelling::constant(const Variable& variable) {
  const auto [entry, is_new] = constant_names_.try_emplace(
      &variable, global_name(variable.name, 'c', constant_names_.size() + 1));
  if (is_new) {
    const Token& at = *variable.at;
    const Spaces spaces = shapes_.declared(variable.type, at);
    if (!spaces.empty()) refuse(at, "a constant that holds pointers");
    constants_.push_back({StatementKind::simple,
                          "__constant " + declare(variable.type, spaces, at, entry->second) +
                              alignment_attribute(variable.requested_alignment) + " = " +
                              initializer(variable.type, *variable.constant, at),
                          &at});
  }
  return entry->second;
}

c::Block Spelling::declarations() {
  c::Block block;
  // Defining a struct may name further ones.
  while (block.size() < struct_order_.size()) {
    const auto entry = struct_order_[block.size()];
    define(entry);
    block.push_back(
        {StatementKind::simple, "typedef " + tag_of(*entry) + ' ' + entry->second.name});
  }
  std::ranges::move(definitions_, std::back_inserter(block));
  std::ranges::move(pointerless_definitions_, std::back_inserter(block));
  std::ranges::move(constants_, std::back_inserter(block));
  return block;
}

}  // namespace bolt::cl::detail::frontend
