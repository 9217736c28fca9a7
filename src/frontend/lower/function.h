// Lowers one function for one choice of address spaces.
//
// References become pointers, and objects are built in place. Assignments and temporaries become
// statements of their own, so the only effects left inside an expression are calls.
#pragma once

#include <deque>
#include <functional>
#include <map>
#include <unordered_map>

#include "frontend/check/hazards.h"
#include "frontend/lower/built_ins.h"
#include "frontend/lower/exact_floats.h"
#include "frontend/lower/log_sites.h"
#include "frontend/lower/spelling.h"
#include "frontend/print/names.h"
#include "frontend/support/diagnostics.h"

namespace bolt::cl::detail::frontend {

/// An OpenCL C function.
struct Instance {
  std::string name;
  /// The cells of the inputs, then those of the result or of what it refers to.
  Spaces signature{};
  /// Where a returned reference points.
  Space result_home = Space::unknown;
  /// The reference could point into several spaces, so its value is returned.
  bool returns_copy = false;
  bool uses_log = false;
  c::Statement definition{};
  std::vector<const Instance*> callees{};
  /// If it is a member of a `group_scratch`, its `Capacity`.
  std::optional<std::size_t> group_capacity{};
};

/// What all functions of one program share.
struct Lowering {
  Lowering(Definitions& supplier, const Unit& unit)
      : definitions(supplier), target(unit.target), shapes(supplier), spelling(target, shapes) {}

  const Instance& instance_of(const Function& function, const Spaces& signature, const Token& use);

  Definitions& definitions;
  const Target& target;
  Shapes shapes;
  Spelling spelling;
  LogSites log_sites;
  Hazards hazards;
  BuiltIns built_ins;
  ExactFloats exact_floats;
  Budget budget{"lowering to OpenCL C", 1024, 500'000};
  Budget folding{"folding constants", 1024, 4'000'000};
  std::deque<Instance> instances;
  std::map<std::pair<const Function*, Spaces>, const Instance*> known;
  std::vector<const Function*> callers;
  /// The innermost of their calls that the program's own code makes.
  const Token* own_call = nullptr;
  /// If set, the reason why no argument can stay in `Space::argument`.
  const Token* needs_own_copies = nullptr;
};

/// A lowered expression.
struct Value {
  Code code;
  Cells cells{};
  /// The space that a glvalue lies in. A prvalue has one only if its members may be copied.
  Cell* home = nullptr;
  /// The code is free of effects and always designates the same object.
  bool is_stable = false;
  /// It stands in for an object that could lie in several spaces, so it must not be written.
  bool is_copy = false;
  /// A large result in a temporary that nothing else will use.
  bool is_expiring = false;
};

class FunctionLowering {
 public:
  FunctionLowering(Lowering& program, const Function& function, Instance& instance)
      : program_(program), function_(function), instance_(instance), at_(function.at) {}

  // lower.cpp
  void lower_function();
  // kernels.cpp
  Kernel lower_kernel(const KernelEntry& entry);

 private:
  struct KernelSignature {
    std::vector<std::string> declarations;
    std::vector<Parameter> parameters;
    /// The names of those that are pointers.
    std::vector<std::string> pointers;
  };

  /// What one pass builds up.
  struct Pass {
    LocalNames names;
    std::unordered_map<const Variable*, Value> variables;
    std::map<std::string_view, std::string> labels;
    /// A kernel's variables in local memory, which OpenCL wants at the outermost level.
    c::Block local_memory;
    std::size_t local_bytes = 0;
    /// Where `continue` goes in a loop whose step or test needs statements; else empty.
    std::string continue_label;
    bool has_continued = false;
    Cell* result_home = nullptr;
    /// The parameter that points to the result, if there is one.
    std::string result_pointer;
  };

