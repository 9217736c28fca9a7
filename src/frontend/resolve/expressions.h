// Resolving expressions: conversions, initialisation, overloads and operators.
#pragma once

#include "frontend/resolve/declarations.h"

namespace bolt::cl::detail::frontend {

// nodes.cpp: typed nodes, with constants folded.

Expr& new_expr(Scope& scope, Expr::Kind kind, const Token& at, Type type, Exprs operands = {},
               Category category = Category::prvalue);
/// A node whose category follows from a declared type, as a call's does.
Expr& new_result(Scope& scope, Expr::Kind kind, const Token& at, Type declared, Exprs operands);
const Expr& make_literal(Scope& scope, const Token& at, Type type, Number number);
const Expr& make_variable(Scope& scope, const Token& at, Variable& variable);
const Expr& make_member(Scope& scope, const Token& at, const Expr& object, std::size_t field);
const Expr& make_element(Scope& scope, const Expr& array, const Expr& index);
const Expr& make_dereference(Scope& scope, const Token& at, const Expr& pointer);
const Expr& make_address(Scope& scope, const Token& at, const Expr& object);
const Expr& make_relabel(Scope& scope, const Expr& object, Type type, Category category);
/// Copies the bytes of a glvalue.
const Expr& make_load(Scope& scope, const Expr& object);
/// Between numbers or pointers, or from a scalar to a vector.
const Expr& make_convert(Scope& scope, const Expr& value, Type type);
const Expr& make_binary(Scope& scope, const Token& at, std::string_view op, Type type,
                        const Expr& left, const Expr& right);
Expr& make_assign(Scope& scope, const Token& at, const Expr& target, const Expr& value);
/// Materialises a prvalue.
const Expr& to_glvalue(Scope& scope, const Expr& expr);
/// Loads a scalar or decays an array. A class object stays as it is.
const Expr& to_value(Scope& scope, const Expr& expr);

// conversions.cpp

/// How well an argument suits a parameter.
struct Conversion {
  enum class Rank : std::uint8_t { exact, promotion, conversion, user, ellipsis, none };
  Rank rank = Rank::none;
  /// For a user-defined conversion: the function, and the rank of what follows it.
  const Routine* via = nullptr;
  Rank second = Rank::exact;
  /// The parameter's type; null where it must not break a tie.
  Type target{};
  bool adjusts_pointer = false;
  bool to_bool = false;
  /// The base class that an object or a pointer is converted to.
  Type base{};
  /// Of the object of a member function.
  bool is_object = false;
  /// From a braced list to a `std::initializer_list`, which beats any other use of the list.
  bool makes_list = false;

  bool is_viable() const { return rank != Rank::none; }
};

/// Negative if `a` is better, positive if `b` is.
int compare(const Conversion& a, const Conversion& b);
Conversion rank_conversion(Scope& scope, const Expr& from, Type to, bool allows_user = true);
/// The standard conversion of a value that is no class; null if there is none.
const Expr* convert_standard(Scope& scope, const Expr& from, Type to);
bool accepts_temporary(Type reference);
bool binds_directly(const Expr& from, Type reference);
bool is_null_constant(const Expr& expr);
/// Arithmetic types and unscoped enumerations.
bool is_promotable(Type type);
Type promoted(Type type);
/// The usual arithmetic conversions.
Type common_arithmetic(Type a, Type b);

// initialization.cpp

/// Copy-initialises an object or a reference.
const Expr& convert(Scope& scope, const Expr& from, Type to);
/// `T x(arguments)`, or `T x{...}` if the only argument is a braced list and `is_list`.
const Expr& initialize_directly(Scope& scope, const Token& at, Type type, const Exprs& arguments,
                                bool is_list = false);
const Expr& initialize(Scope& scope, Type type, const ast::Initializer& initializer);
const Expr& default_initialize(Scope& scope, const Token& at, Type type);
const Expr& value_initialize(Scope& scope, const Token& at, Type type);
/// Copies or moves an array element by element.
const Expr& copy_array(Scope& scope, const Expr& source);
const Expr& to_condition(Scope& scope, const Expr& expr);

// aggregates.cpp

bool is_aggregate(Type type, const Token& at);
/// An array of unknown bound takes its length from the list.
const Expr& initialize_aggregate(Scope& scope, const Token& at, Type type, const Exprs& elements,
                                 bool is_list = true);
bool can_initialize_aggregate(Scope& scope, const Token& at, Type type, const Exprs& elements);
const Expr& initialize_vector(Scope& scope, const Token& at, Type type, const Exprs& elements,
                              bool is_list);
/// The `T` of a `std::initializer_list<T>` or of a reference to one; null for any other type.
Type listed_type(Type type);
/// A `std::initializer_list` of a temporary array.
const Expr& make_initializer_list(Scope& scope, const Expr& list, Type type);
/// Null if the field has no default initialiser.
const Expr* default_member_value(Scope& scope, Record& record, std::size_t field, Variable& self);

// overloads.cpp

bool may_take(const ast::Decl& function, std::size_t count);

struct Candidate {
  Routine* routine = nullptr;
  /// With the object first, if there is one.
  Exprs arguments{};
  std::vector<Conversion> conversions{};
  bool has_object = false;
  /// Breaks ties between conversion functions.
  Conversion result{};
  /// `a != b` as `!(a == b)`, `a < b` as `(a <=> b) < 0`, and these with the operands exchanged.
  bool is_rewritten = false;
  bool is_reversed = false;
  /// The class that inherits this constructor.
  Record* heir = nullptr;
  /// Breaks ties between deduction guides: the higher wins.
  int precedence = 0;
  /// As `may_come_too_late`.
  bool is_late = false;
};

/// Gathers the viable functions of one call and chooses among them.
class Overloads {
 public:
  Overloads(Scope& scope, const Token& at, std::string_view name)
      : scope_(scope), at_(at), name_(name) {}

