// Function instances, and the program that they make up.
#include "frontend/lower/lower.h"

#include <algorithm>

#include "frontend/lower/function.h"
#include "frontend/support/arena.h"

namespace bolt::cl::detail::frontend {
namespace {

using StatementKind = c::Statement::Kind;

std::string name_hint(const Function& function) {
  std::string hint = function.record != nullptr && !function.record->name.starts_with('(')
                         ? std::string(function.record->name) + '_'
                         : "";
  return hint += function.name == "operator()" ? "call" : function.name;
}

bool is_in_library(const Function* function) { return function->at->location.origin->is_library; }

std::string specifiers_for(const Function& function) {
  // A copy at each assert of an unrolled kernel would take minutes to build.
  if (is_logging(function, "log_record")) return "static __attribute__((noinline)) ";
  // An array of registers stays in registers only if every function that takes it is inlined.
  return is_in_library(&function) ? "static inline __attribute__((always_inline)) "
                                  : "static inline ";
}

void append_with_callees(const Instance& instance, std::set<const Instance*>& emitted,
                         c::Block& output) {
  if (!emitted.insert(&instance).second) return;
  for (const Instance* callee : instance.callees) append_with_callees(*callee, emitted, output);
  output.push_back(instance.definition);
}

std::optional<std::size_t> group_capacity_of(const Function& function) {
  const Class* record = function.record;
  if (record == nullptr || record->name != "group_scratch" ||
      !record->at->location.origin->is_library) {
    return std::nullopt;
  }
  return record->arguments.back().value.bits;
}

void note_group_capacity(const Instance& instance, std::set<const Instance*>& seen,
                         Kernel& kernel) {
  if (!seen.insert(&instance).second) return;
  if (const auto own = instance.group_capacity) {
    kernel.group_capacity = std::min(*own, kernel.group_capacity.value_or(*own));
  }
  for (const Instance* callee : instance.callees) note_group_capacity(*callee, seen, kernel);
}

c::Block pragmas(const Lowering& program, std::set<std::string> extensions) {
  if (program.spelling.uses_double()) extensions.emplace("cl_khr_fp64");
  c::Block block;
  const auto add = [&](std::string text) {
    block.push_back({StatementKind::directive, std::move(text)});
  };
  for (const std::string& offered : program.target.extensions) {
    const bool is_implied = offered == "cl_khr_fp16" ? program.spelling.uses_half()
                                                     : offered.starts_with("cl_khr_int64_");
    if (!is_implied && !extensions.contains(offered)) continue;
    add("#pragma OPENCL EXTENSION " + offered + " : enable");
    extensions.erase(offered);
  }
  if (program.spelling.uses_double() && extensions.contains("cl_khr_fp64"))
    add("#pragma OPENCL EXTENSION cl_khr_fp64 : enable");
  add(std::string("#pragma OPENCL FP_CONTRACT ") +
      (program.target.contract_floating_point ? "ON" : "OFF"));
  // Some drivers print warnings, which would be about code that nobody wrote.
  add("#pragma clang diagnostic ignored \"-Weverything\"");
  return block;
}

Translation lower_kernels(const std::vector<KernelEntry>& kernels, Lowering& program,
                          std::set<std::string> extensions) {
  Translation translation;
  std::set<const Instance*> emitted;
  c::Block functions;
  for (const KernelEntry& entry : kernels) {
    if (!is_in_library(entry.function)) program.hazards.entries.push_back(entry.function);
    Instance& kernel = program.instances.emplace_back(Instance{entry.name});
    translation.kernels.push_back(
        FunctionLowering(program, *entry.function, kernel).lower_kernel(entry));
    std::set<const Instance*> seen;
    note_group_capacity(kernel, seen, translation.kernels.back());
    append_with_callees(kernel, emitted, functions);
  }
  check_hazards(program.hazards, program.definitions);
  c::Block declarations = program.spelling.declarations();
  c::Block output = pragmas(program, std::move(extensions));
  std::ranges::move(declarations, std::back_inserter(output));
  std::ranges::move(program.exact_floats.definitions(), std::back_inserter(output));
  std::ranges::move(functions, std::back_inserter(output));
  translation.opencl_c = c::print(output);
  translation.built_ins = program.built_ins.text();
  return translation;
}

}  // namespace

const Instance& Lowering::instance_of(const Function& function, const Spaces& signature,
                                      const Token& use) {
  if (const auto found = known.find({&function, signature}); found != known.end())
    return *found->second;
  if (std::ranges::find(callers, &function) != callers.end()) {
    refuse(use, "recursion (" + in_quotes(function.name) + " calls itself)");
  }
  Instance& instance = instances.emplace_back(
      Instance{global_name(name_hint(function), 'f', instances.size() + 1), signature});
  instance.group_capacity = group_capacity_of(function);
  if (!is_in_library(&function) && std::ranges::all_of(callers, is_in_library))
    hazards.entries.push_back(&function);
  const Override blamed(own_call, use.location.origin->is_library ? own_call : &use);
  callers.push_back(&function);
  FunctionLowering(*this, function, instance).lower_function();
  callers.pop_back();
  known.try_emplace({&function, signature}, &instance);
  known.try_emplace({&function, instance.signature}, &instance);
  return instance;
}

void FunctionLowering::lower_function() {
  const Cells signature = inference_.cells_for(instance_.signature);
  std::vector<std::pair<const Variable*, Cells>> inputs;
  auto next = signature.begin();
  for (const Variable* input : function_.inputs()) {
    const auto end = next + std::ssize(program_.shapes.declared(input->type, *at_));
    inputs.emplace_back(input, Cells(std::exchange(next, end), end));
  }
  result_cells_.assign(next, signature.end());

  std::vector<std::string> parameters;
  c::Block body = lower_body([&] {
    parameters.clear();
    for (const auto& [input, cells] : inputs) {
      std::string name = pass_.names.claim(input->name);
      Value& variable = pass_.variables[input] = variable_in(name, input->type, cells);
      if (is_passed_by_address(function_, input->type))
        variable.code = c::dereference(variable.code);
      parameters.push_back(std::move(name));
    }
    if (has_result_pointer(function_, instance_))
      pass_.result_pointer = pass_.names.claim("result");
  });
  const auto spell_by_address = [&](Type type, const Cells& cells, const std::string& name) {
    return "__private " + spell(type, cells, '*' + name);
  };
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    const auto& [input, cells] = inputs[i];
    parameters[i] = is_passed_by_address(function_, input->type)
                        ? spell_by_address(input->type, cells, parameters[i])
                        : spell(input->type, cells, parameters[i]);
  }