  // lower.cpp
  c::Block lower_body(const std::function<void()>& receive_inputs);
  std::string spell(Type type, const Cells& cells, std::string name = {});
  Cells site_cells(const void* site, Type type);
  Value variable_in(std::string name, Type type, Cells cells);
  void emit(std::string text, c::Statement::Kind kind = c::Statement::Kind::simple);
  void emit_assignment(const Code& target, const Code& value);
  void emit_compound(std::string header, c::Block body, std::string trailer = {});
  c::Block nested(const std::function<void()>& fill);
  /// Like `nested`, for one arm of an expression, whose temporaries must outlive the arm.
  c::Block branch(const std::function<void()>& fill);

  // kernels.cpp
  void receive(const Value& target, Type type, std::string_view hint, KernelSignature& signature);
  Value receive_whole(Type type, std::string_view hint, KernelSignature& signature);
  Value receive_value(Type type, std::string_view hint, KernelSignature& signature);
  Value receive_in_place(Type type, std::string_view hint, KernelSignature& signature);
  Value receive_pointer(Type type, std::string_view hint, KernelSignature& signature);
  /// Copies the part of an argument at `offset`, and takes each pointer in it as an argument.
  void receive_held(const Value& target, const Value& bytes, Type type, std::size_t offset,
                    KernelSignature& signature);

  // objects.cpp
  /// Mesa takes a copy of a whole struct for one of bytes. It then keeps the struct out of
  /// registers, and version 25.0 drops the writes before the copy if later ones replace them.
  bool is_never_copied_whole(Type type) const {
    return type.is_class() && program_.target.copies_structs_by_members;
  }
  /// NVIDIA's compiler splits a struct in a signature into its scalars, which for a large one takes
  /// minutes. Such a result is written through a last parameter instead.
  bool stays_out_of_signatures(Type type) const {
    return is_never_copied_whole(type) || (type.is_class() && size_of(type) > 64);
  }
  /// It also copies an array through as many registers as it has elements, unless a loop does it.
  bool is_copied_by_members(Type type) const {
    return is_never_copied_whole(type) || (type.is_class() && size_of(type) > 512);
  }
  /// Whether an argument by value travels as a pointer to the caller's copy. NVIDIA's compiler
  /// drops a copy that the callee only reads, even if the callee writes to the original through a
  /// reference; the library's functions never do that.
  bool is_passed_by_address(const Function& callee, Type type) const {
    return stays_out_of_signatures(type) ||
           (type.is_class() && !callee.at->location.origin->is_library);
  }
  bool has_result_pointer(const Function& function, const Instance& instance) const {
    return instance.returns_copy ? is_never_copied_whole(function.result.element())
                                 : stays_out_of_signatures(function.result);
  }
  Value create(std::string_view hint, Type type, const void* site, const Expr& initializer);
  void define(const Value& object, Type type, const Expr& initializer, std::size_t alignment = 0);
  /// Declares an object that lives to the end of the full expression.
  Value temporary(Type type, const Cells& cells, std::string_view hint = "t");
  Value copy_of(const Value& value, Type type);
  void emit_copy(const Value& target, const Value& source, Type type);
  void emit_member_copies(const Value& target, const Value& source, Class& record);
  void emit_array_copy(const Value& target, const Value& source, Type array);
  Value argument_for(const Function& callee, Type type, const Value& value);
  Value hold(const Value& value, Type type, std::string_view hint = "t");
  /// `hold` with one C declaration.
  Value named(const Value& value, Type type, std::string_view hint = "t");
  Value pin(const Value& place, Type type, std::string_view hint = "p");
  Value pinned_place(const Expr& expr);
  Value field_of(const Value& object, Class& record, std::size_t field);
  Code spliced_place(const Value& object, const Field& field, const Cells& cells);
  Value reference_to(const Value& place, Type reference);
  void initialize(const Value& target, Type type, const Expr& initializer);
  void initialize_fields(const Value& target, const Expr& aggregate);
  void initialize_field(const Value& object, Class& record, std::size_t field,
                        const Expr& initializer);
  void initialize_elements(const Value& target, const Expr& aggregate);
  void initialize_zero(const Value& target, Type type);
  void for_each_element(const Value& array, std::size_t first, std::size_t count,
                        const std::function<void(const Value&, const Code&)>& visit);
  std::vector<Value> sequence(const Expr& expr);
  /// `target` is the object that a constructor builds, or that takes a large result.
  Value call(const Expr& expr, const Value* target = nullptr);
  /// What lowering itself supplies to logging.cl, if `expr` calls for that.
  std::optional<Value> call_intrinsic(const Expr& expr);
  /// Also makes a vector from its parts.
  Value call_builtin(const Expr& expr);
  Code exactly_typed(const Value& value, Type type);

