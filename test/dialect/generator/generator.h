// Writes one random case: well typed, free of undefined and unspecified behaviour, and finite.
//
// Expressions have no side effects, so their order of evaluation never matters; effects stand only
// where C++ sequences them. Every integer carries its range, which keeps signed arithmetic from
// overflowing. To teach the generator a construct, add a rule to one of the tables below; a rule
// that declares something adds to `Scope` the rules that use it.
#pragma once

#include <cstdint>
#include <functional>
#include <iterator>
#include <optional>
#include <random>
#include <string>
#include <vector>

#include "dialect/generator/values.h"

namespace generator {

class Generator;

/// A way to write a `Result`. It gives nothing where it does not apply.
template <class Result>
struct Rule {
  int weight;
  std::function<std::optional<Result>(Generator&)> write;
};

using ValueRules = std::vector<Rule<Value>>;
using TextRules = std::vector<Rule<std::string>>;
using MaybeValue = std::optional<Value>;
using MaybeText = std::optional<std::string>;

ValueRules expression_rules();
/// Expressions with a side effect.
TextRules effect_rules();
TextRules statement_rules();
TextRules declaration_rules();
TextRules record_rules();
TextRules template_rules();
TextRules hierarchy_rules();
/// Expressions and statements that use `std::`.
ValueRules library_expression_rules();
TextRules library_statement_rules();

template <class Rules>
Rules joined(Rules rules, const Rules& more) {
  rules.insert(rules.end(), more.begin(), more.end());
  return rules;
}

/// A scalar lvalue.
struct Place {
  std::string text;
  Type type;
  bool is_writable = true;
};

/// What may be written at one point of the program.
struct Scope {
  std::vector<Place> places;
  ValueRules values = joined(expression_rules(), library_expression_rules());
  TextRules effects = effect_rules();
  TextRules statements = joined(statement_rules(), library_statement_rules());
  /// The type that the enclosing function returns, if it may return early.
  std::optional<Type> result;
  bool in_loop = false;
  bool can_observe = false;
  /// Code that the compiler evaluates: integers only, as an infinity would not be constant.
  bool is_constant = false;
  int expression_depth = 3;
  int statement_depth = 2;
};

class Generator {
 public:
  explicit Generator(std::uint64_t seed) : random_(seed) {}

  /// The declarations and the `run` function of a case.
  std::string whole_case();

  int between(int low, int high);
  bool one_in(int n) { return between(1, n) == 1; }
  std::uint64_t random_bits() { return random_(); }
  template <class Range>
  auto pick(const Range& range) {
    return *std::next(std::begin(range), between(0, static_cast<int>(std::size(range)) - 1));
  }
  std::string pick(std::initializer_list<const char*> words) {
    return pick<std::initializer_list<const char*>>(words);
  }
  std::string fresh_name(std::string_view prefix);

  Type any_type();
  Type integer_type();
  std::vector<Type> some_types(int low, int high);
  std::optional<Place> find_place(const std::function<bool(const Place&)>& wanted);
  std::optional<Place> writable_place();

  Value literal();
  Value value();
  Value integer();
  /// A value of any type whose implicit conversion to `type` is defined.
  Value value_for(const Type& type);
  /// `value`, cut down to at most `bits` if it is an integer. Its promoted type stays.
  Value within(const Value& value, int bits);
  /// Implicitly converted arguments for parameters of these types.
  std::string arguments(const std::vector<Type>& parameters);
  /// A value of exactly `type`.
  std::string exactly(const Type& type);
  std::string exactly(const std::vector<Type>& list);

  std::string effect();
  std::string statements(int low, int high);
  /// Statements in braces and a scope of their own.
  std::string block();

  /// Declares parameters of these types, by value or by const reference.
  std::string parameters(const std::vector<Type>& list);
  /// A function's braces: `prologue`, some statements and a `return`.
  std::string body(const Type& result, const std::string& prologue = "");
  /// From the parameters to the closing brace, of a function that changes nothing outside itself.
  std::string pure_function(const Type& result, const std::vector<Type>& list,
                            const std::string& specifiers = "");
  /// Lets later expressions call `callee`.
  void add_callable(const std::string& callee, const Type& result, const std::vector<Type>& list);

  /// Runs `write`, then forgets what it declared.
  template <class Write>
  auto nested(Write write) {
    Scope outer = scope;
    auto result = write();
    scope = std::move(outer);
    return result;
  }

  /// Like `nested`, for a function: what is outside it can only be read.
  std::string in_function(const std::function<std::string()>& write);

  /// By value, since a rule may add to the table that it came from.
  template <class Result>
  Result apply(std::vector<Rule<Result>> rules) {
    int total = 0;
    for (const auto& rule : rules) total += rule.weight;
    while (true) {
      auto rule = rules.begin();
      for (int ticket = between(1, total); ticket > rule->weight; ++rule) ticket -= rule->weight;
      if (auto result = rule->write(*this)) return *std::move(result);
    }
  }

  Scope scope;

 private:
  std::string run_function();

  std::mt19937_64 random_;
  int names_ = 0;
};

}  // namespace generator
