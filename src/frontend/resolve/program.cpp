#include "frontend/resolve/program.h"

#include <algorithm>

#include "frontend/resolve/expressions.h"
#include "frontend/typed/layout.h"

namespace bolt::cl::detail::frontend {
namespace {

std::vector<std::string> kernel_attributes(Routine& kernel) {
  std::vector<std::string> attributes;
  for (const ast::Attribute& attribute : kernel.decl->attributes) {
    if (!is_among(attribute.name,
                  "reqd_work_group_size work_group_size_hint intel_reqd_sub_group_size"))
      continue;
    std::string text = std::string(attribute.name) + '(';
    for (const ast::Operand& argument : attribute.arguments) {
      if (argument.expr == nullptr)
        fail(*attribute.at, in_quotes(attribute.name) + " takes numbers");
      if (!text.ends_with('(')) text += ", ";
      text += std::to_string(constant_size(*kernel.scope, *argument.expr));
    }
    attributes.push_back(text + ')');
  }
  return attributes;
}

KernelEntry make_entry(std::string_view name, Routine& routine, const Token& use) {
  Routine& kernel = define(routine, use);
  if (!kernel.result.is_void() || kernel.self != nullptr) {
    fail(*kernel.at, "a kernel must be a free function that returns void");
  }
  return {std::string(name), & kernel, kernel_attributes(kernel)};
}

std::string_view external_name(const ast::Decl& decl) {
  const ast::Attribute* mangled = find_attribute(decl, "mangled_name");
  if (mangled == nullptr) return decl.identifier;
  const ast::Expr* name = mangled->arguments.size() == 1 ? mangled->arguments[0].expr : nullptr;
  if (name == nullptr) fail(*mangled->at, "'mangled_name' takes one name");
  return name->op;
}

Routine& instantiated_routine(const Declared& declared) {
  const ast::Decl& decl = *declared.decl;
  const Entities found = look_up(*declared.scope, *decl.name);
  if (found.empty()) undeclared(*decl.at, decl.identifier);
  if (Routine* routine = best_match(found, declared)) return *routine;
  fail(*decl.at, "this instantiation matches no template " + in_quotes(decl.identifier));
}

Routine& written_routine(const Declared& declared) {
  if (declared.decl->kind == ast::Decl::Kind::instantiation) return instantiated_routine(declared);
  return routine_of(declared.scope->world.arena.make(
      Entity{Entity::Kind::function, {}, declared.decl, declared.scope}));
}

/// Members may lie elsewhere although the size and the alignment agree.
void check_members(const HostLayout& host, Type type) {
  if (host.data_bytes.empty()) return;
  if (const auto lost = first_lost_byte(host.data_bytes, data_bytes_of(type))) {
    fail(*type->record->at, "byte " + std::to_string(*lost) + " of " + in_quotes(host.type) +
                                " is padding on the device but part of a member on the host");
  }
}

}  // namespace

Program::Program(const ast::Decls& declarations, Unreadable unreadable, const Target& target,
                 Arena& arena)
    : world_(std::make_unique<World>(arena, target)) {
  world_->unreadable = std::move(unreadable);
  for (const ast::Decl* decl : declarations) {
    try {
      declare(world_->globals, *decl);
    } catch (const Error& error) {
      if (!world_->unreadable.put_off(*decl->at, error)) throw;
    }
  }
  for (const Declared& assertion : world_->assertions) {
    try {
      check_assertion(*assertion.scope, *assertion.decl);
    } catch (const Error& error) {
      // An assertion about what only the host has was checked there.
      if (!error.unknown_name() || error.unknown_name()->name != "std") throw;
    }
  }
}

Program::~Program() = default;

std::vector<KernelEntry> Program::written_kernels() {
  std::vector<KernelEntry> kernels;
  for (const Declared& declared : world_->kernels) {
    const ast::Decl& decl = *declared.decl;
    if (!decl.specifiers.is_kernel && find_attribute(decl, "mangled_name") == nullptr) continue;
    kernels.push_back(make_entry(external_name(decl), written_routine(declared), *decl.at));
  }
  return kernels;
}

KernelEntry Program::requested_kernel(const std::string& name, const ast::Name& function) {
  const ast::NamePart& last = function.last();
  const Entities found = look_up(world_->globals, function);
  if (found.empty()) undeclared(*last.at, last.text);
  const TemplateArguments given = resolve_arguments(world_->globals, last.arguments);
  std::string reason;
  for (Entity* entity : found) {
    if (entity->kind != Entity::Kind::function || !entity->decl->specifiers.is_kernel) continue;
    if (!entity->is_template() && !last.has_arguments)
      return make_entry(name, routine_of(*entity), *last.at);
    Routine* routine =
        entity->is_template() ? deduce_routine(*entity, given, {}, *last.at, &reason) : nullptr;
    if (routine != nullptr) return make_entry(name, *routine, *last.at);
  }
  throw Error(
      describe(*last.at, "no kernel " + in_quotes(last.text) + " takes these template arguments") +
      (reason.empty() ? "" : '\n' + reason));
}

void Program::expect_operators(const HostOperators& host, const ast::Type& written) {
  world_->host_operators.emplace(resolve_type(world_->globals, written).node, host.symbols);
}

void Program::check_layout(const HostLayout& host, const ast::Type& written) {
  const Type type = resolve_type(world_->globals, written);
  require_complete(type, *written.at);
  if (size_of(type) == host.size && alignment_of(type) == host.alignment)
    return check_members(host, type);
  const auto layout = [](std::size_t size, std::size_t alignment) {
    return "size " + std::to_string(size) + " and alignment " + std::to_string(alignment);
  };
  fail(type.is_class() ? *type->record->at : *written.at,
       in_quotes(host.type) + " has " + layout(size_of(type), alignment_of(type)) +
           " on the device but " + layout(host.size, host.alignment) + " on the host");
}

Definitions& Program::definitions() { return *world_; }

const SortKey& Program::sort_key() const { return world_->sort_key; }

}  // namespace bolt::cl::detail::frontend
