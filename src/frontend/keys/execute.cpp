#include "frontend/keys/execute.h"

#include <algorithm>
#include <ranges>
#include <utility>

#include "frontend/keys/memory.h"
#include "frontend/support/arena.h"
#include "frontend/support/operators.h"

namespace bolt::cl::detail::frontend {

using Shape = Formula::Kind;

namespace {

using Kind = Expr::Kind;

/// Whether its result follows from its arguments, if they are numbers.
bool is_pure_builtin(std::string_view name) {
  return !name.starts_with("get_") && name.find("sub_group") == std::string_view::npos &&
         name != "printf";
}

/// The pure functions that work on bytes, which formulas do not have.
bool stays_a_call(const Function& function) {
  const Origin& origin = *function.at->location.origin;
  return widens_half(function) || (origin.is_library && function.name == "half_of_float") ||
         (origin.is_prelude && function.name == "bit_cast");
}

class Execution {
 public:
  Execution(std::map<const Variable*, const Formula*> addresses, Formulas& formulas,
            Definitions& definitions)
      : formulas_(formulas), definitions_(definitions), outermost_{std::move(addresses)} {}

  const Formula& value(const Expr& expr) {
    const auto level = descend();
    switch (expr.kind) {
      case Kind::literal:
        prove(expr.type.is_number());
        return formulas_.literal(expr.type, expr.number);
      case Kind::load:
        return read(expr.operand());
      case Kind::address_of:
        return address(expr.operand());
      case Kind::decay:
        return formulas_.address_of_part(address(expr.operand()), expr.operand().type, 0);
      case Kind::convert:
        return conversion(expr);
      case Kind::binary: {
        const Formula& left = value(expr.operand());
        return binary(expr.text, expr.operand().type, expr.type, left, value(expr.operand(1)));
      }
      case Kind::unary:
      case Kind::builtin:
        prove(is_pure_builtin(expr.text));
        return operation_on_numbers(expr);
      case Kind::logical: {
        const bool decides = expr.text == "||";
        const Formula& left = value(expr.operand());
        return choose(decides ? formulas_.negation(left) : left, expr.operand(1), nullptr, decides);
      }
      case Kind::conditional:
        return choose(value(expr.operand()), expr.operand(1), &expr.operand(2));
      case Kind::comma:
        outcome(expr.operand());
        return value(expr.operand(1));
      case Kind::post_assign:
        return assign(expr);
      case Kind::call:
        return call(expr, nullptr);
      case Kind::construct:
      case Kind::aggregate:
        return memory().read(create(expr.type, expr), expr.type);
      case Kind::zero:
        return known(expr.type, nullptr);
      case Kind::uninitialized:
        return undefined(expr.type);
      default:
        throw Unproven();
    }
  }

 private:
  /// The paths that have left for one place, in the order in which they left.
  using Jumps = std::vector<PathMemory>;

  struct Frame {
    /// A reference stands for what it refers to.
    std::map<const Variable*, const Formula*> addresses;
    const Formula* result = nullptr;
    Jumps returns{};
    Jumps* breaks = nullptr;
    Jumps* continues = nullptr;
  };

  Override<int> descend() {
    constexpr int deepest = 300;
    formulas_.spend();
    prove(depth_ < deepest);
    return {depth_, depth_ + 1};
  }

  PathMemory& memory() {
    if (!memory_) throw Unproven();
    return *memory_;
  }

  const Formula& undefined(Type type) { return formulas_.make({Shape::undefined, type}); }

  /// The value of a constant, or without one zero.
  const Formula& known(Type type, const Constant* constant) {
    if (type.is_number()) {
      prove(constant == nullptr || constant->is_defined);
      return formulas_.literal(type, constant != nullptr ? constant->number : Number{});
    }
    prove(type.is_array() || type.is_vector() || (type.is_class() && !type->record->is_union));
    Formula whole{Shape::aggregate, type};
    for (std::size_t i = 0; i < Formulas::part_count(type); ++i) {
      prove(constant == nullptr || i < constant->parts.size());
      whole.operands.push_back(&known(Formulas::part_type(type, i),
                                      constant != nullptr ? &constant->parts[i] : nullptr));
    }
    return formulas_.make(std::move(whole));
  }

