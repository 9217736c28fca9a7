#include "frontend/check/hazards.h"

#include <algorithm>
#include <map>
#include <span>
#include <unordered_map>

#include "frontend/check/memory.h"
#include "frontend/lower/log_sites.h"
#include "frontend/lower/spaces.h"
#include "frontend/support/arena.h"
#include "frontend/support/diagnostics.h"
#include "frontend/support/operators.h"

namespace bolt::cl::detail::frontend {
namespace {

using Kind = Expr::Kind;

struct Access {
  Region region;
  bool writes = false;
  /// By a call that fills local memory anew, waits at a barrier and so relies on nothing there.
  bool is_scratch = false;

  auto operator<=>(const Access&) const = default;
};

bool are_alike(const Expr* a, const Expr* b) {
  const auto own = [](const Expr* each) {
    return std::tie(each->kind, each->type, each->text, each->number, each->index, each->variable,
                    each->function, each->filler);
  };
  return own(a) == own(b) && std::ranges::equal(a->operands, b->operands, are_alike);
}

/// The term that all those with effects in a chain of the operator `op` are alike, or null.
const Expr* repeated_term(const Expr& expr, std::string_view op) {
  if (expr.kind != Kind::binary || expr.text != op) return &expr;
  const Expr& left = expr.operand(0);
  const Expr& right = expr.operand(1);
  if (!left.has_effects || !right.has_effects)
    return repeated_term(left.has_effects ? left : right, op);
  const Expr* first = repeated_term(left, op);
  const Expr* second = repeated_term(right, op);
  return first != nullptr && second != nullptr && are_alike(first, second) ? first : nullptr;
}

/// The index from which on the host's compiler may evaluate the operands in any order.
std::size_t first_unordered(const Expr& expr) {
  const std::size_t none = expr.operands.size();
  if (expr.at->location.origin->is_library) return none;
  if (expr.kind == Kind::binary) {
    // All orders of `draw() + draw() + draw()` give one sum, but for its rounding.
    const Expr& left = expr.operand(0);
    const Expr& right = expr.operand(1);
    const bool commutes =
        left.has_effects && right.has_effects &&
        (is_among(expr.text, "== !=")
             ? are_alike(&left, &right)
             : is_among(expr.text, "+ * & | ^") && repeated_term(expr, expr.text) != nullptr);
    return commutes || is_shift(expr.text) || expr.at->is("[") ? none : 0;
  }
  if (expr.order != Expr::Order::any) return none;
  if (expr.kind != Kind::call || expr.function->self == nullptr) return 0;
  // The object comes first in a call, but not around an operator.
  const std::string_view name = expr.function->name;
  const bool is_operator = expr.at->kind == Token::Kind::punctuator && name != "operator()";
  return is_operator ? 0 : 1;
}

[[noreturn]] void refuse_copy(const Token& at, const std::string& use) {
  refuse(at, use + " an object that may lie in either of two address spaces");
}

[[noreturn]] void refuse_snapshots_address(const Token& at) {
  fail(at,
       "this depends on the address of a variable that a lambda captures by reference, and the "
       "device has only a copy of that");
}

bool is_null(const Expr& pointer) {
  return pointer.kind == Kind::convert ? is_null(pointer.operand()) : pointer.kind == Kind::literal;
}

[[noreturn]] void refuse_self_pointer(const Expr& expr) {
  refuse(*expr.at, "passing or returning by value a " + in_quotes(to_string(expr.type)) +
                       " that points into itself");
}

class Walk {
 public:
  Walk(const Hazards& hazards, Definitions& definitions)
      : hazards_(hazards), definitions_(definitions) {}

  void enter(const Function& function) {
    Frame frame{&function};
    for (const Variable* input : function.inputs()) {
      frame.variables[input] = {memory_.create_unknown(input->type.without_reference())};
      if (input != function.self) note_items(frame.variables[input], input->type);
    }
    first_local_ = memory_.size();
    run(frame);
  }

 private:
  struct Frame {
    const Function* function;
    std::size_t first_object = 0;
    std::unordered_map<const Variable*, Regions> variables{};
    /// A reference counts as a pointer.
    Links result{};
  };

  /// For an entry's parameter: the items are what it refers to, as a tuple of references may.
  void note_items(const Regions& object, Type type) {
    for (const Region& region : object) memory_[region.object].is_item |= type.is_reference();
    type = type.without_reference();
    if (object.empty() || !type.is_class() || !holds_pointer(type)) return;
    for (const Field& field : type->record->fields) {
      const Regions own = field_of(object, field);
      note_items(field.type.is_reference() ? targets_of(memory_.load(own, field.type)) : own,
                 field.type);
    }
  }

