// The typed form: names are bound, templates are gone and every conversion is a node.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "frontend/typed/types.h"

namespace bolt::cl::detail::frontend {

struct Function;

/// An object during constant evaluation, or the value of one.
struct Constant {
  Number number{};
  bool is_defined = false;
  /// Fields, elements or components.
  std::vector<Constant> parts{};
  /// A pointer or reference designates `first[number.bits]`, in an array of `extent` objects.
  Constant* first = nullptr;
  std::size_t extent = 0;
  /// Names a value that is not known, and so can only be copied. 0 for any other.
  std::size_t symbol = 0;
};

struct Variable {
  std::string_view name;
  const Token* at = nullptr;
  Type type{};
  /// Null for a variable of static storage, which always has a `constant`.
  const Function* owner = nullptr;
  std::size_t requested_alignment = 0;
  Constant* constant = nullptr;
  /// Uses that were not folded into literals.
  int uses = 0;
};

enum class Category : std::uint8_t { prvalue, lvalue, xvalue };

/// An operand that initialises a reference is the glvalue to bind; any other is a prvalue.
struct Expr {
  enum class Kind : std::uint8_t {
    literal,
    string,
    variable,
    /// Field `index` of the operand; for a reference field, what it refers to.
    member,
    /// The components of a vector that the hexadecimal digits of `text` select.
    swizzle,
    dereference,
    address_of,
    decay,
    /// Copies a glvalue's bytes.
    load,
    /// A temporary that the operand initialises.
    materialize,
    /// Between scalars or pointers, from a scalar to a vector, or to void.
    convert,
    /// The same glvalue under other qualifiers or another category.
    relabel,
    unary,
    binary,
    logical,
    conditional,
    comma,
    /// `text` is the operator of a compound assignment, computed in `operation_type`.
    assign,
    /// As `assign`, but gives the old value.
    post_assign,
    /// A member function's first operand is its object.
    call,
    /// The OpenCL function `text`.
    builtin,
    builtin_constant,
    /// Runs the constructor `function`, on zeroed bytes if `is_zeroed`.
    construct,
    /// One operand for each field, component or leading element; a union has only field `index`.
    /// `filler` initialises an array's remaining elements. `variable`, if any, is the index of that
    /// element, or the class object under construction.
    aggregate,
    zero,
    uninitialized,
    /// A braced list or a designated element of one. Initialisation replaces them.
    braces,
    designated,
  };

  Kind kind = Kind::literal;
  const Token* at = nullptr;
  Type type{};
  Category category = Category::prvalue;
  std::vector<const Expr*> operands{};
  std::string_view text{};
  Number number{};
  std::size_t index = 0;
  Variable* variable = nullptr;
  Function* function = nullptr;
  const Expr* filler = nullptr;
  Type operation_type{};
  bool is_zeroed = false;
  /// The operands must be evaluated in order; for an assignment operator, in reverse.
  enum class Order : std::uint8_t { any, forward, backward } order = Order::any;
  /// It may write memory, so its order among its neighbours matters.
  bool has_effects = false;
  /// False if it certainly is no constant expression.
  bool may_be_constant = true;

  bool is_glvalue() const { return category != Category::prvalue; }
  const Expr& operand(std::size_t i = 0) const { return *operands[i]; }
};

using Exprs = std::vector<const Expr*>;

struct Assembly {
  struct Operand {
    std::string_view constraint;
    const Expr* expr;
  };
  std::string_view text;
  bool is_volatile = false;
  bool has_operands = false;
  std::vector<Operand> outputs{};
  std::vector<Operand> inputs{};
  std::vector<std::string_view> clobbers{};
};

struct Stmt {
  enum class Kind : std::uint8_t {
    block,
    expression,
    /// `expr` initialises `variable`.
    declaration,
    /// `expr` initialises field `index` of the object in `variable`.
    member_initialization,
    if_else,
    /// `statements` run before each test of `expr`, which may be absent.
    loop,
    do_while,
    switch_on,
    /// `default` has no `expr`.
    case_label,
    label,
    go_to,
    break_out,
    continue_loop,
    return_value,
    assembly,
  };

  Kind kind = Kind::block;
  const Token* at = nullptr;
  const Expr* expr = nullptr;
  Variable* variable = nullptr;
  std::size_t index = 0;
  std::vector<const Stmt*> statements{};
  const Stmt* init = nullptr;
  const Expr* step = nullptr;
  const Stmt* body = nullptr;
  const Stmt* otherwise = nullptr;
  std::string_view label{};
  /// 0 leaves the count to the driver.
  std::optional<std::uint64_t> unroll{};
  const Assembly* assembly = nullptr;
};

struct Function {
  std::string_view name;
  const Token* at = nullptr;
  /// The class of a member function.
  Class* record = nullptr;
  Type result{};
  /// A reference to the object of a non-static member function.
  Variable* self = nullptr;
  std::vector<Variable*> parameters{};
  bool is_constexpr = false;
  /// It lies in `namespace [[bolt::bytewise]]`.
  bool is_bytewise = false;
  const Stmt* body = nullptr;

  /// `self`, if there is one, and the parameters.
  std::vector<Variable*> inputs() const {
    std::vector<Variable*> all = parameters;
    if (self != nullptr) all.insert(all.begin(), self);
    return all;
  }
};

enum class Copying : std::uint8_t { construction, assignment };

/// Supplies what is resolved only when something needs it.
class Definitions {
 public:
  /// The declaration of `function` that has the body.
  virtual const Function& definition_of(Function& function, const Token& use) = 0;
  virtual void complete(Class& record, const Token& use) = 0;
  /// Refuses a class whose own way of copying may give other than a copy of its bytes.
  virtual void require_byte_copies(Class& item, Copying how) = 0;

 protected:
  ~Definitions() = default;
};

/// A kernel to emit.
struct KernelEntry {
  std::string name;
  Function* function = nullptr;
  /// In OpenCL C, such as `reqd_work_group_size(256, 1, 1)`.
  std::vector<std::string> attributes;
};

}  // namespace bolt::cl::detail::frontend