  Type result = function_.result;
  Cells result_cells = result_cells_;
  if (instance_.returns_copy) result = result.element();
  if (result.is_reference()) {
    instance_.result_home =
        pass_.result_home != nullptr ? pass_.result_home->space : Space::unknown;
    result_cells.insert(result_cells.begin(), inference_.known(instance_.result_home));
  }
  instance_.signature = Inference::peek(signature);
  if (instance_.uses_log) {
    parameters.insert(parameters.end(), {hidden::buffer_parameter, hidden::ids_parameter});
  }
  if (!pass_.result_pointer.empty())
    parameters.push_back(spell_by_address(result.plain(), result_cells, pass_.result_pointer));
  const std::string declarator =
      instance_.name + '(' + (parameters.empty() ? "void" : c::join(parameters)) + ')';
  const std::string heading = pass_.result_pointer.empty()
                                  ? spell(result.plain(), result_cells, declarator)
                                  : "void " + declarator;
  instance_.definition = {StatementKind::compound, specifiers_for(function_) + heading,
                          function_.at, std::move(body)};
}

c::Block FunctionLowering::lower_body(const std::function<void()>& receive_inputs) {
  for (;;) {
    pass_ = {};
    instance_.callees.clear();
    c::Block body = nested([&] {
      receive_inputs();
      for (const Stmt* stmt : function_.body->statements) lower_statement(*stmt);
    });
    if (inference_.needs_another_pass()) continue;
    body.insert(body.begin(), pass_.local_memory.begin(), pass_.local_memory.end());
    return body;
  }
}

std::string FunctionLowering::spell(Type type, const Cells& cells, std::string name) {
  return program_.spelling.declare(type, Inference::read(cells), *at_, std::move(name));
}

Cells FunctionLowering::site_cells(const void* site, Type type) {
  return inference_.at_site(site, program_.shapes.declared(type, *at_));
}

Value FunctionLowering::variable_in(std::string name, Type type, Cells cells) {
  Value variable{{std::move(name)}, std::move(cells), inference_.known(Space::in_private)};
  if (type.is_reference()) variable = pointee(variable);
  variable.is_stable = true;
  return variable;
}

void FunctionLowering::emit(std::string text, StatementKind kind) {
  program_.budget.spend(*at_, text.size() / 16);
  block_->push_back({kind, std::move(text), at_});
}

void FunctionLowering::emit_assignment(const Code& target, const Code& value) {
  emit(target.text + " = " + value.text, StatementKind::expression);
}

void FunctionLowering::emit_compound(std::string header, c::Block body, std::string trailer) {
  block_->push_back(
      {StatementKind::compound, std::move(header), at_, std::move(body), std::move(trailer)});
}

c::Block FunctionLowering::nested(const std::function<void()>& fill) {
  c::Block block;
  const Override current(block_, &block);
  fill();
  return block;
}

c::Block FunctionLowering::branch(const std::function<void()>& fill) {
  const Override outer(outer_block_, outer_block_ != nullptr ? outer_block_ : block_);
  return nested(fill);
}

Translation lower(const std::vector<KernelEntry>& kernels, Definitions& definitions,
                  const Unit& unit, std::set<std::string> extensions) {
  try {
    Lowering program(definitions, unit);
    return lower_kernels(kernels, program, extensions);
  } catch (const NeedsOwnCopy& need) {
    Lowering program(definitions, unit);
    program.needs_own_copies = need.at;
    return lower_kernels(kernels, program, std::move(extensions));
  }
}

}  // namespace bolt::cl::detail::frontend
