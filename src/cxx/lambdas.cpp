// Walks through functions, statement by statement, to know the names in sight of each lambda.
#include "cxx/lambdas.h"

#include <algorithm>
#include <list>
#include <map>
#include <set>

#include "cxx/calls.h"
#include "cxx/captures.h"
#include "cxx/host_types.h"
#include "frontend/support/arena.h"
#include "programs/scopes.h"

namespace bolt::cl::detail::cxx {
namespace {

using frontend::Override;
using Form = FoundLambda::Form;

class Walker {
 public:
  Walker(const Outline& outline, Calls& calls)
      : outline_(outline), file_(outline.file()), calls_(calls), names_(outline) {}

  void walk(const Entry& entry) {
    scope_ = entry.scope;
    const LocalNames::Scope outermost(names_);
    const std::vector<Path> paths = paths_of(file_, entry.shape);
    if (!paths.empty()) enter(paths[0].qualifier);
    definition(entry.shape, Place::name_space);
  }

  std::vector<FoundLambda> take_functors() {
    std::vector<FoundLambda> found;
    for (auto& [at, lambda] : lambdas_) {
      if (functors_.contains(&lambda)) found.push_back(std::move(lambda));
    }
    return found;
  }

 private:
  /// For a definition outside its class or namespace.
  void enter(const std::vector<std::string_view>& qualifier) {
    std::vector<Shape> nested;
    for (const std::string_view part : qualifier) {
      std::string outer = scope_;
      while (!outer.empty() && !outline_.has_namespace(qualified(outer, part)))
        outer = outer_scope(outer);
      if (nested.empty() && outline_.has_namespace(qualified(outer, part))) {
        scope_ = qualified(outer, part);
      } else {
        nested = nested.empty() ? enter_class(part) : nested_classes(nested, part);
        if (nested.empty()) is_lost_ = true;
        for (const Shape& each : nested) names_.add_members(each, scope_);
      }
    }
  }

  std::vector<Shape> enter_class(std::string_view name) {
    std::vector<const Entry*> classes = outline_.classes_named(name);
    const auto is_elsewhere = [&](const Entry* entry) { return entry->scope != scope_; };
    if (!std::ranges::all_of(classes, is_elsewhere)) std::erase_if(classes, is_elsewhere);
    std::vector<Shape> shapes;
    for (const Entry* entry : classes) {
      is_lost_ |= entry->scope != classes[0]->scope;
      scope_ = entry->scope;
      shapes.push_back(entry->shape);
    }
    return shapes;
  }

  std::vector<Shape> nested_classes(const std::vector<Shape>& outer, std::string_view name) const {
    std::vector<Shape> shapes;
    for (const Shape& each : outer) {
      for (Shape& member : each.record ? members_of(file_, *each.record) : std::vector<Shape>()) {
        if (member.record && member.record->path.name == name) shapes.push_back(std::move(member));
      }
    }
    for (const Entry* entry : outline_.classes_named(name)) {
      if (entry->shape.record && !entry->shape.record->path.qualifier.empty())
        shapes.push_back(entry->shape);
    }
    return shapes;
  }

  /// A declaration whose names are in sight already.
  void definition(const Shape& shape, Place place) {
    const auto level = file_.budget().descend(file_[shape.all.begin]);
    const LocalNames::Scope scope(names_);
    for (const Range head : shape.heads) template_head(head);
    if (shape.kind != Shape::Kind::objects && shape.kind != Shape::Kind::types)
      return mentions(shape.all);
    type_of(shape);
    for (const Declarator& declared : shape.declarators) {
      if (declared.is_function) {
        const Override is_const(is_const_function_, file_.is(declared.suffix.begin, "const"));
        function(file_[declared.path.last].text, declared.parameters, declared.suffix, shape.body);
      } else if (place == Place::record) {
        mentions({declared.suffix.begin, std::max(declared.suffix.end, declared.initializer.end)});
      } else {
        const Override name(variable_, file_[declared.path.last].text);
        expression(declared.initializer);
      }
    }
  }

  void template_head(Range head) {
    names_.add_template_parameters(head);
    mentions(head);
  }

  void type_of(const Shape& shape) {
    if (!shape.record) return expression(shape.type);
    const Record& record = *shape.record;
    mentions(record.bases);
    if (record.is_enum) return mentions(record.members);
    const LocalNames::Scope scope(names_);
    names_.add_members(shape, scope_);
    for (const Shape& member : members_of(file_, record)) definition(member, Place::record);
  }

