#include "frontend/typed/types.h"

#include <algorithm>
#include <array>
#include <bit>

namespace bolt::cl::detail::frontend {
namespace {

using TypeKind = Type::Kind;

constexpr TypeNode void_node{TypeKind::nothing};
constexpr TypeNode null_pointer_node{TypeKind::null_pointer};
constexpr auto scalar_nodes = [] {
  std::array<TypeNode, scalar_traits.size()> nodes;
  for (std::size_t i = 0; i < nodes.size(); ++i)
    nodes[i] = {TypeKind::scalar, static_cast<Scalar>(i)};
  return nodes;
}();

std::string spell(Type type, int depth);

std::string spell(const TemplateArguments& arguments, int depth) {
  std::string text;
  for (const TemplateArgument& argument : arguments) {
    if (!text.empty()) text += ", ";
    switch (argument.kind) {
      case TemplateArgument::Kind::type:
        text += spell(argument.type, depth);
        break;
      case TemplateArgument::Kind::value:
        text += std::to_string(argument.value.as_signed());
        break;
      case TemplateArgument::Kind::template_name:
        text += "template";
        break;
      case TemplateArgument::Kind::pack:
        text += spell(argument.pack, depth);
        break;
    }
  }
  return text;
}

std::string spell_unqualified(Type type, int depth) {
  const auto element = [&] { return spell(type->element, depth - 1); };
  switch (type->kind) {
    case TypeKind::nothing:
      return "void";
    case TypeKind::null_pointer:
      return "std::nullptr_t";
    case TypeKind::scalar:
      return std::string(traits(type->scalar).cpp_name);
    case TypeKind::enumeration:
      return std::string(type->name);
    case TypeKind::vector:
      return std::string(traits(type->scalar).opencl_name) + std::to_string(type->count);
    case TypeKind::pointer:
      return element() + '*';
    case TypeKind::lvalue_reference:
      return element() + '&';
    case TypeKind::rvalue_reference:
      return element() + "&&";
    case TypeKind::array:
      return element() + '[' + std::to_string(type->count) + ']';
    case TypeKind::placeholder:
      return "auto";
    case TypeKind::record:
      break;
  }
  const Class& record = *type->record;
  if (record.arguments.empty()) return std::string(record.name);
  return std::string(record.name) + '<' + spell(record.arguments, depth - 1) + '>';
}

std::string spell(Type type, int depth) {
  if (depth == 0) return "...";
  if (!type) return "braced list";
  const Qualifiers qualifiers = type.qualifiers;
  std::string words = qualifiers.is_const ? "const " : "";
  if (qualifiers.is_volatile) words += "volatile ";
  if (qualifiers.space != Space::unknown) (words += name_of(qualifiers.space)) += ' ';
  const std::string name = spell_unqualified(type, depth);
  if (!type.is_pointer() || words.empty()) return words + name;
  words.pop_back();
  return name + ' ' + words;
}

constexpr int spelled_depth = 5;

}  // namespace

Type void_type() { return {&void_node}; }
Type null_pointer_type() { return {&null_pointer_node}; }
Type scalar_type(Scalar scalar) { return {&scalar_nodes[static_cast<std::size_t>(scalar)]}; }

Type Types::scalar(Scalar scalar) const {
  if (scalar == Scalar::plain_char && !target_.char_is_signed) scalar = Scalar::plain_char_unsigned;
  if (scalar == Scalar::native_double && target_.doubles == DoubleSupport::demoted) {
    scalar = Scalar::demoted_double;
  }
  return scalar_type(scalar);
}

Type Types::written(Scalar scalar, const Token& at) const {
  using enum Scalar;
  if (target_.host.long_is_narrow) {
    if (scalar == signed_long_long) return scalar_type(signed_long);
    if (scalar == unsigned_long_long) return scalar_type(unsigned_long);
    if (scalar == signed_long && narrows_long(at)) return scalar_type(narrow_long);
    if (scalar == unsigned_long && narrows_long(at)) return scalar_type(unsigned_narrow_long);
  }
  return this->scalar(scalar);
}

bool Types::narrows_long(const Token& at) const {
  return target_.host.long_is_narrow && at.location.origin->has_host_long;
}

std::string_view Types::host_name(Scalar scalar) const {
  using enum Scalar;
  if (target_.host.long_is_narrow && scalar == signed_long) scalar = signed_long_long;
  if (target_.host.long_is_narrow && scalar == unsigned_long) scalar = unsigned_long_long;
  return traits(scalar).cpp_name;
}

Type Types::vector(Scalar scalar, std::size_t width) {
  const Type element = this->scalar(scalar);
  return width == 1 ? element : intern({TypeKind::vector, element->scalar, element, width});
}

Type Types::pointer_to(Type pointee) {
  return intern({TypeKind::pointer, Scalar::unsigned_long, pointee, target_.address_bits / 8});
}

Type Types::reference_to(Type referent, TypeKind kind) {
  if (referent.is(TypeKind::lvalue_reference)) return referent;
  return intern({kind, {}, referent.without_reference(), target_.address_bits / 8});
}

Type Types::array_of(Type element, std::size_t count, Type bound) {
  return intern({TypeKind::array, {}, element.plain(), count, bound}).with(element.qualifiers);
}

Type Types::placeholder(const void* owner, std::size_t index) {
  return intern(
      {.kind = TypeKind::placeholder, .count = index, .owner = owner, .is_dependent = true});
}

Type Types::intern(const TypeNode& node) {
  TypeNode& shared =
      interned_.try_emplace({node.kind, node.element, node.count, node.bound, node.owner}, node)
          .first->second;
  shared.is_dependent |= node.bound || (node.element && node.element->is_dependent);
  return {&shared};
}

std::size_t size_of(Type type) {
  switch (type->kind) {
    case TypeKind::scalar:
    case TypeKind::enumeration:
      return traits(type->scalar).size;
    case TypeKind::vector:
      return traits(type->scalar).size * std::bit_ceil(type->count);
    case TypeKind::array:
      return type->count * size_of(type->element);
    case TypeKind::record:
      return type->record->size;
    case TypeKind::null_pointer:
      return sizeof(std::uint64_t);
    default:
      return type->count;
  }
}

std::size_t alignment_of(Type type) {
  if (type.is_array()) return alignment_of(type->element);
  return type.is_class() ? type->record->alignment : size_of(type);
}

std::string to_string(Type type) { return spell(type, spelled_depth); }
std::string to_string(const TemplateArguments& arguments) {
  return spell(arguments, spelled_depth);
}

}  // namespace bolt::cl::detail::frontend
