// A lambda becomes a class with a field for each capture.
#include <algorithm>

#include "frontend/resolve/expressions.h"
#include "frontend/typed/layout.h"

namespace bolt::cl::detail::frontend {
namespace {

class ClosureBuilder {
 public:
  ClosureBuilder(Scope& scope, const Token& at)
      : scope_(scope),
        at_(at),
        initialized_(scope.nested()),
        closure_(new_record(initialized_, "lambda", at)) {}

  void capture_written(const ast::Capture& capture) {
    if (capture.at->is("this")) {
      capture_object(capture.by_reference);
    } else if (capture.initializer != nullptr) {
      capture_initialized(capture);
    } else {
      const Entities found = find_unqualified(scope_, capture.at->text, *capture.at);
      if (found.empty()) undeclared(*capture.at, capture.at->text);
      capture_entity(*found[0], capture.by_reference);
    }
  }

  /// A generic lambda's layout is needed before its body has types, so a default capture takes
  /// every variable that the body's words could name.
  void capture_mentioned(const ast::Decl& call, bool by_reference) {
    const auto tokens = call.signature.body_tokens;
    for (std::size_t i = 1; i < tokens.size(); ++i) {
      const Token& word = tokens[i];
      if (word.is("this") || names_base_member(tokens, i)) capture_object(true);
      if (!word.is_identifier() || is_among(tokens[i - 1].text, ". -> ::")) continue;
      const auto& parameters = call.signature.parameters;
      if (std::ranges::find(parameters, word.text, &ast::Parameter::name) != parameters.end())
        continue;
      for (Entity* entity : find_unqualified(initialized_, word.text, word)) {
        const bool is_method =
            entity->kind == Entity::Kind::function && entity->scope->kind == Scope::Kind::record;
        if (entity->kind == Entity::Kind::field || is_method) capture_object(true);
        capture_entity(*entity, by_reference);
      }
    }
  }

  const Expr& finish(const ast::Decl& call) {
    closure_.is_closure = true;
    closure_.has_user_constructor = !closure_.fields.empty();
    closure_.field_decls.resize(closure_.fields.size());
    lay_out(closure_, true);
    Scope& members = initialized_.nested(Scope::Kind::record);
    members.record = &closure_;
    members.routine = nullptr;
    members.self = nullptr;
    closure_.members = &members;
    Entity& function = members.add({Entity::Kind::function, call.identifier, &call});
    // A pack that only the body names must be seen now, while its expansion is being counted.
    if (!function.is_template() && is_in_expansion()) define(routine_of(function), at_);
    return new_expr(scope_, Expr::Kind::aggregate, at_, closure_.type, std::move(values_));
  }

 private:
  /// Whether word `i` may be the member in `Base<T>::member`.
  bool names_base_member(std::span<const Token> words, std::size_t i) const {
    if (!words[i - 1].is("::") || scope_.self == nullptr) return false;
    const Expr* object = current_object(scope_, at_);
    return object != nullptr && !record_of(object->type).bases.empty() &&
           !find_members(object->type, words[i].text, at_).empty();
  }

  bool is_in_expansion() const {
    const Scope* scope = &scope_;
    while (scope != nullptr && scope->expansion == nullptr) scope = scope->parent;
    return scope != nullptr;
  }

  bool has_captured(const Variable* variable) const {
    return std::ranges::find(closure_.captures, variable, &Record::Capture::variable) !=
           closure_.captures.end();
  }

  void add(const Variable* variable, const Expr& value, Type type) {
    require_complete(type, at_);
    closure_.captures.push_back({variable, closure_.fields.size()});
    closure_.fields.push_back({variable == nullptr ? "self" : variable->name, type});
    values_.push_back(type.is_array() ? &copy_array(scope_, value)
                                      : &initialize_directly(scope_, at_, type, {&value}));
  }

  void add(const Variable* variable, const Expr& value, bool by_reference) {
    add(variable, value,
        by_reference ? scope_.world.types.reference_to(value.type) : value.type.without_space());
  }

  void capture_object(bool by_reference) {
    const Expr* object = has_captured(nullptr) ? nullptr : current_object(scope_, at_);
    if (object != nullptr) add(nullptr, *object, by_reference);
  }

  void capture_entity(const Entity& entity, bool by_reference) {
    if (entity.kind == Entity::Kind::pack) {
      for (const Entity* element : entity.elements) capture_entity(*element, by_reference);
    }
    Variable* variable = entity.variable;
    // Constants need no capture, and so stay constants inside.
    if (variable == nullptr || variable->constant != nullptr || !variable->type ||
        has_captured(variable))
      return;
    const Expr& value = refer_to(scope_, at_, *variable);
    const bool is_reachable =
        variable->owner == scope_.routine || value.kind != Expr::Kind::variable;
    if (is_reachable) add(variable, value, by_reference);
  }

  Entity capture_value(const ast::Capture& capture, const Expr& value) {
    if (!value.type) refuse(*capture.at, "capturing a braced list");
    const Type type = capture.by_reference ? scope_.world.types.reference_to(value.type)
                                           : decayed(scope_, value.type);
    Variable& variable = new_variable(scope_, capture.at->text, type, *capture.at);
    add(&variable, value, type);
    return {.kind = Entity::Kind::variable, .name = variable.name, .variable = &variable};
  }

  void capture_initialized(const ast::Capture& capture) {
    const auto captured = [&](Scope& scope) {
      return capture_value(capture, resolve(scope, *capture.initializer));
    };
    Entity& entity = initialized_.add(capture.is_pack ? Entity{Entity::Kind::pack, capture.at->text}
                                                      : captured(scope_));
    if (!capture.is_pack) return;
    expand_pack(scope_, *capture.at, [&](Scope& inner) {
      entity.elements.push_back(&scope_.world.arena.make(captured(inner)));
    });
  }

  Scope& scope_;
  const Token& at_;
  /// Holds the names of captures that have initialisers.
  Scope& initialized_;
  Record& closure_;
  Exprs values_;
};

}  // namespace

const Expr& resolve_lambda(Scope& scope, const ast::Expr& expr) {
  const ast::Lambda& lambda = *expr.lambda;
  ClosureBuilder builder(scope, *expr.at);
  for (const ast::Capture& capture : lambda.captures) builder.capture_written(capture);
  if (lambda.by_default != ast::Lambda::Default::none) {
    builder.capture_mentioned(*lambda.call, lambda.by_default == ast::Lambda::Default::reference);
  }
  return builder.finish(*lambda.call);
}

}  // namespace bolt::cl::detail::frontend
