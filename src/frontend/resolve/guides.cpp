// Class template argument deduction: overload resolution among functions made for the purpose.
#include <algorithm>

#include "frontend/resolve/expressions.h"

namespace bolt::cl::detail::frontend {
namespace {

using DeclKind = ast::Decl::Kind;

/// Which guide wins a tie, weakest first.
enum Precedence : std::uint8_t { from_template, from_constructor, for_copying, written_out };

/// Writes function templates that have a class template's parameters before their own.
class GuideWriter {
 public:
  explicit GuideWriter(Entity& primary)
      : definition_(*primary.decl),
        at_(*definition_.at),
        arena_(primary.scope->world.arena),
        scope_(primary.scope->nested()),
        header_(header_of(primary)) {
    scope_.add({.kind = Entity::Kind::import, .name = "(template)", .elements = {&primary}});
    ast::NamePart instance{&at_, "(template)", true};
    for (ast::TemplateParameter& parameter : header_) {
      parameter.is_of_class = true;
      if (parameter.name.empty())
        parameter.name = arena_.keep("(value " + std::to_string(instance.arguments.size()) + ')');
      const auto& name = arena_.make(ast::Expr{
          .kind = ast::Expr::Kind::name, .at = &at_, .name = &name_of({&at_, parameter.name})});
      instance.arguments.push_back({nullptr, &name, parameter.is_pack});
    }
    members_.push_back(&arena_.make(ast::Decl{.kind = DeclKind::alias,
                                              .at = &at_,
                                              .identifier = primary.name,
                                              .type = &type_of(instance)}));
    std::ranges::copy_if(definition_.members, std::back_inserter(members_),
                         [](const ast::Decl* member) {
                           return member->kind == DeclKind::alias ||
                                  (member->kind == DeclKind::variable && !member->is_field());
                         });
  }

  Entities for_constructors() {
    Entities guides{&guide(taking({{.at = &at_, .type = &type_of({&at_, definition_.identifier})}}),
                           for_copying)};
    for (const ast::Decl* member : definition_.members) {
      if (member->kind != DeclKind::function || member->identifier != ast::constructor_name)
        continue;
      guides.push_back(&guide(*member, member->headers.empty() ? from_constructor : from_template));
    }
    if (guides.size() == 1) guides.push_back(&guide(taking({}), from_constructor));
    return guides;
  }

  /// Takes the bases and fields that `elements` initialise, and strips their designators.
  Entity& for_aggregate(Exprs& elements) {
    std::vector<ast::Parameter> parameters;
    parameters.reserve(elements.size());
    for (const ast::Base& base : definition_.bases)
      parameters.push_back({&at_, {}, base.type, base.is_expansion});
    for (const ast::Decl* member : definition_.members) {
      if (parameters.size() >= elements.size() ||
          (!parameters.empty() && parameters.back().is_pack))
        break;
      if (!member->is_field() || member->type == nullptr) continue;
      const Expr*& element = elements[parameters.size()];
      if (element->kind == Expr::Kind::designated && element->text != member->identifier) continue;
      if (element->kind == Expr::Kind::designated) element = &element->operand();
      const ast::Type* type = member->type;
      if (type->kind == ast::Type::Kind::array) {
        type = &arena_.make(
            ast::Type{.kind = ast::Type::Kind::rvalue_reference, .at = &at_, .element = type});
      }
      parameters.push_back({&at_, {}, type});
    }
    return guide(taking(std::move(parameters)), from_template);
  }

 private:
  const ast::Name& name_of(ast::NamePart part) {
    return arena_.make(ast::Name{false, {std::move(part)}});
  }

  const ast::Type& type_of(ast::NamePart part) {
    return arena_.make(
        ast::Type{.kind = ast::Type::Kind::named, .at = &at_, .name = &name_of(std::move(part))});
  }

  ast::Decl taking(std::vector<ast::Parameter> parameters) const {
    ast::Decl function{DeclKind::function, &at_};
    function.signature.parameters = std::move(parameters);
    return function;
  }

  Entity& guide(ast::Decl function, Precedence precedence) {
    auto& header = arena_.make(header_);
    if (!function.headers.empty())
      std::ranges::copy(*function.headers.back(), std::back_inserter(header));
    function.headers = {&header};
    function.identifier = definition_.identifier;
    function.specifiers.is_static = true;
    function.members = members_;
    return arena_.make(Entity{.kind = Entity::Kind::function,
                              .name = definition_.identifier,
                              .decl = &arena_.make(std::move(function)),
                              .scope = &scope_,
                              .index = precedence});
  }

  const ast::Decl& definition_;
  const Token& at_;
  Arena& arena_;
  Scope& scope_;
  ast::TemplateHeader header_;
  /// What a constructor's parameters may name: the class itself, its aliases and its constants.
  ast::Decls members_;
};

bool has_constructor(const ast::Decl& record) {
  return std::ranges::find(record.members, ast::constructor_name, &ast::Decl::identifier) !=
         record.members.end();
}

bool takes_list(Entity* guide) {
  const Pattern& parameters = parameter_pattern(*guide);
  return !parameters.empty() && listed_type(parameters[0].type);
}

Type deduced_by(Routine& guide, Entity& primary, const Token& at) {
  if (guide.decl->type != nullptr) return guide.result;
  TemplateArguments flat;
  for (const TemplateArgument& argument :
       std::span(guide.arguments).first(header_of(primary).size())) {
    if (argument.kind != TemplateArgument::Kind::pack) flat.push_back(argument);
    flat.insert(flat.end(), argument.pack.begin(), argument.pack.end());
  }
  return instantiate(primary, std::move(flat), at).type;
}

}  // namespace

Entity* template_to_deduce(Scope& scope, const ast::Type& type) {
  if (type.kind != ast::Type::Kind::named || type.name->last().has_arguments || scope.is_pattern)
    return nullptr;
  const Entities found = look_up(scope, *type.name);
  return !found.empty() && found.back()->kind == Entity::Kind::class_template ? found.back()
                                                                              : nullptr;
}

Type deduce_class(Scope& scope, Entity& primary, const Token& at, const Exprs& arguments,
                  bool allows_explicit) {
  if (primary.elements.empty()) primary.elements = GuideWriter(primary).for_constructors();
  if (!find_standard(scope, "initializer_list").empty() &&
      std::ranges::any_of(primary.elements, takes_list)) {
    refuse(at, "deducing the arguments of a class that takes a 'std::initializer_list'");
  }
  const Entities written =
      find_in(*primary.scope, std::string(ast::guide_prefix) += primary.name, nullptr);
  Overloads overloads(scope, at, primary.name);
  overloads.add(written, arguments,
                {.allows_explicit = allows_explicit, .precedence = written_out});
  for (Entity* guide : primary.elements) {
    overloads.add(
        {guide}, arguments,
        {.allows_explicit = allows_explicit, .precedence = static_cast<int>(guide->index)});
  }
  if (written.empty() && !arguments.empty() && !has_constructor(*primary.decl)) {
    Exprs elements = arguments;
    Entity& guide = GuideWriter(primary).for_aggregate(elements);
    overloads.add({&guide}, elements, {});
  }
  return deduced_by(*overloads.choose(arguments).routine, primary, at);
}

}  // namespace bolt::cl::detail::frontend
