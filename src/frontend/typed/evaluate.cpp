#include "frontend/typed/evaluate.h"

#include <deque>
#include <limits>
#include <unordered_map>

#include "frontend/frontend.h"
#include "frontend/support/arena.h"
#include "frontend/support/arithmetic.h"
#include "frontend/typed/constants.h"

namespace bolt::cl::detail::frontend {
namespace {

using Kind = Expr::Kind;

class Evaluator {
 public:
  Evaluator(Definitions& definitions, Budget& budget, std::size_t fuel)
      : definitions_(definitions), budget_(budget), fuel_(fuel) {}

  std::optional<Constant> run(const Expr& expr) {
    try {
      Constant result = value(expr);
      // What it points to dies with the evaluator.
      if (!holds_pointer(result)) return result;
    } catch (const NotConstant&) {
      return std::nullopt;
    }
    return std::nullopt;
  }

 private:
  enum class Flow : std::uint8_t { next, broke, continued, returned };

  struct Frame {
    std::unordered_map<const Variable*, Constant*> variables;
    Constant result;
  };

  Budget::Level descend(const Token& at) {
    require(fuel_-- > 0);
    return budget_.descend(at);
  }

  Constant blank(Type type, bool is_zero, const Token& at) {
    Constant object{{}, is_zero};
    if (type.is_class()) {
      for (const Field& field : type->record->fields) {
        object.parts.push_back(blank(field.type, is_zero, at));
        is_zero &= !type->record->is_union;
      }
    } else if (type.is_array() || type.is_vector()) {
      budget_.spend(at, size_of(type));
      object.parts.assign(type->count, blank(type.element(), is_zero, at));
    }
    return object;
  }

  Constant& create(Type type, const Expr& initializer) {
    Constant& object = objects_.emplace_back();
    initialize(object, type, initializer);
    return object;
  }

  void initialize(Constant& object, Type type, const Expr& expr) {
    if (type.is_reference()) {
      object = address(expr);
    } else if (expr.kind == Kind::construct) {
      object = blank(type, expr.is_zeroed, *expr.at);
      call(expr, &object);
    } else if (expr.kind == Kind::aggregate) {
      const auto level = descend(*expr.at);
      object = blank(type, false, *expr.at);
      object.is_defined = true;
      type.is_class() ? initialize_fields(object, expr) : initialize_elements(object, expr);
    } else {
      object = value(expr);
    }
  }

  void initialize_fields(Constant& object, const Expr& expr) {
    frame_->variables[expr.variable] = &objects_.emplace_back(pointer_to(object));
    for (std::size_t i = 0; i < expr.operands.size(); ++i) {
      const std::size_t field = expr.index + i;
      initialize(object.parts[field], expr.type->record->fields[field].type, expr.operand(i));
    }
  }

  void initialize_elements(Constant& object, const Expr& expr) {
    Constant& index = objects_.emplace_back();
    frame_->variables[expr.variable] = &index;
    for (std::size_t i = 0; i < object.parts.size(); ++i) {
      const Expr& element = i < expr.operands.size() ? expr.operand(i) : *expr.filler;
      require(element.type.plain() == expr.type.element().plain());
      index = {{i}, true};
      initialize(object.parts[i], element.type, element);
    }
  }

  /// A `memcpy` of whole objects of one type. Its result points nowhere.
  Constant copy_objects(const Expr& call) {
    const auto typed = [&](std::size_t i) -> const Expr& {
      const Expr* pointer = &call.operand(i);
      while (pointer->kind == Kind::convert) pointer = &pointer->operand();
      require(pointer->type.is_pointer() && !pointer->type.element().is_void());
      return *pointer;
    };
    const Type type = typed(0).type.element();
    Constant to = value(typed(0));
    Constant from = value(typed(1));
    const std::uint64_t bytes = number(call.operand(2)).bits;
    require(type.node == typed(1).type.element().node && bytes % size_of(type) == 0);
    for (std::uint64_t left = bytes / size_of(type); left > 0; --left) {
      pointee(to) = pointee(from);
      ++to.number.bits;
      ++from.number.bits;
    }
    return {};
  }

  Constant call(const Expr& expr, Constant* constructed) {
    const auto level = descend(*expr.at);
    if (expr.function->name == "memcpy" && expr.function->at->location.origin->is_prelude)
      return copy_objects(expr);
    if (expr.function->name.starts_with(own_math_prefix))
      return builtin(expr, expr.function->name.substr(own_math_prefix.size()));
    const Function& function = definitions_.definition_of(*expr.function, *expr.at);
    require(function.body != nullptr);
    Frame frame;
    const auto inputs = constructed != nullptr ? function.parameters : function.inputs();
    if (constructed != nullptr) {
      frame.variables[function.self] = &objects_.emplace_back(pointer_to(*constructed));
    }
    for (std::size_t step = 0; step < inputs.size(); ++step) {
      const std::size_t i = expr.order == Expr::Order::backward ? inputs.size() - 1 - step : step;
      frame.variables[inputs[i]] = &create(inputs[i]->type, expr.operand(i));
    }
    const Override current(frame_, &frame);
    require(execute(*function.body) == Flow::returned || function.result.is_void());
    return std::move(frame.result);
  }