  void function(std::string_view name, Range parameters, Range suffix, Range body) {
    const LocalNames::Scope scope(names_);
    for (const Shape& parameter : parameters_of(file_, parameters)) {
      expression(parameter.type);
      const LocalName* type =
          parameter.type.size() == 1 ? names_.find(parameter.type.begin) : nullptr;
      const bool is_deduced = type != nullptr || file_.holds(parameter.type, "auto");
      for (const Declarator& declared : parameter.declarators) {
        mentions({std::max({parameter.all.begin, parameter.type.end, declared.path.all.end}),
                  parameter.all.end});
        names_.add_declarator(parameter, declared, Place::parameter).parameter_of =
            is_deduced ? name : "";
      }
    }
    result_arrows_.insert(file_.find(suffix, "->"));
    expression(suffix);
    for (At at = body.begin; at < body.end;) {
      const bool is_initializer = file_.is(at, "( {") &&
                                  (file_.is_name(at - 1) || file_.is(at - 1, "> >>")) &&
                                  at > body.begin;
      if (is_initializer) expression(file_.inside(at));
      at = !is_initializer && file_.is(at, "{ catch") ? statement({at, body.end}) : file_.after(at);
    }
  }

  void block(Range range) {
    const LocalNames::Scope scope(names_);
    while (!range.empty()) range.begin = statement(range);
  }

  /// Gives its end.
  At statement(Range range) {
    const auto level = file_.budget().descend(file_[range.begin]);
    const At at = skip_attributes(file_, range.begin);
    if (at >= range.end) return range.end;
    if (file_.is(at, "{")) {
      block(file_.inside(at));
      return file_.after(at);
    }
    if (file_.is(at, "if while for switch catch")) return controlled({at, range.end});
    if (file_.is(at, "do try else")) return substatement({at + 1, range.end});
    if (file_.is(at, "case default") || (file_.is_name(at) && file_.is(at + 1, ":"))) {
      const At colon = file_.find({at, range.end}, ":");
      expression({at + 1, colon});
      return colon + 1;
    }
    if (const std::optional<At> end = declaration({at, range.end}, false)) return *end;
    const At end = file_.find({at, range.end}, ";");
    expression({at, end});
    return end + 1;
  }

  At substatement(Range range) {
    const LocalNames::Scope scope(names_);
    return statement(range);
  }

  /// A statement with parentheses, and any chain of `else if` after it.
  At controlled(Range range) {
    const LocalNames::Scope scope(names_);
    while (true) {
      const bool is_if = file_.is(range.begin, "if");
      const At open = file_.find(range, "( {");
      if (open == range.end) return open;
      if (file_.is(range.begin, "catch")) {
        function("", file_.inside(open), {},
                 {file_.after(open), std::min(file_.after(file_.after(open)), range.end)});
        return file_.after(file_.after(open));
      }
      if (file_.is(open, "(")) conditions(file_.inside(open));
      range.begin = substatement({file_.is(open, "(") ? file_.after(open) : open, range.end});
      if (!is_if || range.empty() || !file_.is(range.begin, "else")) return range.begin;
      if (!file_.is(++range.begin, "if")) return substatement(range);
    }
  }

  void conditions(Range range) {
    while (!range.empty()) {
      const At semicolon = file_.find(range, ";");
      const At end = declaration({range.begin, semicolon}, true).value_or(range.begin);
      expression({end, semicolon});
      range.begin = semicolon + 1;
    }
  }

  /// `a * b` and `a && b(c)` have the form of declarations.
  bool is_expression(const Shape& shape, bool is_condition) {
    if (shape.kind != Shape::Kind::objects || shape.declarators.empty()) return false;
    const LocalName* first =
        file_.is_name(shape.type.begin) ? names_.find(shape.type.begin) : nullptr;
    if (first != nullptr && first->kind < LocalName::Kind::type) return true;
    const Declarator& declared = shape.declarators[0];
    if (!declared.path.qualifier.empty() || declared.path.has_arguments) return true;
    const bool is_assigned =
        !declared.initializer.empty() && (file_.is(declared.initializer.begin - 1, "=") ||
                                          file_.is(declared.initializer.begin, "{"));
    return is_condition && !is_assigned && !file_.is(shape.all.end, ":") &&
           file_.is(shape.type.end, "* & &&") && file_.is_name(shape.type.begin);
  }

