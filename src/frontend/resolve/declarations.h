// Resolving names, types, classes, templates and function signatures.
#pragma once

#include <functional>
#include <span>

#include "frontend/resolve/scope.h"

namespace bolt::cl::detail::frontend {

// lookup.cpp

/// The visible declarations in `scope` itself and the namespaces it uses.
Entities find_in(Scope& scope, std::string_view name, const Token* use);
/// Empty if nothing is found. A pack is not expanded.
Entities find_unqualified(Scope& scope, std::string_view name, const Token& use);
/// Finds the last part, without applying its arguments. Empty only for an unqualified name.
Entities look_up(Scope& scope, const ast::Name& name);
/// The scope that the parts before the last one name; null if it depends on a placeholder.
Scope* qualifier_scope(Scope& scope, const ast::Name& name);
Entities find_members(Type type, std::string_view name, const Token& at);
/// What the prelude declares as `std::name`.
Entities find_standard(Scope& scope, std::string_view name);
/// A lambda is always in a template on the device, but need not be in one on the host.
bool is_in_hosts_template(const Scope& scope, const Token& at);
/// Whether the call or operator at `at` has operands whose types depend on no template parameter.
/// It is false where that is not plain.
bool has_fixed_types(Scope& scope, const Token& at);
/// Whether argument-dependent lookup found `function` though the host's compiler may not have.
bool may_come_too_late(Scope& scope, const Entity& function, const Exprs& arguments,
                       const Token& at);
/// Adds the functions that argument-dependent lookup finds.
void add_associated(Scope& scope, std::string_view name, const Exprs& arguments, const Token& at,
                    Entities& found);
/// Calls `element` once for each element of the packs that it names.
void expand_pack(Scope& scope, const Token& at, const std::function<void(Scope&)>& element);
/// If `element` names no pack, calls it once and returns false.
bool expand_if_pack(Scope& scope, const std::function<void(Scope&)>& element);

// declare.cpp

void declare(Scope& scope, const ast::Decl& decl);
void check_assertion(Scope& scope, const ast::Decl& decl);
void check_supported(const ast::Decl& decl);
const ast::Attribute* find_attribute(const ast::Decl& decl, std::string_view name);
/// 0 if no attribute asks for one.
std::size_t requested_alignment(Scope& scope, const ast::Decl& decl);
/// Runs `work`, adding `context` to any error, from which no substitution may then recover.
void in_context(const Token& use, const std::function<std::string()>& context,
                const std::function<void()>& work);

// types.cpp

/// Thrown where a pattern needs the value of a placeholder.
struct DependentValue : std::exception {};

/// Stands in a pattern for a part from which nothing can be deduced.
Type undeducible(Scope& scope);
/// `automatic` replaces `auto`.
Type resolve_type(Scope& scope, const ast::Type& type, Type automatic = {});
/// The type that `entity` and the arguments of `part` name; null if it is no type.
Type type_named(Scope& scope, Entity& entity, const ast::NamePart& part);
/// Null if the operand is a value.
Type operand_type(Scope& scope, const ast::Operand& operand);
bool contains_auto(const ast::Type& type);
/// Replaces the `auto` or `decltype(auto)` in `type` to suit an initialiser.
Type deduce_auto(Scope& scope, const ast::Type& type, const ast::Expr* written, const Expr& value);
/// What an array becomes when passed by value; others lose their qualifiers.
Type decayed(Scope& scope, Type type);
void resolve_enumeration(Entity& enumeration);

// classes.cpp

Record& new_record(Scope& outer, std::string_view name, const Token& at, bool is_dependent = false);
bool is_defined(Record& record, const Token& use);
/// Declares the members without laying them out.
Scope& members_of(Record& record, const Token& use);
void require_complete(Type type, const Token& use);

// bases.cpp

/// Bounds the walks over such parts, whose number can double with each level.
void count_overlapping(Record& whole, const Record& part, const Token& at);
void declare_bases(Record& record, const Token& use);
/// Handles `using Base::Base;`.
void inherit_constructors(Scope& members, const ast::Decl& declaration);
/// Whether `base` is a direct or indirect base of `derived`. Either may be any type.
bool derives_from(Type derived, Type base);
inline bool is_or_derives_from(Type derived, Type base) {
  return derived.node == base.node || derives_from(derived, base);
}
/// The subobject of class `base`, which may also be the object's own class.
const Expr& to_base(Scope& scope, const Expr& object, Type base);
/// The object of class `derived` that `object` is a base of.
const Expr& to_derived(Scope& scope, const Expr& object, Type derived);
/// Converts up or down between pointers to related classes. Null stays null.
const Expr& convert_class_pointer(Scope& scope, const Expr& pointer, Type to);
/// An object of class `heir` around `base`, which an inherited constructor builds.
const Expr& construct_heir(Scope& scope, Record& heir, const Expr& base);

// layout.cpp

/// Resolves the fields and places them.
void lay_out_record(Record& record);

// special_members.cpp

/// Adds the constructors and assignments that the class does not declare itself.
void declare_special_members(Record& record);
/// Which special member a declared constructor or `operator=` is.
Routine::Special classify(Entity& function, const Record& record);
/// The constructors and assignments that the class itself declares.
Entities constructors_and_assignments(const Record& record);
using PairStatement = const Stmt&(Scope&, const Expr&, const Expr&);
/// The statement for two members, or for each pair of their elements if they are arrays.
const Stmt& for_each_pair(Scope& scope, const Expr& left, const Expr& right,
                          PairStatement& statement);
/// A field of the object that an implicit member copies or moves from.
const Expr& source_member(Routine& routine, std::size_t field);
const Stmt& synthesize_assignment(Routine& routine);

// comparisons.cpp

/// The body of a defaulted `operator==` or `operator<=>`.
const Stmt& synthesize_comparison(Routine& routine);

// sort_keys.cpp

/// The body of the library's function with `[[bolt::sort_key]]`.
const Stmt& synthesize_key_visit(Routine& routine);

// constructors.cpp

/// Initialises each field: from `list`, by copying, by its default initialiser or by default.
void initialize_members(Routine& constructor, std::span<const ast::MemberInitializer> list,
                        std::vector<const Stmt*>& output);

// templates.cpp

const ast::TemplateHeader& header_of(const Entity& entity);
TemplateArguments resolve_arguments(Scope& scope, std::span<const ast::Operand> written);
/// Checks and converts an argument for `parameter`, whose type is resolved in `bound`.
TemplateArgument fit_argument(Scope& bound, const ast::TemplateParameter& parameter,
                              TemplateArgument argument, const Token& at);
void bind_argument(Scope& bound, const ast::TemplateParameter& parameter,
                   const TemplateArgument& argument);
Scope& template_scope(Scope& outer);
/// One argument for each parameter, with packs gathered.
Scope& bind_arguments(Scope& outer, const ast::TemplateHeader& header,
                      const TemplateArguments& arguments);
Scope& pattern_scope(Scope& outer, const ast::TemplateHeader& header);
/// An instance of a class, alias or variable template.
Entity& instantiate(Scope& scope, Entity& primary, const ast::NamePart& part);
Entity& instantiate(Entity& primary, TemplateArguments arguments, const Token& at);
/// The definition that serves `arguments`, in a scope that binds its parameters.
Declared choose_specialization(Entity& primary, const TemplateArguments& arguments,
                               const Token& at);
/// The scope of an out-of-line definition if it belongs to `home`, else null.
Scope* enter_definition(const Declared& definition, Scope& home);

// constraints.cpp

/// False also where substitution fails.
bool is_satisfied(Scope& scope, const ast::Expr& constraint);
/// `bound` binds the header's parameters.
bool is_satisfied(Scope& bound, const ast::TemplateHeader& header);
/// The value of a requires-expression.
bool meets_requirements(Scope& scope, const ast::Expr& expr);
/// Each scope binds its declaration's parameters.
bool is_more_constrained(const Declared& a, const Declared& b);

// guides.cpp

/// The class template that a type names without arguments; null for any other type.
Entity* template_to_deduce(Scope& scope, const ast::Type& type);
/// Class template argument deduction.
Type deduce_class(Scope& scope, Entity& primary, const Token& at, const Exprs& arguments,
                  bool allows_explicit = true);

// deduction.cpp

/// Finds the arguments of one template header by matching patterns.
class Deduction {
 public:
  explicit Deduction(const ast::TemplateHeader& header)
      : header_(header), found_(header.size()), is_given_(header.size()) {}