  Constant& variable(const Variable& variable) {
    const auto found = frame_->variables.find(&variable);
    Constant* object = found != frame_->variables.end() ? found->second : variable.constant;
    // An empty object, such as a std::integral_constant parameter, has no state to be unknown.
    if (object == nullptr && variable.type.is_class() && variable.type->record->is_empty())
      return objects_.emplace_back(blank(variable.type, true, *variable.at));
    if (object == nullptr) throw NotConstant();
    return variable.type.is_reference() ? pointee(*object) : *object;
  }

  /// Unlike `pointer_to(place(expr))`, remembers the array around an element.
  Constant address(const Expr& expr) {
    if (expr.kind == Kind::relabel) return address(expr.operand());
    return expr.kind == Kind::dereference ? value(expr.operand()) : pointer_to(place(expr));
  }

  Constant& member(const Expr& expr) {
    const Class& record = *expr.operand().type->record;
    require(!record.is_union);
    Constant& field = place(expr.operand()).parts[expr.index];
    return record.fields[expr.index].type.is_reference() ? pointee(field) : field;
  }

  Constant& assign(const Expr& expr, Constant* old = nullptr) {
    Constant right = value(expr.operand(1));
    Constant& target = place(expr.operand());
    if (old != nullptr) *old = target;
    if (!expr.text.empty()) {
      const Type type = expr.operation_type;
      const Type stored = expr.operand().type;
      right =
          converted(operate(expr.text, type, converted(target, stored, type), right), type, stored);
    }
    // Copying, unlike moving, keeps the addresses of the target's parts.
    return target = right;
  }

  Constant& place(const Expr& expr) {
    const auto level = descend(*expr.at);
    switch (expr.kind) {
      case Kind::variable:
        return variable(*expr.variable);
      case Kind::member:
        return member(expr);
      case Kind::swizzle:
        require(expr.text.size() == 1);
        return place(expr.operand()).parts[expr.index];
      case Kind::dereference:
        return pointee(value(expr.operand()));
      case Kind::materialize:
        return create(expr.type, expr.operand());
      case Kind::relabel:
        return place(expr.operand());
      case Kind::conditional:
        return place(expr.operand(holds(expr.operand()) ? 1 : 2));
      case Kind::comma:
        discard(expr.operand());
        return place(expr.operand(1));
      case Kind::assign:
        return assign(expr);
      case Kind::call:
        return pointee(call(expr, nullptr));
      case Kind::string: {
        Constant& array = objects_.emplace_back(blank(expr.type, true, *expr.at));
        for (std::size_t i = 0; i < expr.text.size(); ++i) {
          array.parts[i] = converted({{static_cast<unsigned char>(expr.text[i])}, true}, int_type(),
                                     expr.type.element());
        }
        return array;
      }
      default:
        throw NotConstant();
    }
  }

  Number number(const Expr& expr) {
    const Constant result = value(expr);
    require(result.is_defined && expr.type.is_number());
    return result.number;
  }

  bool holds(const Expr& condition) { return number(condition).bits != 0; }
  void discard(const Expr& expr) { expr.is_glvalue() ? void(place(expr)) : void(value(expr)); }

  Constant builtin(const Expr& expr, std::string_view name) {
    require(expr.type.is_floating() && !expr.operands.empty());
    const double first = number(expr.operand()).real;
    const double second = expr.operands.size() > 1 ? number(expr.operand(1)).real : 0;
    const std::optional<double> result = apply_math(name, first, second);
    if (!result) throw NotConstant();
    return defined(convert_number({0, *result}, Scalar::native_double, expr.type->scalar));
  }