  void read(const Regions& regions, const Token& at) {
    for (const Region& region : regions) {
      accesses_.push_back({region});
      const auto overlaps = [&](const Region& part) { return part.overlaps(region); };
      if (std::ranges::any_of(memory_[region.object].outdated, overlaps))
        refuse_copy(place_for(at), "reading, after a write that may have changed it,");
    }
  }

  void write(const Regions& regions, const Token& at) {
    for (const Region& region : regions) {
      if (memory_[region.object].originals) refuse_copy(place_for(at), "modifying");
      if (memory_[region.object].is_snapshot) {
        fail(place_for(at),
             "the device cannot write to a variable that a lambda captures by reference");
      }
      accesses_.push_back({region, true});
      memory_.overwrite(region);
    }
  }

  /// What goes wrong inside the library is blamed on the program's call.
  const Token& place_for(const Token& at) const {
    // NOLINTNEXTLINE(bugprone-return-const-ref-from-parameter): tokens outlive the translation
    return at.location.origin->is_library && call_ != nullptr ? *call_ : at;
  }

  /// Evaluates the operands. A glvalue gives a pointer to it.
  std::vector<Links> operands_of(const Expr& expr) {
    const std::size_t count = expr.operands.size();
    const std::size_t first = first_unordered(expr);
    std::vector<Links> values(count);
    std::size_t start = accesses_.size();
    for (std::size_t step = 0; step < count; ++step) {
      const std::size_t i = expr.order == Expr::Order::backward ? count - 1 - step : step;
      const std::size_t own = accesses_.size();
      if (step <= first) start = own;
      values[i] = evaluate(expr.operand(i));
      const std::span<const Access> all = accesses_;
      if (!expr.has_effects) continue;
      check_independent(all.subspan(start, own - start), all.subspan(own), expr);
      check_independent(all.subspan(own), all.subspan(start, own - start), expr);
    }
    return values;
  }

  void check_independent(std::span<const Access> some, std::span<const Access> others,
                         const Expr& expr) {
    for (const Access& access : some) {
      if (!access.writes) continue;
      budget_.spend(*expr.at, others.size() / 16);
      const auto overlaps = [&](const Access& other) {
        return other.region.overlaps(access.region) && !(access.is_scratch && other.is_scratch);
      };
      if (std::ranges::none_of(others, overlaps)) continue;
      fail(*expr.at,
           "one operand or argument may change what another uses, and compilers evaluate them in "
           "different orders; store one in a variable first");
    }
  }

  void run(Frame& frame) {
    const Override current(frame_, &frame);
    const std::size_t first_access = accesses_.size();
    const std::size_t earlier_barriers = barriers_;
    execute(*frame.function->body);
    memory_.end_copies(frame.first_object);
    // The caller needs each access to its own objects, once and in order.
    std::map<std::size_t, bool> starts_with_write;
    std::set<Access> seen;
    std::size_t kept = first_access;
    for (Access access : std::span(accesses_).subspan(first_access)) {
      const std::size_t object = access.region.object;
      if (object >= frame.first_object) continue;
      access.is_scratch = starts_with_write.try_emplace(object, access.writes).first->second &&
                          barriers_ != earlier_barriers &&
                          memory_[object].type.innermost().qualifiers.space == Space::local;
      if (seen.insert(access).second) accesses_[kept++] = access;
    }
    accesses_.resize(kept);
  }

  Links call(const Expr& expr, const Regions* constructed = nullptr) {
    const bool is_constant = expr.may_be_constant && expr.type.is_number() && !expr.is_glvalue();
    if (is_constant || calls_logging(expr, "log_record")) return {};
    const Function& callee = definitions_.definition_of(*expr.function, *expr.at);
    const std::vector<Links> arguments = operands_of(expr);
    // A function of plain values does the same to memory in every call.
    const bool is_isolated =
        constructed == nullptr && std::ranges::all_of(arguments, &Links::empty);
    if (const auto known = isolated_.find(&callee); is_isolated && known != isolated_.end()) {
      barriers_ += known->second;
      return {};
    }

    Frame frame{&callee, memory_.size()};
    if (constructed != nullptr) frame.variables[callee.self] = *constructed;
    const auto inputs = constructed != nullptr ? callee.parameters : callee.inputs();
    for (std::size_t i = 0; i < inputs.size(); ++i) {
      Regions& variable = frame.variables[inputs[i]];
      if (inputs[i]->type.is_reference()) {
        variable = targets_of(arguments[i]);
        continue;
      }
      const Region object = memory_.create(inputs[i]->type);
      variable = {object};
      memory_.store(variable, arguments[i]);
      if (!is_isolated) memory_[object.object].number = number_of(expr.operand(i));
    }
    const Override blamed(call_, &place_for(*expr.at));
    const std::size_t earlier_barriers = barriers_;
    run(frame);
    if (is_isolated) isolated_[&callee] = barriers_ != earlier_barriers;
    return frame.result;
  }