  const Formula& new_object(Type type) {
    const Formula& object = formulas_.make({Shape::object, type, {}, objects_++});
    memory().write(object, undefined(type));
    return object;
  }

  const Formula& create(Type type, const Expr& initializer) {
    if (type.is_reference()) return address(initializer);
    const Formula& object = new_object(type);
    initialize(object, type, initializer);
    return object;
  }

  void initialize(const Formula& object, Type type, const Expr& expr) {
    const auto level = descend();
    if (!type.is_reference() && expr.kind == Kind::construct) {
      if (expr.is_zeroed) memory().write(object, known(type, nullptr));
      call(expr, &object);
    } else if (!type.is_reference() && expr.kind == Kind::aggregate) {
      initialize_parts(object, expr);
    } else {
      const Formula& initial = type.is_reference() ? address(expr) : value(expr);
      memory().write(object, initial);
    }
  }

  void initialize_parts(const Formula& object, const Expr& expr) {
    const Type whole = expr.type;
    prove(!whole.is_class() || !whole->record->is_union);
    const Formula& counter = new_object(size_type());
    frame_->addresses[expr.variable] = whole.is_class() ? &object : &counter;
    for (std::size_t i = 0; i < Formulas::part_count(whole); ++i) {
      const Expr* part = i < expr.operands.size() ? &expr.operand(i) : expr.filler;
      const Type type = Formulas::part_type(whole, i);
      prove(part != nullptr && (whole.is_class() || part->type.plain() == type.plain()));
      memory().write(counter, formulas_.literal(size_type(), {i}));
      initialize(formulas_.address_of_part(object, whole, i), type, *part);
    }
  }

  const Formula& variable(const Variable& variable) {
    const auto found = frame_->addresses.find(&variable);
    if (found != frame_->addresses.end()) return *found->second;
    prove(variable.constant != nullptr);
    return formulas_.make(
        {Shape::constant, variable.type, {&known(variable.type, variable.constant)}});
  }

  const Formula& address(const Expr& expr) {
    const auto level = descend();
    switch (expr.kind) {
      case Kind::variable:
        return variable(*expr.variable);
      case Kind::swizzle:
        prove(expr.text.size() == 1);
        [[fallthrough]];
      case Kind::member: {
        const Type whole = expr.operand().type;
        const Formula& part = formulas_.address_of_part(address(expr.operand()), whole, expr.index);
        const Type type = Formulas::part_type(whole, expr.index);
        return type.is_reference() ? memory().read(part, type) : part;
      }
      case Kind::dereference:
        return value(expr.operand());
      case Kind::materialize:
        return create(expr.type, expr.operand());
      case Kind::relabel:
        return address(expr.operand());
      case Kind::conditional:
        return choose(value(expr.operand()), expr.operand(1), &expr.operand(2));
      case Kind::comma:
        outcome(expr.operand());
        return address(expr.operand(1));
      case Kind::assign:
        return assign(expr);
      case Kind::call:
        return call(expr, nullptr);
      default:
        throw Unproven();
    }
  }

  const Formula& outcome(const Expr& expr) {
    return expr.is_glvalue() ? address(expr) : value(expr);
  }

  const Formula& read(const Expr& object) {
    prove(!object.type.qualifiers.is_volatile);
    const Formula& where = address(object);
    return memory().read(where, object.type);
  }

  /// Gives the target's address, or for a postfix operator its old value.
  const Formula& assign(const Expr& expr) {
    const Type type = expr.operand().type.plain();
    const Formula* stored = &value(expr.operand(1));
    const Formula& target = address(expr.operand());
    const Formula& old = memory().read(target, type);
    if (!expr.text.empty()) {
      const Type wide = expr.operation_type;
      const Formula& result = binary(expr.text, wide, wide, converted(old, type, wide), *stored);
      stored = &converted(result, wide, type);
    }
    memory().write(target, *stored);
    return expr.kind == Kind::post_assign ? old : target;
  }

  const Formula& conversion(const Expr& expr) {
    const Formula& operand = outcome(expr.operand());
    if (expr.type.is_void()) return undefined(expr.type);
    return converted(operand, expr.operand().type, expr.type);
  }