  /// Gives its end, if `range` starts with one.
  std::optional<At> declaration(Range range, bool is_condition) {
    const std::optional<Shape> shape = shape_at(file_, range, Place::block);
    if (!shape || shape->all.empty()) {
      if (file_.is(range.begin, "const constexpr static typedef using enum struct class union"))
        distrust(range);
      return std::nullopt;
    }
    if (is_expression(*shape, is_condition)) return std::nullopt;
    names_.add_types_and_imports(*shape);
    if (shape->kind == Shape::Kind::nothing) mentions(shape->all);
    // The members of an anonymous union are names of the block.
    if (shape->record && !shape->record->is_enum && shape->record->path.name.empty() &&
        shape->declarators.empty())
      distrust(shape->all);
    if (!local_class(*shape)) type_of(*shape);
    for (const Declarator& declared : shape->declarators) {
      expression(declared.suffix);
      // An alias is in sight only after its type, and a variable before its initialiser.
      if (shape->kind == Shape::Kind::types) expression(declared.initializer);
      const std::string_view name = file_[declared.path.last].text;
      const LocalName meaning = names_.add_declarator(*shape, declared, Place::block);
      // Two classes cannot each be a template on the other.
      if (file_.is(shape->all.begin, "struct class union") && shape->kind == Shape::Kind::types)
        names_.add(name, {});
      if (shape->kind != Shape::Kind::objects) continue;
      const Override variable(variable_, name);
      expression(declared.initializer);
      if (file_.holds(shape->type, "auto"))
        names_.add(name, meaning).lambda = lambda_that_is(declared.initializer);
    }
    return shape->all.end;
  }

  /// Reads the class that a statement defines, if the device might take it.
  bool local_class(const Shape& shape) {
    if (!shape.record || shape.record->is_enum || shape.record->path.name.empty() ||
        !open_.empty() || is_lost_)
      return false;
    const Record& record = *shape.record;
    // On the device a base from the function would be dependent, and its members out of sight.
    if (!names_.is_plain(record.bases) || !names_.usings_for({}).empty() ||
        HostTypes(outline_).is_defined_by(record))
      return false;
    const Range all{shape.type.begin, record.members.end + 1};
    FoundLambda& found = lambdas_[all.begin] = {.form = Form::local_class,
                                                .all = all,
                                                .body = all,
                                                .scope = scope_,
                                                .class_name = file_[record.path.last].text};
    OpenLambda& open = open_.emplace_back(file_, found, Range(), names_.level());
    {
      const LocalNames::Scope own(names_);
      names_.add(found.class_name, {.kind = LocalName::Kind::type});
      type_of(shape);
    }
    open.finish();
    const auto is_import = [](const OuterUse& use) {
      return use.meaning.kind == LocalName::Kind::import;
    };
    if (std::ranges::none_of(open.uses(), is_import)) add_functor(found);
    open_.pop_back();
    return true;
  }

  /// For a declaration that cannot be read: any word of it may be a new name.
  void distrust(Range range) {
    const At end = file_.find(range, "; =");
    for (At at = range.begin; at < end; ++at) {
      if (file_.is_name(at) && names_.find(at) == nullptr) names_.add(file_[at].text, {});
    }
  }

  void mentions(Range range) {
    for (At at = range.begin; at < range.end && !open_.empty(); ++at) use(at);
  }

  void use(At at) {
    if (open_.empty()) return;
    if (file_.is(at, "this const_cast __func__ __FUNCTION__")) {
      for (OpenLambda& lambda : open_)
        lambda.keep_on_host(at, "uses " + frontend::in_quotes(file_[at].text));
    }
    const bool is_qualified = file_.is(at - 1, ". -> ::") && !is_result_type(at);
    const LocalName* found = file_.is_name(at) && !is_qualified && !file_.is(at - 1, "template")
                                 ? names_.find(at)
                                 : nullptr;
    if (found == nullptr) return;
    const bool is_member = found->kind == LocalName::Kind::member;
    OuterUse outer{at, *found, is_member && is_const_function_ && !found->is_reference};
    outer.is_seen_const |= found->kind == LocalName::Kind::variable && found->is_const;
    for (OpenLambda& lambda : open_) {
      if (found->is_reference || found->level < lambda.level()) lambda.note_any_address(at);
      if (found->level >= lambda.level()) continue;
      lambda.note(outer);
      outer.is_seen_const |= !is_member && found->kind == LocalName::Kind::variable &&
                             lambda.has_const_copy(file_[at].text);
    }
  }

  bool is_result_type(At at) const { return result_arrows_.contains(at - 1); }