  // places.cpp
  Value place(const Expr& expr);
  Value variable_place(const Expr& expr);
  Value part_of(const Value& whole, const Expr& expr);
  Value dereference(const Expr& expr);
  Value relabel(const Value& object, const Expr& expr);
  Value choose_place(const Expr& expr);
  Value assign(const Expr& expr, bool is_used);
  /// Where the library reads or writes an item, it copies bytes and `std::` would not.
  void check_item(const Expr& access, const Value& item, Copying how);

  // values.cpp
  Value lower(const Expr& expr) { return expr.is_glvalue() ? place(expr) : value(expr); }
  Value value(const Expr& expr);
  Value convert(const Expr& expr);
  bool may_be_flushed(Type type) const;
  bool needs_guarded_division(std::string_view op, Type type) const;
  /// NVIDIA's assembler does not wrap a negation in 16 bits, and its compiler makes one of many
  /// expressions. It cannot see through `sub_sat`, so a short that passes one is computed in 32.
  bool needs_guarded_narrowing(Type to, Type from) const;
  static Code guarded_short(const Code& integer);
  Value convert_pointer(const Expr& expr, const Value& operand);
  Value apply_binary(const Expr& expr);
  Value apply_logical(const Expr& expr);
  Value choose_value(const Expr& expr);
  /// `select` for a class that `is_never_copied_whole`.
  Value select_members(const Code& test, c::Block yes_first, const Value& yes, c::Block no_first,
                       const Value& no, Type type);
  Code select(const Code& test, c::Block yes_first, const Code& yes, c::Block no_first,
              const Code& no, Type type, const Cells& cells);
  Code zero(Type type, const Cells& cells);
  void discard(const Expr& expr);

  // statements.cpp
  void lower_statement(const Stmt& stmt);
  c::Block lower_block(const Stmt& stmt);
  void lower_declaration(const Stmt& stmt);
  void lower_loop(const Stmt& stmt);
  void lower_return(const Stmt& stmt);
  void lower_assembly(const Assembly& assembly);
  void emit_if(const Code& test, c::Block yes, c::Block no);
  const std::string& label_for(std::string_view name);

  Lowering& program_;
  const Function& function_;
  Instance& instance_;
  Inference inference_;
  Cells result_cells_;
  bool is_kernel_ = false;
  Pass pass_;
  /// What is being lowered, for messages and `#line`.
  const Token* at_;
  c::Block* block_ = nullptr;
  /// Where temporaries are declared if not in `block_`.
  c::Block* outer_block_ = nullptr;
};

/// What a pointer points to, and the reverse.
inline Value pointee(const Value& pointer) {
  return {c::dereference(pointer.code),
          {pointer.cells.begin() + 1, pointer.cells.end()},
          pointer.cells.front()};
}

inline Value address_of(const Value& place) {
  Value pointer{c::address(place.code), place.cells};
  pointer.cells.insert(pointer.cells.begin(), place.home);
  return pointer;
}

/// A pointer type that is only to be spelled, and so need not be shared.
class PointerTo {
 public:
  explicit PointerTo(Type type) : node_{.kind = Type::Kind::pointer, .element = type} {}
  Type type() const { return {&node_}; }

 private:
  TypeNode node_;
};

}  // namespace bolt::cl::detail::frontend