  const Formula& converted(const Formula& value, Type from, Type to) {
    if (from.plain() == to.plain()) return value;
    if (from.is_number() && to.is_number())
      return formulas_.operation(Kind::convert, "", to, {&value});
    prove(from.is_pointer());
    if (to.is_bool() && (root_of(value).is(Shape::input) || root_of(value).is(Shape::object)))
      return formulas_.truth(true);
    prove(to.is_pointer());
    if (from.element().plain() == to.element().plain()) return value;
    return formulas_.make({Shape::cast, to.element(), {&value}});
  }

  const Formula& operation_on_numbers(const Expr& expr) {
    prove(expr.type.is_number() && !expr.operands.empty());
    Formula operation{.kind = Shape::operation,
                      .type = expr.type,
                      .operation = expr.kind,
                      .text = expr.text,
                      .function = expr.function};
    for (const Expr* operand : expr.operands) {
      prove(operand->type.is_number());
      operation.operands.push_back(operand->is_glvalue() ? &read(*operand) : &value(*operand));
    }
    return formulas_.make(std::move(operation));
  }

  const Formula& binary(std::string_view op, Type operands, Type result, const Formula& left,
                        const Formula& right) {
    if (operands.is_number()) return formulas_.operation(Kind::binary, op, result, {&left, &right});
    prove(operands.is_pointer());
    const Type distance_type = scalar_type(Scalar::signed_long);
    if (result.is_pointer()) {
      const Formula* distance = &converted(right, right.type, distance_type);
      if (op == "-") distance = &formulas_.operation(Kind::unary, op, distance_type, {distance});
      return formulas_.make({Shape::offset, operands.element(), {&left, distance}});
    }
    // Copies of the items have other addresses, so only places in one array compare.
    prove(left.is(Shape::element) && right.is(Shape::element) &&
          left.operands[0] == right.operands[0]);
    return formulas_.operation(Kind::binary, op, result, {left.operands[1], right.operands[1]});
  }

  /// Runs `yes` where the condition holds and `no` elsewhere.
  void branch(const Formula& condition, const std::invocable auto& yes,
              const std::invocable auto& no) {
    if (condition.is(Shape::literal)) return condition.bits != 0 ? yes() : no();
    std::optional<PathMemory> otherwise = memory().where(formulas_.negation(condition));
    memory_ = memory().where(condition);
    yes();
    Jumps first;
    jump(first);
    memory_ = std::move(otherwise);
    no();
    land(first);
  }

  /// `condition ? yes : no`, with `fallback` for a missing `no`.
  const Formula& choose(const Formula& condition, const Expr& yes, const Expr* no,
                        bool fallback = false) {
    const Formula* if_true = &undefined(yes.type);
    const Formula* if_false = &formulas_.truth(fallback);
    branch(
        condition, [&] { if_true = &outcome(yes); },
        [&] {
          if (no != nullptr) if_false = &outcome(*no);
        });
    return formulas_.select(condition, *if_true, *if_false);
  }

  void jump(Jumps& to) {
    if (memory_) to.push_back(std::move(*memory_));
    memory_.reset();
  }

  /// The last to leave are the most deeply nested, and so join first.
  void land(Jumps& jumps) {
    for (PathMemory& earlier : jumps | std::views::reverse) {
      if (memory_) earlier.join(*memory_);
      memory_ = std::move(earlier);
    }
    jumps.clear();
  }

  const Formula& call(const Expr& expr, const Formula* constructed) {
    if (stays_a_call(*expr.function)) return operation_on_numbers(expr);
    const Function& function = definitions_.definition_of(*expr.function, *expr.at);
    prove(function.body != nullptr);
    Frame frame;
    const auto inputs = constructed != nullptr ? function.parameters : function.inputs();
    if (constructed != nullptr) frame.addresses[function.self] = constructed;
    for (std::size_t step = 0; step < inputs.size(); ++step) {
      const std::size_t i = expr.order == Expr::Order::backward ? inputs.size() - 1 - step : step;
      frame.addresses[inputs[i]] = &create(inputs[i]->type, expr.operand(i));
    }
    frame.result = &new_object(function.result);

    const PathMemory before = memory();
    const Override current(frame_, &frame);
    execute(*function.body);
    prove(!memory_ || function.result.is_void());
    land(frame.returns);
    memory().resume(before);
    return memory().read(*frame.result, function.result);
  }