  void expression(Range range) {
    const auto level = file_.budget().descend(file_[range.begin]);
    for (At at = range.begin; at < range.end;) {
      if (const std::optional<At> end = lambda_at({at, range.end}, at == range.begin)) {
        at = *end;
        continue;
      }
      use(at);
      if (file_.after(at) > at + 1) {
        const Range inside = file_.inside(at);
        const bool has_statements = file_.is(at, "{") && file_.find(inside, ";") < inside.end;
        has_statements ? block(inside) : expression(inside);
        if (const Calls::Callee callee = calls_.callee_before(at); callee != Calls::Callee::other) {
          for (const Range argument : arguments_in(inside)) give_to_bolt(argument, callee);
        }
      }
      at = file_.after(at);
    }
  }

  std::vector<Range> arguments_in(Range list) const {
    std::vector<Range> arguments;
    for (; !list.empty(); list.begin = arguments.back().end + 1) {
      const auto lambda = lambdas_.find(list.begin);
      const At rest = lambda == lambdas_.end() ? list.begin : lambda->second.all.end;
      arguments.push_back({list.begin, file_.item_end({rest, list.end})});
    }
    return arguments;
  }

  /// Without the parentheses, braces, `std::move` or `std::forward` around it.
  Range bare(Range value) const {
    while (value.size() > 2) {
      const Path path = path_at(file_, value);
      const At open = is_among(path.name, "move forward") ? path.all.end : value.begin;
      if (!file_.is(open, "( {") || file_.after(open) != value.end) break;
      value = file_.inside(open);
    }
    return value;
  }

  FoundLambda* lambda_that_is(Range value) {
    value = bare(value);
    if (const auto found = lambdas_.find(value.begin); found != lambdas_.end()) {
      return found->second.all.end == value.end ? &found->second : nullptr;
    }
    const LocalName* name = value.size() == 1 ? names_.find(value.begin) : nullptr;
    return name != nullptr ? name->lambda : nullptr;
  }

  void give_to_bolt(Range argument, Calls::Callee callee) {
    argument = bare(argument);
    if (FoundLambda* lambda = lambda_that_is(argument)) return add_functor(*lambda);
    const bool is_pack = argument.size() > 1 && file_.is(argument.end - 1, "...");
    if (is_pack) argument = bare({argument.begin, argument.end - 1});
    if (const LocalName* name = argument.empty() ? nullptr : names_.find(argument.begin)) {
      if (argument.size() == 1) calls_.add_forwarder(name->parameter_of);
    } else if (callee == Calls::Callee::takes_functors && calls_.names_function(argument)) {
      add_functor(lambdas_[argument.begin] = {.form = Form::name,
                                              .all = argument,
                                              .body = argument,
                                              .scope = scope_,
                                              .usings = names_.usings_for({})});
    }
  }

  void add_functor(FoundLambda& lambda) {
    const auto level = file_.budget().descend(file_[lambda.all.begin]);
    if (!functors_.insert(&lambda).second) return;
    for (const LocalName& held : held_[&lambda]) {
      calls_.add_forwarder(held.parameter_of);
      if (held.lambda != nullptr) add_functor(*held.lambda);
    }
  }

  /// Reads the lambda that starts `range`, if one does, and gives its end.
  std::optional<At> lambda_at(Range range, bool is_first) {
    const At at = range.begin;
    if (file_.is(at, "::") && file_.is(at + 7, "make_lambda") && file_.is(at + 1, "bolt"))
      return marked_lambda(range);
    const Token& before = file_[at - 1];
    const bool follows_operand =
        !is_first &&
        (before.kind == Token::Kind::punctuator ? file_.is(at - 1, ") ] } > >>")
                                                : !file_.is(at - 1, "return co_return co_yield"));
    if (!file_.is(at, "[") || file_.is(at + 1, "[") || follows_operand) return std::nullopt;
    const At brace = body_of_lambda({file_.after(at), range.end});
    if (brace == range.end) return std::nullopt;
    const At end = file_.after(brace);
    read(lambdas_[at] = {.all = {at, end}, .body = {file_.after(at), end}}, file_.inside(at),
         brace);
    return end;
  }

  At body_of_lambda(Range rest) const {
    At at = file_.after_angles(rest.begin, rest.end).value_or(rest.begin);
    for (; at < rest.end && !file_.is(at, "{");
         at = file_.after_angles(at, rest.end).value_or(file_.after(at))) {
      if (file_.is(at, "; , =")) return rest.end;
      // The braces of a requires-expression.
      if (file_.is(at, "requires") && file_.is(at - 1, "requires && ||"))
        at = file_.find({at, rest.end}, "{");
    }
    return std::min(at, rest.end);
  }