  /// Fixes a parameter to an explicit argument.
  void give(std::size_t index, TemplateArgument argument);
  bool match(const Pattern& pattern, const TemplateArguments& arguments);
  /// Matches a function's parameters with the arguments of a call.
  bool match_call(Scope& scope, const Pattern& parameters, const Exprs& arguments);
  const std::optional<TemplateArgument>& found(std::size_t index) const { return found_[index]; }

 private:
  bool is_open(Type pattern) const;
  const TemplateArgument* given_for(const TemplateArgument& pattern) const;
  bool record(Type placeholder, const TemplateArgument& argument);
  bool match_type(Type pattern, Type type, bool is_exact);
  bool match_template(Type pattern, Type type);
  bool match_class(Type pattern, Type type, bool is_exact);
  bool match_argument(const TemplateArgument& pattern, const TemplateArgument& argument);
  bool match_operand(Scope& scope, Type parameter, const Expr& argument);
  bool match_expansion(std::size_t count, const std::function<bool(std::size_t)>& match_one);

  const ast::TemplateHeader& header_;
  std::vector<std::optional<TemplateArgument>> found_;
  std::vector<bool> is_given_;
};

/// Completes deduced arguments with defaults and binds them. Null if one is missing or a constraint
/// fails.
Scope* bind_deduced(Scope& outer, const ast::TemplateHeader& header, const Deduction& deduction,
                    TemplateArguments& arguments, const Token& at);
/// Whether all that matches `special` also matches `general`, a pattern over `header`.
bool is_covered(const Pattern& special, const Pattern& general, const ast::TemplateHeader& header);

// functions.cpp

/// Whether it is a std::ostream or the like, which no argument on the device can be.
bool is_host_class(Scope& scope, const ast::Parameter& parameter);
/// The same for any parameter.
bool takes_host_class(Scope& scope, const ast::Decl& function);
/// The signature of a function that is no template.
Routine& routine_of(Entity& function);
const Pattern& parameter_pattern(Entity& function);
/// The instance of a function template for a call; null if deduction or substitution fails.
Routine* deduce_routine(Entity& function, const TemplateArguments& given, const Exprs& arguments,
                        const Token& at, std::string* reason = nullptr);
/// The instance whose parameters are those of an explicit instantiation or specialisation.
Routine* match_declaration(Entity& function, const Declared& declaration);
/// Likewise, of the most specialised template among `functions` that has one.
Routine* best_match(const Entities& functions, const Declared& declaration);
/// The instance of a conversion function template that gives `target`; null if there is none.
Routine* deduce_conversion(Entity& function, Type target, const Token& at);
Routine& new_routine(Scope& outer, std::string_view name, const Token& at);
/// The scope that declares it.
Scope& home_of(const Routine& routine);
Variable& new_variable(Scope& scope, std::string_view name, Type type, const Token& at);
bool have_same_parameters(const Routine& a, const Routine& b);
/// The declaration with the body, resolved.
Routine& define(Routine& routine, const Token& use);
/// Resolves the body first if that decides the result.
Type result_of(Routine& routine, const Token& use);
std::string to_string(const Routine& routine);

// variables.cpp

/// A variable of static storage, with its value.
Variable& static_variable(Entity& entity, const Token& use);
/// Declares a local variable and appends its initialisation. `value` replaces the initialiser.
Variable& declare_local(Scope& scope, const ast::Decl& decl, std::vector<const Stmt*>& output,
                        const Expr* value = nullptr);
Variable& declare_hidden(Scope& scope, std::string_view name, Type type, const Expr& initializer,
                         std::vector<const Stmt*>& output);

// bindings.cpp

/// Declares the names of a structured binding, whose hidden variable is `whole`.
void bind_names(Scope& scope, const ast::Decl& decl, Variable& whole,
                std::vector<const Stmt*>& output);
const Expr& resolve_binding(Scope& scope, const Token& at, const Entity& binding);

// statements.cpp

Stmt& new_stmt(Scope& scope, Stmt::Kind kind, const Token& at, const Expr* expr = nullptr);
const Stmt& resolve_body(Routine& routine);

}  // namespace bolt::cl::detail::frontend