  struct Options {
    const Expr* object = nullptr;
    const TemplateArguments* given = nullptr;
    bool allows_explicit = true;
    bool allows_user_conversions = true;
    /// Only functions whose first parameter is a `std::initializer_list`.
    bool needs_list = false;
    bool is_rewritten = false;
    bool is_reversed = false;
    Record* heir = nullptr;
    int precedence = 0;
  };

  void add(const Entities& functions, const Exprs& arguments, const Options& options);
  /// Returns null if the function is not viable.
  Candidate* add(Routine& routine, const Exprs& arguments, const Options& options);
  bool empty() const { return viable_.empty(); }
  /// Null if there is none, or no single best.
  const Candidate* best() const;
  /// Reports what `best` cannot find.
  const Candidate& choose(const Exprs& arguments) const;
  /// Throws if the host may not have seen `chosen`, and then had something else to take.
  void require_in_time(const Candidate& chosen, bool has_builtin = false) const;

 private:
  Routine* prepare(Entity& function, const Exprs& arguments, const Options& options);

  Scope& scope_;
  const Token& at_;
  std::string_view name_;
  std::vector<Candidate> viable_;
  /// The functions that only a conversion to a class of the host's could make viable.
  std::vector<std::pair<const Entity*, Options>> hosts_;
  /// Why the last template was passed over.
  std::string reason_;
};

/// The constructors and conversion functions that can make a `to` from `from`.
Overloads user_conversions(Scope& scope, const Expr& from, Type to, bool is_direct);
Overloads constructors(Scope& scope, const Token& at, Type type, const Exprs& arguments,
                       const Overloads::Options& options = {});
/// The constructors that take the whole list as a `std::initializer_list`, which come before all
/// others.
Overloads list_constructors(Scope& scope, const Expr& list, Type type);

// host_only.cpp

/// It is declared `[[bolt::hosts_own]]`, and stands for an overload in one of the host's libraries.
bool is_hosts_own(const Entity* function);
/// Refuses a call that one of the host's own functions among `found` might take. `best` may be
/// null.
void require_no_rival(Scope& scope, const ast::NamePart& name, const Entities& found,
                      const Exprs& arguments, const Candidate* best);
/// Refuses `best` if the host might convert the arguments for `rival`, which takes one of its
/// classes. `first` is the place of the first parameter among the arguments of `best`.
void require_no_conversion_for(const Entity& rival, std::size_t first, bool is_reversed,
                               const Candidate& best, const Token& at);
/// For a member or an operator that `type` lacks. Refuses a question about one that the host has.
void require_lacking_on_host(Scope& scope, const Token& at, Type type, std::string_view name);

// calls.cpp

/// Converts the arguments and calls. A constructor gives the new object.
const Expr& make_call(Scope& scope, const Token& at, const Candidate& chosen,
                      Expr::Order order = Expr::Order::any);
const Expr& resolve_call(Scope& scope, const ast::Expr& call);
/// Calls a member, or else a function that argument-dependent lookup finds, as range-for does.
const Expr& call_member_or_free(Scope& scope, const Token& at, std::string_view name,
                                const Expr& object, const TemplateArguments* given = nullptr);
/// Calls the prelude's `std::name`.
const Expr& call_standard(Scope& scope, const Token& at, std::string_view name,
                          const Exprs& arguments);

// operators.cpp

const Expr& apply_unary_operator(Scope& scope, const Token& at, std::string_view op,
                                 const Expr& operand, bool is_postfix = false);
/// `op` may also be `[]`.
const Expr& apply_binary_operator(Scope& scope, const Token& at, std::string_view op,
                                  const Expr& left, const Expr& right);
/// Follows `operator->` and gives the object.
const Expr& apply_arrow(Scope& scope, const Token& at, const Expr& pointer);
/// The one scalar type that a class converts to implicitly; null if there is not exactly one.
Type scalar_conversion(const Expr& object);
/// Applies a class's only conversion to a scalar, if it has exactly one, and `to_value`.
const Expr& to_scalar(Scope& scope, const Expr& expr);

// builtin_operators.cpp

const Expr& builtin_unary(Scope& scope, const Token& at, std::string_view op, const Expr& operand,
                          bool is_postfix);
const Expr& builtin_binary(Scope& scope, const Token& at, std::string_view op, const Expr& left,
                           const Expr& right);
const Expr& apply_conditional(Scope& scope, const Token& at, const Expr& condition, const Expr& yes,
                              const Expr& no);
/// What comparing two vectors of this type gives.
Type mask_type(Scope& scope, Type vector);

// casts.cpp

/// `keyword` is empty for `(T)x`.
const Expr& apply_cast(Scope& scope, const Token& at, std::string_view keyword, Type type,
                       const Expr& operand);
/// `T(...)` or `T{...}`.
const Expr& construct(Scope& scope, const Token& at, Type type, const Exprs& arguments,
                      bool is_list);

// builtins.cpp

bool is_builtin(std::string_view name);
/// Text that the host compiled too can mean only those of OpenCL's names that the host has too.
bool may_mean_opencl(const Token& use, std::string_view name);
/// Whether the host's <math.h> declares it, so that it overloads with the program's functions.
bool is_standard_math(std::string_view name);
/// Null if the arguments do not suit.
const Expr* call_builtin(Scope& scope, const Token& at, std::string_view name,
                         const Exprs& arguments);
const Expr& builtin_constant(Scope& scope, const Token& at, std::string_view name);

// members.cpp

/// `*this`, also through a lambda's capture; null where there is none.
const Expr* current_object(Scope& scope, const Token& at);
/// A variable as the current function sees it, which may be through a capture.
const Expr& refer_to(Scope& scope, const Token& at, Variable& variable);
const Expr& select_field(Scope& scope, const Token& at, const Expr& whole, const Entity& field);
/// In `object.Base::name`, the base that the qualifier names; otherwise the object itself.
const Expr& qualified_object(Scope& scope, const Expr& object, const ast::Name& name);
/// The object before a `.` or `->`.
const Expr& resolve_object(Scope& scope, const ast::Expr& access);
/// Fails if there is no such member.
Entities find_accessed(Scope& scope, const Expr& object, const ast::Expr& access);
const Expr& resolve_member(Scope& scope, const ast::Expr& access, const Expr& object);
/// Views a vector as an array of its components.
const Expr& vector_as_array(Scope& scope, const Expr& vector);

// access.cpp: each check acts only while `World::is_probing`.

/// For a member that is no function, found in the class `naming`. `object` may be null.
void check_access(Scope& scope, const Token& at, const Record& naming, const Entity& member,
                  const Expr* object);
void check_access(Scope& scope, const Token& at, const Routine& routine, const Expr* object);
void check_base_access(Scope& scope, const Token& at, Type derived, Type base);
/// Whether an implicit member of the class around `members` may call that of a base or a field.
bool may_call_special(Scope& members, const Routine& routine, bool is_of_base);

// narrowing.cpp

/// For an element of a braced list. Acts only while `World::is_probing`.
void check_narrowing(Scope& scope, const Expr& from, Type to);

// copying.cpp

/// Whether constructing from an expiring object is sure to give a copy of its bytes.
bool moves_as_bytes(Record& record, const Token& at);

// traits.cpp

/// `__is_same` and its kin.
const Expr& resolve_trait(Scope& scope, const ast::Expr& query);

// lambdas.cpp

const Expr& resolve_lambda(Scope& scope, const ast::Expr& expr);

// expressions.cpp

const Expr& resolve(Scope& scope, const ast::Expr& expr);
/// Expands packs.
Exprs resolve_all(Scope& scope, std::span<const ast::Expr* const> list);
/// The value that a lookup found.
const Expr& resolve_entity(Scope& scope, const Entities& found, const ast::Name& name);
/// `written` tells whether the expression was a bare name.
Type declared_type(Scope& scope, const ast::Expr* written, const Expr& value);
/// A literal with the value of a constant expression of a number type.
const Expr& require_constant(Scope& scope, const Expr& expr);
std::size_t constant_size(Scope& scope, const ast::Expr& expr);

}  // namespace bolt::cl::detail::frontend