  void execute_loop(const Stmt& loop) {
    // Beyond this the length most likely depends on the items.
    constexpr int most_rounds = 64;
    Jumps breaks;
    Jumps continues;
    const Override outer_breaks(frame_->breaks, &breaks);
    const Override outer_continues(frame_->continues, &continues);
    if (loop.init != nullptr) execute(*loop.init);
    for (int round = 0; memory_; ++round) {
      prove(round <= most_rounds);
      for (const Stmt* stmt : loop.statements) execute(*stmt);
      if (loop.expr != nullptr && (round > 0 || loop.kind == Stmt::Kind::loop))
        branch(value(*loop.expr), [] {}, [&] { jump(breaks); });
      execute(*loop.body);
      land(continues);
      if (memory_ && loop.step != nullptr) outcome(*loop.step);
    }
    land(breaks);
  }

  void execute_switch(const Stmt& stmt) {
    const Formula& selector = value(*stmt.expr);
    std::map<const Stmt*, Jumps> cases;
    Jumps breaks;
    Jumps* unmatched = &breaks;
    for (const Stmt* label : stmt.body->statements) {
      if (label->kind != Stmt::Kind::case_label) continue;
      Jumps& entries = cases[label];
      if (label->expr == nullptr) unmatched = &entries;
      if (label->expr == nullptr || !memory_) continue;
      branch(
          formulas_.operation(Kind::binary, "==", bool_type(), {&selector, &value(*label->expr)}),
          [&] { jump(entries); }, [] {});
    }
    // `index` counts the labels, all of which must be in the outermost block to be found here.
    prove(cases.size() == stmt.index);
    jump(*unmatched);
    const Override outer_breaks(frame_->breaks, &breaks);
    for (const Stmt* each : stmt.body->statements) {
      if (each->kind == Stmt::Kind::case_label) land(cases[each]);
      execute(*each);
    }
    land(breaks);
  }

  void execute(const Stmt& stmt) {
    if (!memory_) return;
    const auto level = descend();
    using enum Stmt::Kind;
    switch (stmt.kind) {
      case block:
        for (const Stmt* each : stmt.statements) execute(*each);
        return;
      case expression:
        return void(outcome(*stmt.expr));
      case declaration: {
        const Variable& declared = *stmt.variable;
        prove(declared.type.qualifiers.space != Space::local);
        frame_->addresses[&declared] = &create(declared.type, *stmt.expr);
        return;
      }
      case member_initialization: {
        const Type whole = stmt.variable->type.element();
        return initialize(formulas_.address_of_part(variable(*stmt.variable), whole, stmt.index),
                          Formulas::part_type(whole, stmt.index), *stmt.expr);
      }
      case if_else:
        return branch(
            value(*stmt.expr), [&] { execute(*stmt.body); },
            [&] {
              if (stmt.otherwise != nullptr) execute(*stmt.otherwise);
            });
      case loop:
      case do_while:
        return execute_loop(stmt);
      case switch_on:
        return execute_switch(stmt);
      case case_label:
        return;
      case break_out:
        return jump(*frame_->breaks);
      case continue_loop:
        return jump(*frame_->continues);
      case return_value:
        if (stmt.expr != nullptr) {
          const Formula& result = outcome(*stmt.expr);
          memory().write(*frame_->result, result);
        }
        return jump(frame_->returns);
      default:
        throw Unproven();
    }
  }

  Formulas& formulas_;
  Definitions& definitions_;
  /// Nothing where no path leads.
  std::optional<PathMemory> memory_{formulas_};
  std::size_t objects_ = 0;
  int depth_ = 0;
  Frame outermost_;
  Frame* frame_ = &outermost_;
};

}  // namespace

bool widens_half(const Function& function) {
  return function.at->location.origin->is_library && function.name == "float_of_half";
}

const Formula& formula_of(const Expr& expr, std::map<const Variable*, const Formula*> addresses,
                          Formulas& formulas, Definitions& definitions) {
  return Execution(std::move(addresses), formulas, definitions).value(expr);
}

}  // namespace bolt::cl::detail::frontend