  void call_builtin(const Expr& expr) {
    barriers_ += expr.text == "barrier";
    for (const Links& argument : operands_of(expr)) {
      const Regions targets = targets_of(argument);
      if (expr.text.starts_with("vload") || is_among(expr.text, "prefetch printf")) {
        read(around(targets), *expr.at);
      } else if (expr.text == "atomic_device_load") {
        read(targets, *expr.at);
      } else if (expr.text.starts_with("vstore")) {
        write(around(targets), *expr.at);
      } else {
        if (expr.text.starts_with("atom")) read(targets, *expr.at);
        write(targets, *expr.at);
      }
    }
  }

  /// The value of a small index, where it is plain to see.
  std::optional<std::uint64_t> number_of(const Expr& expr) {
    if (!expr.type.is_integer() || expr.type.is_bool()) return std::nullopt;
    if (expr.kind == Kind::literal)
      return expr.number.bits <= 127 ? std::optional(expr.number.bits) : std::nullopt;
    if (expr.kind == Kind::convert) return number_of(expr.operand());
    if (expr.kind != Kind::load || expr.operand().kind != Kind::variable) return std::nullopt;
    const Regions regions = place(expr.operand());
    return regions.size() == 1 ? memory_[regions.begin()->object].number : std::nullopt;
  }

  /// `is_element` says that the result is dereferenced at once, and so cannot move on.
  Links apply_binary(const Expr& expr, bool is_element = false) {
    const std::vector<Links> operands = operands_of(expr);
    const Type pointer = expr.operand().type;
    if (!pointer.is_pointer()) return {};
    const Regions targets = targets_of(operands[0]);
    const bool is_array = expr.operand().kind == Kind::decay;
    if (!is_array) check_no_copy(targets, pointer.element(), *expr.at);
    check_no_copy(targets_of(operands[1]), pointer.element(), *expr.at);
    if (!expr.type.is_pointer()) {
      if (is_null(expr.operand(0)) || is_null(expr.operand(1)) || is_self_test(*expr.at)) return {};
      check_comparable(targets, targets_of(operands[1]), *expr.at);
      check_comparable(targets_of(operands[1]), targets, *expr.at);
      return {};
    }
    if (!is_array) check_no_step_out(targets, pointer.element(), *expr.at);
    const auto index = is_element && expr.text == "+" ? number_of(expr.operand(1)) : std::nullopt;
    const std::size_t size = size_of(pointer.element());
    if (index) return pointer_to(parts_of(targets, *index * size, size));
    return pointer_to(is_array ? within(targets) : around(targets));
  }

  /// A copy has another address and other neighbours than its original.
  void check_no_copy(const Regions& targets, Type pointee, const Token& at) {
    for (const Region& target : targets) {
      const Memory::Object& object = memory_[target.object];
      if (object.originals && object.type.node == pointee.node && !is_self_test(at))
        refuse_copy(place_for(at), "the address of");
    }
  }

  /// On the host, the variable behind a snapshot may be any other object that outlives the call.
  void check_comparable(const Regions& some, const Regions& others, const Token& at) {
    for (const Region& region : some) {
      const auto may_alias = [&](const Region& other) {
        return other.object != region.object &&
               (other.object < first_local_ || memory_[other.object].is_snapshot);
      };
      // Constants have no regions.
      if (memory_[region.object].is_snapshot &&
          (others.empty() || std::ranges::any_of(others, may_alias)))
        refuse_snapshots_address(place_for(at));
    }
  }

  /// That variable may also be an element of an array, and its snapshot has no neighbours.
  void check_no_step_out(const Regions& targets, Type pointee, const Token& at) {
    for (const Region& target : targets) {
      const Memory::Object& object = memory_[target.object];
      if (object.type.node != pointee.node) continue;
      if (object.is_snapshot) refuse_snapshots_address(place_for(at));
      if (object.is_item) {
        fail(place_for(at),
             "this steps from the address of an item to its neighbours, which the device may not "
             "have there: index a view of them");
      }
    }
  }

