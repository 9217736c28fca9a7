#include <algorithm>

#include "frontend/lex/literals.h"
#include "frontend/lower/function.h"
#include "frontend/support/arena.h"

namespace bolt::cl::detail::frontend {
namespace {

using StatementKind = c::Statement::Kind;

void append(c::Block& block, c::Block more) { std::ranges::move(more, std::back_inserter(block)); }

bool fits_for_header(const c::Block& step) {
  return std::ranges::all_of(
      step, [](const c::Statement& each) { return each.kind == StatementKind::expression; });
}

std::string joined(const c::Block& step) {
  std::vector<std::string> texts;
  for (const c::Statement& each : step) texts.push_back(each.text);
  return c::join(texts);
}

}  // namespace

void FunctionLowering::lower_statement(const Stmt& stmt) {
  const auto level = program_.budget.descend(*stmt.at);
  const Override location(at_, stmt.at);
  using enum Stmt::Kind;
  switch (stmt.kind) {
    case block:
      // Every variable has a name of its own, so a block needs no braces.
      for (const Stmt* each : stmt.statements) lower_statement(*each);
      break;
    case expression:
      discard(*stmt.expr);
      break;
    case declaration:
      lower_declaration(stmt);
      break;
    case member_initialization:
      initialize_field(pass_.variables.at(stmt.variable), *function_.record, stmt.index,
                       *stmt.expr);
      break;
    case if_else: {
      const Code test = value(*stmt.expr).code;
      c::Block yes = lower_block(*stmt.body);
      emit_if(test, std::move(yes),
              stmt.otherwise != nullptr ? lower_block(*stmt.otherwise) : c::Block());
      break;
    }
    case loop:
    case do_while:
      lower_loop(stmt);
      break;
    case switch_on: {
      const Code selector = value(*stmt.expr).code;
      emit_compound("switch (" + selector.text + ')', lower_block(*stmt.body));
      break;
    }
    case case_label:
      emit(stmt.expr == nullptr ? "default:" : "case " + value(*stmt.expr).code.text + ':');
      break;
    case label:
      emit(label_for(stmt.label) + ':');
      break;
    case go_to:
      emit("goto " + label_for(stmt.label));
      break;
    case break_out:
      emit("break");
      break;
    case continue_loop:
      pass_.has_continued = true;
      emit(pass_.continue_label.empty() ? "continue" : "goto " + pass_.continue_label);
      break;
    case return_value:
      lower_return(stmt);
      break;
    case assembly:
      lower_assembly(*stmt.assembly);
      break;
  }
}

c::Block FunctionLowering::lower_block(const Stmt& stmt) {
  return nested([&] { lower_statement(stmt); });
}

void FunctionLowering::lower_declaration(const Stmt& stmt) {
  const Variable& variable = *stmt.variable;
  const Type type = variable.type;
  if (variable.constant != nullptr && variable.uses == 0) return;
  Value object;
  if (type.is_reference()) {
    object = place(*stmt.expr);
    reference_to(object, type);
    object = pin(object, type.element(), variable.name);
  } else if (type.qualifiers.space == Space::local) {
    if (!is_kernel_) refuse(*stmt.at, "declaring a variable in local memory outside a kernel");
    if (type.innermost().is_pointer())
      refuse(*stmt.at, "a pointer that itself lies in local memory");
    object = variable_in(pass_.names.claim(variable.name), type, site_cells(&variable, type));
    object.home = inference_.known(Space::local);
    const std::string text = "__local " + spell(type, object.cells, object.code.text);
    pass_.local_memory.push_back(
        {StatementKind::simple, text + alignment_attribute(variable.requested_alignment), at_});
    if (variable.uses > 0) {
      const std::size_t unit = std::max(alignment_of(type), variable.requested_alignment);
      pass_.local_bytes = (pass_.local_bytes + unit - 1) / unit * unit + size_of(type);
    }
  } else {
    object = variable_in(pass_.names.claim(variable.name), type, site_cells(&variable, type));
    pass_.variables[&variable] = object;  // its own initialiser may name it
    define(object, type, *stmt.expr, variable.requested_alignment);
  }
  pass_.variables[&variable] = std::move(object);
}

/// A test or step that needs statements moves into the body. Others stay where drivers expect them.
void FunctionLowering::lower_loop(const Stmt& stmt) {
  c::Block init = stmt.init != nullptr ? lower_block(*stmt.init) : c::Block();
  if (init.size() != 1 || init[0].kind == StatementKind::compound)
    append(*block_, std::exchange(init, {}));
  Code test;
  c::Block check = nested([&] {
    for (const Stmt* each : stmt.statements) lower_statement(*each);
    if (stmt.expr != nullptr) test = value(*stmt.expr).code;
    if (block_->empty()) return;
    emit_if(c::prefix("!", test), {{StatementKind::simple, "break"}}, {});
    test = {};
  });
  c::Block step = nested([&] {
    if (stmt.step != nullptr) discard(*stmt.step);
  });
  const bool tests_last = stmt.kind == Stmt::Kind::do_while;
  if (tests_last) std::swap(check, step);
  const bool has_tail = !fits_for_header(step);
  const Override label(pass_.continue_label, has_tail ? pass_.names.claim("next") : "");
  const Override continued(pass_.has_continued, false);
  c::Block body = std::move(check);
  append(body, lower_block(*stmt.body));
  if (has_tail && pass_.has_continued)
    body.push_back({StatementKind::simple, pass_.continue_label + ':'});
  if (has_tail) append(body, std::exchange(step, {}));
  if (stmt.unroll)
    emit("#pragma unroll" + (*stmt.unroll == 0 ? "" : ' ' + std::to_string(*stmt.unroll)),
         StatementKind::directive);
  if (tests_last && !has_tail) {
    emit_compound("do", std::move(body), " while (" + test.text + ");");
  } else {
    emit_compound("for (" + joined(init) + "; " + test.text + "; " + joined(step) + ')',
                  std::move(body));
  }
}

void FunctionLowering::lower_return(const Stmt& stmt) {
  if (function_.result.is_void()) {
    if (stmt.expr != nullptr) discard(*stmt.expr);
    emit("return");
    return;
  }
  if (!pass_.result_pointer.empty()) {
    const Type type = function_.result.without_reference();
    Value target = variable_in(pass_.result_pointer, type, result_cells_);
    target.code = c::dereference(target.code);
    if (instance_.returns_copy) {
      const Value referred = place(*stmt.expr);
      inference_.unify(target.cells, referred.cells, *at_);
      emit_copy(target, referred, type);
    } else {
      initialize(target, type, *stmt.expr);
    }
    emit("return");
    return;
  }
  Value result = lower(*stmt.expr);
  inference_.unify(result_cells_, result.cells, *at_);
  if (function_.result.is_reference() && !instance_.returns_copy) {
    Cell*& home = pass_.result_home;
    if (home == nullptr || home->space == Space::unknown) home = result.home;
    const Space space = Inference::read({result.home})[0];
    if (result.is_copy || (space != home->space && space != Space::unknown)) {
      if (stmt.expr->type.is_array())
        refuse(*at_, "an array that may lie in either of two address spaces");
      instance_.returns_copy = true;
      inference_.demand_another_pass();
    }
    result.code = c::address(result.code);
  }
  emit("return " + result.code.text);
}

void FunctionLowering::lower_assembly(const Assembly& assembly) {
  const auto operands = [&](const std::vector<Assembly::Operand>& list) {
    std::vector<std::string> texts;
    for (const auto& [constraint, expr] : list) {
      const Code code =
          expr->is_glvalue() ? place(*expr).code : exactly_typed(value(*expr), expr->type);
      texts.push_back(string_literal(constraint) + '(' + code.text + ')');
    }
    return " : " + c::join(texts);
  };
  std::string text =
      (assembly.is_volatile ? "__asm__ volatile(" : "__asm__(") + string_literal(assembly.text);
  if (assembly.has_operands) {
    text += operands(assembly.outputs);
    text += operands(assembly.inputs);
    for (const std::string_view& clobber : assembly.clobbers) {
      text += (&clobber == assembly.clobbers.data() ? " : " : ", ") + string_literal(clobber);
    }
  }
  emit(text + ')');
}

void FunctionLowering::emit_if(const Code& test, c::Block yes, c::Block no) {
  emit_compound("if (" + test.text + ')', std::move(yes));
  if (!no.empty()) block_->push_back({StatementKind::compound, "else", nullptr, std::move(no)});
}

const std::string& FunctionLowering::label_for(std::string_view name) {
  std::string& label = pass_.labels[name];
  if (label.empty()) label = pass_.names.claim(name);
  return label;
}

}  // namespace bolt::cl::detail::frontend