  Constant value(const Expr& expr) {
    const auto level = descend(*expr.at);
    switch (expr.kind) {
      case Kind::literal:
        return {expr.number, true};
      case Kind::load: {
        const Constant& object = place(expr.operand());
        require(object.is_defined || object.symbol != 0 || !expr.type.is_number());
        return object;
      }
      case Kind::address_of:
        return address(expr.operand());
      case Kind::decay: {
        std::vector<Constant>& elements = place(expr.operand()).parts;
        return {{}, true, {}, elements.data(), elements.size()};
      }
      case Kind::convert:
        if (!expr.type.is_void())
          return converted(value(expr.operand()), expr.operand().type, expr.type);
        discard(expr.operand());
        return {};
      case Kind::unary:
        return defined(apply_unary(expr.text, expr.type->scalar, number(expr.operand())));
      case Kind::binary: {
        Constant left = value(expr.operand());
        return operate(expr.text, expr.operand().type, std::move(left), value(expr.operand(1)));
      }
      case Kind::logical: {
        const bool left = holds(expr.operand());
        return {{left == (expr.text == "||") ? left : holds(expr.operand(1))}, true};
      }
      case Kind::conditional:
        return value(expr.operand(holds(expr.operand()) ? 1 : 2));
      case Kind::comma:
        discard(expr.operand());
        return value(expr.operand(1));
      case Kind::post_assign: {
        Constant old;
        assign(expr, &old);
        return old;
      }
      case Kind::call:
        return call(expr, nullptr);
      case Kind::builtin:
        return builtin(expr, expr.text);
      case Kind::construct:
      case Kind::aggregate:
        return create(expr.type, expr);
      case Kind::zero:
        return blank(expr.type, true, *expr.at);
      case Kind::uninitialized:
        return blank(expr.type, false, *expr.at);
      default:
        throw NotConstant();
    }
  }

  Flow execute_all(const std::vector<const Stmt*>& statements, std::size_t first = 0) {
    for (std::size_t i = first; i < statements.size(); ++i) {
      if (const Flow flow = execute(*statements[i]); flow != Flow::next) return flow;
    }
    return Flow::next;
  }

  Flow execute_loop(const Stmt& loop) {
    if (loop.init != nullptr) execute(*loop.init);
    for (bool tests = loop.kind == Stmt::Kind::loop;; tests = true) {
      execute_all(loop.statements);
      if (tests && loop.expr != nullptr && !holds(*loop.expr)) return Flow::next;
      const Flow flow = execute(*loop.body);
      if (flow == Flow::broke) return Flow::next;
      if (flow == Flow::returned) return flow;
      if (loop.step != nullptr) discard(*loop.step);
    }
  }

  Flow execute_switch(const Stmt& stmt) {
    // `index` counts the labels, all of which must be in the outermost block to be found here.
    const Number selector = number(*stmt.expr);
    const auto& statements = stmt.body->statements;
    std::size_t chosen = statements.size();
    std::size_t labels = 0;
    for (std::size_t i = 0; i < statements.size(); ++i) {
      if (statements[i]->kind != Stmt::Kind::case_label) continue;
      ++labels;
      const Expr* label = statements[i]->expr;
      if (label == nullptr ? chosen == statements.size() : label->number == selector) chosen = i;
    }
    require(labels == stmt.index);
    const Flow flow = execute_all(statements, chosen);
    return flow == Flow::broke ? Flow::next : flow;
  }

  Flow execute(const Stmt& stmt) {
    const auto level = descend(*stmt.at);
    using enum Stmt::Kind;
    switch (stmt.kind) {
      case block:
        return execute_all(stmt.statements);
      case expression:
        discard(*stmt.expr);
        return Flow::next;
      case declaration:
        frame_->variables[stmt.variable] = &create(stmt.variable->type, *stmt.expr);
        return Flow::next;
      case member_initialization:
        initialize(variable(*stmt.variable).parts[stmt.index],
                   stmt.variable->type.element()->record->fields[stmt.index].type, *stmt.expr);
        return Flow::next;
      case if_else: {
        const Stmt* taken = holds(*stmt.expr) ? stmt.body : stmt.otherwise;
        return taken == nullptr ? Flow::next : execute(*taken);
      }
      case loop:
      case do_while:
        return execute_loop(stmt);
      case switch_on:
        return execute_switch(stmt);
      case case_label:
      case label:
        return Flow::next;
      case break_out:
        return Flow::broke;
      case continue_loop:
        return Flow::continued;
      case return_value:
        if (stmt.expr != nullptr) {
          frame_->result = stmt.expr->is_glvalue() ? address(*stmt.expr) : value(*stmt.expr);
        }
        return Flow::returned;
      default:
        throw NotConstant();
    }
  }

  Definitions& definitions_;
  Budget& budget_;
  std::size_t fuel_;
  /// Objects live as long as the evaluation, so a dangling pointer in the code is harmless here.
  std::deque<Constant> objects_;
  Frame outermost_;
  Frame* frame_ = &outermost_;
};

}  // namespace

std::optional<Constant> evaluate(const Expr& expr, Definitions& definitions, Budget& budget) {
  if (expr.kind == Kind::literal) return Constant{expr.number, true};
  return Evaluator(definitions, budget, std::numeric_limits<std::size_t>::max()).run(expr);
}

std::optional<Constant> evaluate_if_quick(const Expr& expr, Definitions& definitions,
                                          Budget& budget) {
  // Little enough that recursion stays inside the depth limit.
  constexpr std::size_t fuel = 600;
  if (!expr.may_be_constant) return std::nullopt;
  return Evaluator(definitions, budget, fuel).run(expr);
}

}  // namespace bolt::cl::detail::frontend