  /// `this != &other` spares an assignment that would change nothing.
  bool is_self_test(const Token& at) const {
    return is_among(at.text, "== !=") && frame_->function->name == "operator=";
  }

  Regions assign(const Expr& expr, Links* old = nullptr) {
    const Expr& left = expr.operand();
    Links stored = value(expr.operand(1));
    Regions target = place(left);
    if (!expr.text.empty()) {
      read(target, *expr.at);
      stored = memory_.load(target, left.type);
      if (old != nullptr) *old = stored;
      if (left.type.is_pointer()) {
        check_no_copy(targets_of(stored), left.type.element(), *expr.at);
        check_no_step_out(targets_of(stored), left.type.element(), *expr.at);
      }
      stored = pointer_to(around(targets_of(stored)));
    }
    write(target, *expr.at);
    memory_.store(target, stored);
    return target;
  }

  static Regions field_of(const Regions& object, const Field& field) {
    return parts_of(object, field.offset, size_of(field.type));
  }

  void initialize(const Regions& target, const Expr& expr) {
    const auto level = budget_.descend(*expr.at);
    if (expr.kind == Kind::construct) {
      call(expr, &target);
    } else if (expr.kind != Kind::aggregate) {
      memory_.store(target, evaluate(expr));
    } else if (expr.type.is_class()) {
      frame_->variables[expr.variable] = target;
      for (std::size_t i = 0; i < expr.operands.size(); ++i)
        initialize(field_of(target, expr.type->record->fields[expr.index + i]), expr.operand(i));
    } else {
      const std::size_t size = size_of(expr.type.element());
      for (std::size_t i = 0; i < expr.operands.size(); ++i)
        initialize(parts_of(target, i * size, size), expr.operand(i));
      if (expr.filler != nullptr) initialize(within(target), *expr.filler);
    }
  }

  Regions create(Type type, const Expr& initializer) {
    Regions object{memory_.create(type)};
    initialize(object, initializer);
    return object;
  }

  /// The value of an object that lowering moves as bytes, where the host builds it in place.
  Links relocated(const Regions& object, const Expr& expr) {
    Links links = memory_.load(object, expr.type);
    for (const Region& region : object) {
      const auto points_inside = [&](const Link& link) { return link.target.overlaps(region); };
      if (std::ranges::any_of(links, points_inside)) refuse_self_pointer(expr);
    }
    return links;
  }

  Regions place(const Expr& expr) {
    Regions regions = original_place(expr);
    if (!hazards_.copies.contains(&expr)) return regions;
    read(regions, *expr.at);
    return {memory_.create_copy(regions, expr.type)};
  }

  Regions original_place(const Expr& expr) {
    const auto level = budget_.descend(*expr.at);
    switch (expr.kind) {
      case Kind::variable: {
        const auto found = frame_->variables.find(expr.variable);
        return found != frame_->variables.end() ? found->second : Regions();
      }
      case Kind::member: {
        const Field& field = expr.operand().type->record->fields[expr.index];
        const Regions own = field_of(place(expr.operand()), field);
        if (expr.operand().type->record->is_snapshot && expr.index == 0)
          return {memory_.snapshot_at(own, field.type)};
        return field.type.is_reference() ? targets_of(memory_.load(own, field.type)) : own;
      }
      case Kind::swizzle: {
        const Regions vector = place(expr.operand());
        const std::size_t size = size_of(expr.type);
        return expr.text.size() == 1 ? parts_of(vector, expr.index * size, size) : within(vector);
      }
      case Kind::dereference: {
        const Expr& pointer = expr.operand();
        const Links links =
            pointer.kind == Kind::binary ? apply_binary(pointer, true) : value(pointer);
        return parts_of(targets_of(links), 0, size_of(expr.type));
      }
      case Kind::materialize:
        return create(expr.type, expr.operand());
      case Kind::relabel:
        return place(expr.operand());
      case Kind::assign:
        return assign(expr);
      default:
        return targets_of(apply(expr));
    }
  }

