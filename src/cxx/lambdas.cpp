// Walks through functions, statement by statement, to know the names in sight of each lambda.
#include "cxx/lambdas.h"

#include <algorithm>
#include <list>
#include <set>

#include "cxx/captures.h"
#include "cxx/functors.h"
#include "cxx/host_types.h"
#include "cxx/lambda_shapes.h"
#include "frontend/support/arena.h"

namespace bolt::cl::detail::cxx {
namespace {

using frontend::Override;
using Form = FoundLambda::Form;

class Walker {
 public:
  Walker(const Outline& outline, Calls& calls)
      : outline_(outline),
        file_(outline.file()),
        calls_(calls),
        names_(outline),
        functors_(file_, calls, names_) {}

  std::vector<FoundLambda> functors_in(const Entry& entry) {
    scope_ = entry.scope;
    const LocalNames::Scope outermost(names_);
    const std::vector<Path> paths = paths_of(file_, entry.shape);
    if (!paths.empty()) names_.enter(paths[0].qualifier, scope_);
    definition(entry.shape);
    return functors_.take();
  }

 private:
  /// A declaration whose names are in sight already.
  void definition(const Shape& shape) {
    const auto level = file_.budget().descend(file_[shape.all.begin]);
    const LocalNames::Scope scope(names_);
    const Override outer(is_in_template_, is_in_template_);
    for (const Range head : shape.heads) template_head(head);
    if (shape.kind != Shape::Kind::objects && shape.kind != Shape::Kind::types)
      return mentions(shape.all);
    type_of(shape);
    for (const Declarator& declared : shape.declarators) {
      if (declared.is_function) {
        const Override is_const(is_const_function_, file_.is(declared.suffix.begin, "const"));
        function(file_[declared.path.last].text, declared.parameters, declared.suffix, shape.body);
      } else {
        mentions(declared.suffix);
        const Override name(variable_, file_[declared.path.last].text);
        expression(declared.initializer);
      }
    }
  }

  void template_head(Range head) {
    is_in_template_ |= !head.empty();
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
    const Override innermost(class_level_, names_.level());
    for (const Shape& member : members_of(file_, record)) definition(member);
  }