  // `make_lambda([] { return LambdaText{"", __PRETTY_FUNCTION__, CODE}; },
  //              [](...) { return [&] BODY; }, CAPTURES)`
  std::optional<At> marked_lambda(Range range) {
    const At open = range.begin + 8;
    const std::vector<Range> parts = file_.items(file_.inside(open));
    if (parts.size() < 2 || file_.after(open) > range.end) return std::nullopt;
    const std::vector<Range> fields =
        file_.items(file_.inside(file_.find(file_.inside(file_.find(parts[0], "{")), "{")));
    const Range bind = file_.inside(file_.find(parts[1], "{"));
    const Range body{bind.begin + 4, bind.end - 1};
    if (fields.size() != 3 || bind.size() < 7 || bind.end > range.end) return std::nullopt;
    const At brace = body_of_lambda(body);
    if (brace == body.end) return std::nullopt;
    FoundLambda& lambda =
        lambdas_[range.begin] = {Form::marked, {range.begin, file_.after(open)}, body, fields[2]};
    read(lambda, {parts[1].end + 1, file_.after(open) - 1}, brace);
    add_functor(lambda);
    return lambda.all.end;
  }

  void read(FoundLambda& lambda, Range captures, At brace) {
    lambda.scope = scope_;
    OpenLambda opened(file_, lambda, captures, names_.level());
    const std::string_view name = std::exchange(variable_, "");
    std::vector<FoundLambda*> initial_lambdas;
    for (const WrittenCapture& capture : opened.written()) {
      const std::size_t known = lambdas_.size();
      expression(capture.initializer);
      if (lambdas_.size() != known)
        opened.keep_on_host(capture.name, "has a lambda among its captures");
      initial_lambdas.push_back(lambda_that_is(capture.initializer));
    }
    At at = lambda.body.begin;
    const Range head{at + 1, file_.after_angles(at, brace).value_or(at + 1) - 1};
    at = file_.find({head.empty() ? at : head.end + 1, brace}, "( mutable noexcept ->");
    const Range parameters = file_.is(at, "(") ? file_.inside(at) : Range();
    lambda.parameters = parameters;
    const Range suffix{file_.is(at, "(") ? file_.after(at) : at, brace};
    opened.is_mutable = file_.find(suffix, "mutable") < brace;
    if (is_lost_ || names_.has_unread_base())
      opened.keep_on_host(lambda.all.begin,
                          "stands in a class whose definition or base bolt-cxx cannot find");

    OpenLambda& open = open_.emplace_back(opened);
    for (const WrittenCapture& capture : open.written()) {
      if (capture.initializer.empty() && file_.is_name(capture.name)) use(capture.name);
    }
    {
      const LocalNames::Scope scope(names_);
      for (auto initial = initial_lambdas.begin(); const WrittenCapture& capture : open.written()) {
        FoundLambda* held = *initial++;
        if (capture.initializer.empty()) continue;
        names_.add(file_[capture.name].text, {.kind = LocalName::Kind::variable,
                                              .is_const = !capture.by_reference && !open.is_mutable,
                                              .lambda = held});
        held_[&lambda].push_back({.lambda = held});
      }
      template_head(head);
      function(name, parameters, suffix, {brace, lambda.body.end});
    }
    open.finish();
    std::vector<std::string_view> used;
    for (const OuterUse& outer : open.uses()) {
      used.push_back(file_[outer.at].text);
      held_[&lambda].push_back(outer.meaning);
    }
    lambda.usings = names_.usings_for(used);
    open_.pop_back();
  }

  const Outline& outline_;
  const Preprocessed& file_;
  Calls& calls_;
  LocalNames names_;
  std::string scope_;
  /// The class of a member that is defined outside it is unknown.
  bool is_lost_ = false;
  bool is_const_function_ = false;
  /// The one that is being initialised.
  std::string_view variable_;
  std::set<At> result_arrows_;
  std::map<At, FoundLambda> lambdas_;
  std::list<OpenLambda> open_;
  /// What the names that each lambda imports mean.
  std::map<const FoundLambda*, std::vector<LocalName>> held_;
  std::set<const FoundLambda*> functors_;
};

}  // namespace

std::vector<FoundLambda> lambdas_in(const Outline& outline) {
  Calls calls(outline);
  std::vector<FoundLambda> found;
  // A template may be used before it shows that it hands a functor on.
  for (std::size_t known = std::string::npos;
       std::exchange(known, calls.forwarders()) != calls.forwarders();) {
    found.clear();
    for (const Entry& entry : outline.entries()) {
      if (entry.is_marked || !calls.may_be_in(entry.shape.all)) continue;
      Walker walker(outline, calls);
      walker.walk(entry);
      std::ranges::move(walker.take_functors(), std::back_inserter(found));
    }
  }
  return found;
}

}  // namespace bolt::cl::detail::cxx