  Links value(const Expr& expr) {
    const auto level = budget_.descend(*expr.at);
    switch (expr.kind) {
      case Kind::load: {
        const Regions object = place(expr.operand());
        read(object, *expr.at);
        return memory_.load(object, expr.type);
      }
      case Kind::post_assign: {
        Links old;
        assign(expr, &old);
        return old;
      }
      case Kind::binary:
        return apply_binary(expr);
      case Kind::builtin:
        call_builtin(expr);
        return {};
      case Kind::construct:
      case Kind::aggregate:
        return relocated(create(expr.type, expr), expr);
      default:
        return apply(expr);
    }
  }

  /// The kinds that treat glvalues and prvalues alike.
  Links apply(const Expr& expr) {
    if (expr.kind == Kind::call) return call(expr);
    Links result;
    for (std::size_t i = 0; i < expr.operands.size(); ++i) {
      Links operand = evaluate(expr.operand(i));
      if (i > 0 || expr.operands.size() == 1) result.merge(operand);
    }
    if (!expr.type.is_number() || expr.is_glvalue()) return result;
    if (expr.kind == Kind::convert && !expr.type.is_bool())
      check_comparable(targets_of(result), {}, *expr.at);
    return {};
  }

  Links evaluate(const Expr& expr) {
    return expr.is_glvalue() ? pointer_to(place(expr)) : value(expr);
  }

  void execute_return(const Expr& expr) {
    if (expr.is_glvalue()) {
      // Lowering returns the copy's value, and the caller makes a copy of its own.
      frame_->result.merge(pointer_to(memory_.originals_of(place(expr), frame_->first_object)));
      return;
    }
    Links result = value(expr);
    if (expr.kind == Kind::load && expr.operand().kind == Kind::variable && expr.type.is_class() &&
        !expr.operand().variable->type.is_reference()) {
      relocated(place(expr.operand()), expr);
    }
    for (const Region& target : targets_of(result)) {
      if (target.object >= frame_->first_object && memory_[target.object].originals)
        refuse_copy(place_for(*expr.at), "returning a class or pointer that refers to");
    }
    frame_->result.merge(result);
  }

  /// One round of a loop. Any other statement runs all its parts, whichever a condition chooses.
  void execute_parts(const Stmt& stmt) {
    for (const Stmt* each : stmt.statements) execute(*each);
    if (stmt.expr != nullptr) evaluate(*stmt.expr);
    for (const Stmt* branch : {stmt.body, stmt.otherwise}) {
      const std::size_t first = memory_.size();
      if (branch != nullptr) execute(*branch);
      memory_.end_copies(first);
    }
    if (stmt.step != nullptr) evaluate(*stmt.step);
  }

  void execute(const Stmt& stmt) {
    const auto level = budget_.descend(*stmt.at);
    using enum Stmt::Kind;
    if (stmt.kind == declaration) {
      const Variable& variable = *stmt.variable;
      if (variable.constant != nullptr) return;
      const bool is_reference = variable.type.is_reference();
      const Regions object =
          is_reference ? place(*stmt.expr) : Regions{memory_.create(variable.type)};
      frame_->variables[&variable] = object;
      if (!is_reference) initialize(object, *stmt.expr);
    } else if (stmt.kind == member_initialization) {
      const Field& field = frame_->function->record->fields[stmt.index];
      initialize(field_of(frame_->variables[stmt.variable], field), *stmt.expr);
    } else if (stmt.kind == return_value && stmt.expr != nullptr) {
      execute_return(*stmt.expr);
    } else if (stmt.kind == loop || stmt.kind == do_while) {
      if (stmt.init != nullptr) execute(*stmt.init);
      // A pointer to an object that each round creates would be news for ever.
      constexpr int most_rounds = 4;
      for (int round = 0; round < most_rounds; ++round) {
        if (!memory_.is_changed_by([&] { execute_parts(stmt); })) break;
      }
    } else {
      execute_parts(stmt);
    }
  }

  const Hazards& hazards_;
  Definitions& definitions_;
  Budget budget_{"following pointers and side effects", 2048, 4'000'000};
  Memory memory_;
  std::vector<Access> accesses_;
  /// The functions of plain values that have been walked, and whether each waits at a barrier.
  std::unordered_map<const Function*, bool> isolated_;
  std::size_t barriers_ = 0;
  /// The objects before it come from outside the entry.
  std::size_t first_local_ = 0;
  Frame* frame_ = nullptr;
  /// The innermost call in the program's own code.
  const Token* call_ = nullptr;
};

}  // namespace

void check_hazards(const Hazards& hazards, Definitions& definitions) {
  Walk walk(hazards, definitions);
  for (const Function* entry : hazards.entries) walk.enter(*entry);
}

}  // namespace bolt::cl::detail::frontend