  void function(std::string_view name, Range parameters, Range suffix, Range body) {
    const LocalNames::Scope scope(names_);
    const Override outer(is_in_template_, is_in_template_);
    for (const Shape& parameter : parameters_of(file_, parameters)) {
      is_in_template_ |= file_.holds(parameter.type, "auto");
      expression(parameter.type);
      const LocalName* type =
          parameter.type.size() == 1 ? names_.find(parameter.type.begin) : nullptr;
      const bool is_deduced = type != nullptr || file_.holds(parameter.type, "auto");
      for (const Declarator& declared : parameter.declarators) {
        mentions({std::max({parameter.all.begin, parameter.type.end, declared.path.all.end}),
                  declared.initializer.empty() ? parameter.all.end : declared.initializer.begin});
        expression(declared.initializer);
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
        names_.add(name, meaning).lambda = functors_.lambda_that_is(declared.initializer);
    }
    return shape->all.end;
  }

  /// Reads the class that a statement defines, if the device might take it.
  bool local_class(const Shape& shape) {
    // Any other text around it goes to the device whole, or not at all.
    const auto may_call_bolt = [&](const OpenLambda& outer) {
      return outer.found().form == Form::plain && calls_.may_be_in(outer.found().body);
    };
    if (!shape.record || shape.record->is_enum || shape.record->path.name.empty() ||
        names_.is_lost() || !std::ranges::all_of(open_, may_call_bolt))
      return false;
    const Record& record = *shape.record;
    // On the device a base from the function would be dependent, and its members out of sight.
    if (!names_.is_plain(record.bases) || !names_.usings_for({}).empty() ||
        HostTypes(outline_).is_defined_by(record))
      return false;
    const Range all{shape.type.begin, record.members.end + 1};
    FoundLambda& found = functors_.add({.form = Form::local_class,
                                        .all = all,
                                        .body = all,
                                        .scope = scope_,
                                        .class_name = file_[record.path.last].text});
    found.is_in_template = is_in_template_;
    OpenLambda& open = open_.emplace_back(outline_, found, Range(), names_.level());
    {
      const LocalNames::Scope own(names_);
      names_.add(found.class_name, {.kind = LocalName::Kind::type});
      type_of(shape);
    }
    open.finish();
    const auto is_import = [](const OuterUse& use) {
      return use.meaning.kind == LocalName::Kind::import;
    };
    if (std::ranges::none_of(open.uses(), is_import)) functors_.give_to_bolt(found);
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
    for (OpenLambda& lambda : open_) {
      if (file_.is(at, "const_cast __func__ __FUNCTION__"))
        lambda.keep_on_host(at, "uses " + frontend::in_quotes(file_[at].text));
      if (!file_.is(at, "this") || lambda.level() < class_level_) continue;
      lambda.note_this(at, names_);
      check_inner_copies(lambda, at);
    }
    const bool is_qualified = file_.is(at - 1, ". -> ::") && !is_result_type(at);
    if (!file_.is_name(at) || is_qualified || file_.is(at - 1, "template")) return;
    const LocalName* found = names_.find(at);
    for (OpenLambda& lambda : open_)
      lambda.note_bases(at, names_.bases_that_may_hide(at, found, lambda.level()));
    if (found == nullptr) return;
    const bool is_member = found->kind == LocalName::Kind::member;
    OuterUse outer{at, *found, is_member && is_const_function_ && !found->is_reference};
    outer.is_seen_const |= found->kind == LocalName::Kind::variable && found->is_const;
    for (OpenLambda& lambda : open_) {
      if (found->level >= lambda.level()) continue;
      lambda.note(outer);
      if (is_member || found->kind == LocalName::Kind::method) check_inner_copies(lambda, at);
      outer.is_seen_const |= !is_member && found->kind == LocalName::Kind::variable &&
                             lambda.has_const_copy(file_[at].text);
    }
  }

  /// A `[=]` refers to a member, but would copy the variable that stands for it.
  void check_inner_copies(OpenLambda& outer, At member) {
    for (const OpenLambda& inner : open_) {
      if (inner.level() > outer.level() && inner.changes_implicit_copies())
        outer.keep_on_host(member, "uses a member in a mutable lambda");
    }
  }

  bool is_result_type(At at) const { return result_arrows_.contains(at - 1); }

  void expression(Range range) {
    const auto level = file_.budget().descend(file_[range.begin]);
    for (At at = range.begin; at < range.end;) {
      if (const auto lambda = lambda_at(file_, {at, range.end}, at == range.begin)) {
        read(*lambda);
        at = lambda->all.end;
        continue;
      }
      use(at);
      if (file_.after(at) > at + 1) {
        const Range inside = file_.inside(at);
        const bool has_statements = file_.is(at, "{") && file_.find(inside, ";") < inside.end;
        has_statements ? block(inside) : expression(inside);
        const Calls::Callee callee = calls_.callee_before(at, names_);
        if (callee != Calls::Callee::other) {
          for (const Range name : functors_.give_to_bolt(inside, callee)) function_name(name);
        }
      }
      at = file_.after(at);
    }
  }

  /// An argument of Bolt's, perhaps with an `&` before it.
  void function_name(Range all) {
    const Range name{all.begin + file_.is(all.begin, "&"), all.end};
    FoundLambda& found = functors_.add({.form = Form::name, .all = all, .body = name});
    open_.emplace_back(outline_, found, Range(), names_.level());
    mentions(name);
    close(found);
    functors_.give_to_bolt(found);
  }

  void read(const LambdaShape& shape) {
    const bool is_marked = !shape.code.empty();
    FoundLambda& lambda = functors_.add({.form = is_marked ? Form::marked : Form::plain,
                                         .all = shape.all,
                                         .body = shape.body,
                                         .code = shape.code,
                                         .parameters = shape.parameters});
    OpenLambda opened(outline_, lambda, shape.captures, names_.level());
    const std::string_view name = std::exchange(variable_, "");
    std::vector<FoundLambda*> initial_lambdas;
    for (const WrittenCapture& capture : opened.written()) {
      const std::size_t known = functors_.count();
      expression(capture.initializer);
      if (functors_.count() != known)
        opened.keep_on_host(capture.name, "has a lambda among its captures");
      if (shape.captures.size() == 1 && file_.is(capture.name, "this")) use(capture.name);
      initial_lambdas.push_back(functors_.lambda_that_is(capture.initializer));
    }
    opened.is_mutable = file_.find(shape.suffix, "mutable") < shape.suffix.end;
    if (names_.is_lost())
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
        functors_.hold(lambda, {.lambda = held});
      }
      const Override outer(is_in_template_, is_in_template_);
      template_head(shape.head);
      function(name, shape.parameters, shape.suffix, {shape.suffix.end, shape.body.end});
    }
    close(lambda);
    if (is_marked) functors_.give_to_bolt(lambda);
  }

  /// The innermost one.
  void close(FoundLambda& lambda) {
    OpenLambda& open = open_.back();
    open.finish();
    std::vector<std::string_view> used;
    for (const OuterUse& outer : open.uses()) {
      used.push_back(file_[outer.at].text);
      functors_.hold(lambda, outer.meaning);
    }
    lambda.scope = scope_;
    lambda.is_in_template = is_in_template_;
    lambda.usings = names_.usings_for(used);
    open_.pop_back();
  }

  const Outline& outline_;
  const Preprocessed& file_;
  Calls& calls_;
  LocalNames names_;
  Functors functors_;
  std::string scope_;
  /// How many scopes lie around the members of the class that `this` points to, or fewer.
  std::size_t class_level_ = 0;
  bool is_const_function_ = false;
  bool is_in_template_ = false;
  /// The one that is being initialised.
  std::string_view variable_;
  std::set<At> result_arrows_;
  std::list<OpenLambda> open_;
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
      std::ranges::move(Walker(outline, calls).functors_in(entry), std::back_inserter(found));
    }
  }
  return found;
}

}  // namespace bolt::cl::detail::cxx
