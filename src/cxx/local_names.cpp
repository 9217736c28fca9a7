#include "cxx/local_names.h"

#include <algorithm>
#include <iterator>
#include <ranges>

#include "programs/scopes.h"

namespace bolt::cl::detail::cxx {
namespace {

using enum LocalName::Kind;

constexpr std::string_view integer_words = "bool char short int long signed unsigned";

}  // namespace

const LocalName* LocalNames::find(std::string_view name, bool only_types) const {
  for (const Names& scope : std::views::reverse(scopes_)) {
    const auto found = scope.declared.find(name);
    if (found != scope.declared.end() && (!only_types || found->second.kind >= type))
      return &found->second;
  }
  return nullptr;
}

const LocalName* LocalNames::find(At at) {
  file_.budget().spend(file_[at], scopes_.size());
  const LocalName* found = find(file_[at].text, file_.is(at + 1, "::"));
  return found != nullptr ? found : find_in_unknown_base(at);
}

const LocalName* LocalNames::find_member(At at) const {
  for (const Names& scope : std::views::reverse(scopes_)) {
    const auto found = scope.declared.find(file_[at].text);
    if (found != scope.declared.end() && found->second.owner != 0) return &found->second;
  }
  return nullptr;
}

/// Such a base may hide a constant or a type of a namespace, so the compiler is asked for those
/// too.
const LocalName* LocalNames::find_in_unknown_base(At at) {
  const auto scope =
      std::ranges::find_if(scopes_, [](const Names& each) { return !each.unknown_bases.empty(); });
  if (scope == scopes_.end()) return nullptr;
  const auto is_plain_type = [](const Entry* entry) {
    return entry->shape.heads.empty() && entry->shape.kind == Shape::Kind::types;
  };
  const auto is_plain_object = [](const Declarator& each) {
    return !each.is_function && !each.is_array;
  };
  const auto is_constant = [&](const Entry* entry) {
    const Shape& shape = entry->shape;
    return shape.heads.empty() && shape.is_const &&
           std::ranges::all_of(shape.declarators, is_plain_object) &&
           scalar_of(shape.type, {}) > Scalar::perhaps;
  };
  const std::vector<const Entry*> entries = outline_.named_from(file_[at].text, scope->name_space);
  const bool is_type = std::ranges::all_of(entries, is_plain_type);
  if (entries.empty() || !(is_type || std::ranges::all_of(entries, is_constant))) return nullptr;
  const auto level = static_cast<std::size_t>(scope - scopes_.begin());
  return &(scope->declared[file_[at].text] = {
               .kind = is_type ? type : static_constant, .is_const = true, .level = level});
}

std::vector<Range> LocalNames::bases_that_may_hide(At at, const LocalName* found,
                                                   std::size_t levels) const {
  std::vector<Range> bases;
  // The device would fail to find any other name, so none could change its meaning.
  const std::string_view name = file_[at].text;
  const bool may_be_built_in = file_.is(at + 1, "( <") && !name.starts_with("__");
  if (found == nullptr && !may_be_built_in && outline_.named(name).empty()) return bases;
  for (std::size_t level = found == nullptr ? 0 : found->level + 1; level < levels; ++level)
    std::ranges::copy(scopes_[level].unknown_bases, std::back_inserter(bases));
  return bases;
}

bool LocalNames::is_plain(Range type_name) const {
  for (At at = type_name.begin; at < type_name.end; ++at) {
    if (file_.is(at, "auto decltype {") || find(file_[at].text, false) != nullptr) return false;
  }
  return true;
}

bool LocalNames::is_lost() const { return std::ranges::any_of(scopes_, &Names::is_lost); }

LocalName& LocalNames::add(std::string_view name, LocalName meaning) {
  meaning.level = scopes_.size() - 1;
  meaning.owner = owner_;
  return scopes_.back().declared[name] = meaning;
}

/// For what the device can have only if it is a member of a class with a name.
LocalName& LocalNames::add_through_class(std::string_view name, LocalName::Kind kind) {
  const LocalName* earlier = find(name, false);
  if (earlier != nullptr && earlier->kind == method && earlier->owner == owner_) kind = method;
  return add(name, {.kind = owner_ != 0 ? kind : hosts_own});
}

LocalName& LocalNames::add_type(std::string_view name, const Shape& shape) {
  return shape.heads.empty() ? add(name, {.kind = type}) : add_through_class(name, member_template);
}

void LocalNames::enter(const std::vector<std::string_view>& qualifier, std::string& scope) {
  std::vector<Shape> nested;
  for (const std::string_view part : qualifier) {
    std::string outer = scope;
    while (!outer.empty() && !outline_.has_namespace(qualified(outer, part)))
      outer = outer_scope(outer);
    if (nested.empty() && outline_.has_namespace(qualified(outer, part))) {
      scope = qualified(outer, part);
    } else {
      nested = nested.empty() ? enter_class(part, scope) : nested_classes(nested, part);
      scopes_.back().is_lost |= nested.empty();
      for (const Shape& each : nested) add_members(each, scope);
    }
  }
}

std::vector<Shape> LocalNames::enter_class(std::string_view name, std::string& scope) {
  std::vector<const Entry*> classes = outline_.classes_named(name);
  const auto is_elsewhere = [&](const Entry* entry) { return entry->scope != scope; };
  if (!std::ranges::all_of(classes, is_elsewhere)) std::erase_if(classes, is_elsewhere);
  std::vector<Shape> shapes;
  for (const Entry* entry : classes) {
    scopes_.back().is_lost |= entry->scope != classes[0]->scope;
    scope = entry->scope;
    shapes.push_back(entry->shape);
  }
  return shapes;
}

std::vector<Shape> LocalNames::nested_classes(const std::vector<Shape>& outer,
                                              std::string_view name) const {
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

/// `std::integral T` has the form of `std::size_t N`.
bool LocalNames::is_type_parameter(Range item, At name) const {
  if (file_.is(name - 1, "class typename")) return true;
  const Path path = path_at(file_, {item.begin, name});
  if (path.name.empty() || path.all.end != name || find(path.name, false) != nullptr) return false;
  const std::vector<const Entry*>& entries = outline_.named(path.name);
  if (entries.empty())
    return !path.name.ends_with("_t") && !path.name.starts_with("cl_") && path.name != "uint";
  return entries[0]->shape.kind == Shape::Kind::concepts;
}

void LocalNames::add_template_parameters(Range head) {
  for (Range item : file_.items(head)) {
    const At first = item.begin;
    if (file_.is(first, "template"))
      item.begin = file_.after_angles(first + 1, item.end).value_or(first);
    const At name = file_.find(item, "=") - 1;
    if (name <= item.begin || !file_.is_name(name) || file_.is(name - 1, "::")) continue;
    LocalName meaning{.is_const = true};
    if (item.begin == first && !file_.is(name - 1, "... * &")) {
      const Scalar scalar = scalar_of({first, name}, {});
      meaning.kind = scalar == Scalar::no ? static_variable : static_constant;
      if (is_type_parameter(item, name)) meaning.kind = type;
      meaning.is_guess = meaning.kind == static_constant && scalar == Scalar::perhaps;
    }
    add(file_[name].text, meaning);
  }
}

void LocalNames::add_base(const Shape& derived, Range base, const std::string& scope) {
  while (file_.is(base.begin, "public protected private virtual")) ++base.begin;
  // A name that is not qualified is never looked for in a dependent base.
  for (const Range head : derived.heads) {
    for (const Range item : file_.items(head)) {
      const At name = file_.find(item, "=") - 1;
      if (file_.is_name(name) && open_bases_.size() == 1 && file_.holds(base, file_[name].text))
        return;
    }
  }
  if (open_bases_.size() == 1) {
    direct_base_ = base;
    scopes_.back().name_space = scope;
  }
  const Path path = path_at(file_, base);
  std::vector<const Entry*> classes = outline_.classes_named(path.name);
  const std::string_view first = path.qualifier.empty() ? path.name : path.qualifier[0];
  const auto is_alias = [&](const Entry* entry) {
    return entry->shape.kind == Shape::Kind::types &&
           file_.holds(entry->shape.all, "using typedef");
  };
  const auto is_class = [&](std::string_view part) {
    return !outline_.classes_named(part).empty();
  };
  scopes_.back().is_lost |= path.name.empty() || find(first, false) != nullptr ||
                            std::ranges::any_of(path.qualifier, is_class) ||
                            std::ranges::any_of(outline_.named(path.name), is_alias);
  const auto is_elsewhere = [&](const Entry* entry) { return entry->scope != scope; };
  if (path.last == base.begin && !std::ranges::all_of(classes, is_elsewhere))
    std::erase_if(classes, is_elsewhere);
  // Else any namesake might be meant. The likeliest comes last, and so decides the kind of each
  // name.
  const std::string home = path.qualifier.empty() ? "" : std::string(path.qualifier.back());
  std::ranges::stable_sort(classes, {}, [&](const Entry* entry) {
    const std::string own = entry->scope + "::";
    const bool fits = home.empty() ? entry->scope.empty() || (scope + "::").starts_with(own)
                                   : own.ends_with(home + "::");
    return fits ? own.size() : 0;
  });
  if (classes.empty()) scopes_.back().unknown_bases.push_back(direct_base_);
  for (const Entry* entry : classes) {
    if (std::ranges::count(open_bases_, &entry->shape) == 0)
      add_members(entry->shape, entry->scope);
  }
}

void LocalNames::add_members(const Shape& definition, const std::string& scope) {
  if (!definition.record) return;
  const Record& record = *definition.record;
  const auto level = file_.budget().descend(file_[record.members.begin]);
  open_bases_.push_back(&definition);
  for (const Range base : file_.items(record.bases)) add_base(definition, base, scope);
  open_bases_.pop_back();
  const frontend::Override owner(owner_, record.path.name.empty() ? At{0} : record.path.last);
  for (const Shape& shape : members_of(file_, record)) {
    if (shape.is_friend) continue;
    if (shape.record && shape.record->path.name.empty() && shape.declarators.empty())
      add_members(shape, scope);
    if (shape.kind != Shape::Kind::imports) add_types_and_imports(shape);
    for (const Declarator& declared : shape.declarators) {
      if (declared.path.name != record.path.name) add_declarator(shape, declared, Place::record);
    }
  }
  // Within a template, its name alone means the instance.
  if (!definition.heads.empty()) add(file_[record.path.last].text, {.kind = type});
}

void LocalNames::add_types_and_imports(const Shape& shape) {
  if (shape.kind == Shape::Kind::directive || shape.kind == Shape::Kind::imports ||
      shape.kind == Shape::Kind::namespace_alias) {
    const bool has_one_name = shape.kind == Shape::Kind::imports && shape.declarators.size() == 1 &&
                              !shape.declarators[0].path.is_operator;
    scopes_.back().usings.emplace_back(
        shape.all, has_one_name ? file_[shape.declarators[0].path.last].text : "");
  }
  if (!shape.record) return;
  const Path& path = shape.record->path;
  if (!path.name.empty()) add_type(file_[path.last].text, shape);
  for (const At at : plain_enumerators(file_, *shape.record)) {
    add(file_[at].text, {.kind = static_constant, .is_const = true});
  }
}

LocalNames::Scalar LocalNames::scalar_of(Range type_name, Range initializer) const {
  if (file_.is(initializer.begin, "{ (") && file_.after(initializer.begin) == initializer.end) {
    initializer = file_.inside(initializer.begin);
    if (file_.item_end(initializer) != initializer.end) return Scalar::no;
  }
  if (file_.holds(type_name, "< struct class")) return Scalar::no;
  if (file_.holds(type_name, "float double")) return Scalar::real;
  if (file_.holds(type_name, integer_words)) return Scalar::integer;
  const auto is_class = [&](At at) {
    return !file_.is(at + 1, "::") && !outline_.classes_named(file_[at].text).empty();
  };
  if (file_.holds(type_name, "auto")) {
    bool is_integer = !initializer.empty();
    for (At at = initializer.begin; at < initializer.end; ++at) {
      const Token& token = file_[at];
      if (file_.is(at, "{ [") || token.kind == Token::Kind::string || is_class(at))
        return Scalar::no;
      is_integer &= token.kind == Token::Kind::punctuator ||
                    (token.kind == Token::Kind::number &&
                     token.text.find_first_of(".eEpP_") == std::string_view::npos);
    }
    return is_integer ? Scalar::integer : Scalar::perhaps;
  }
  const std::string_view last = file_[type_name.end - 1].text;
  if (is_class(type_name.end - 1)) return Scalar::no;
  if (last.ends_with("_t") && outline_.named(last).empty()) return Scalar::integer;
  return file_.is(type_name.begin, "std") ? Scalar::no : Scalar::perhaps;
}

bool LocalNames::is_plainly_constant(Range expression) const {
  for (At at = expression.begin; at < expression.end; ++at) {
    if (file_.is(at, "sizeof alignof") && file_.is(at + 1, "(")) at = file_.after(at + 1) - 1;
    if (file_.is(at, "this")) return false;
    if (!file_.is_name(at)) continue;
    const LocalName* local = find(file_[at].text, false);
    const std::vector<const Entry*>& entries = outline_.named(file_[at].text);
    const auto is_constant = [](const Entry* entry) {
      return entry->shape.is_constexpr || entry->shape.record;
    };
    const bool is_known = local != nullptr
                              ? local->kind == constant || local->kind == static_constant
                              : !entries.empty() && std::ranges::all_of(entries, is_constant);
    if (!is_known || file_.is(at - 1, ". ->")) return false;
  }
  return !expression.empty();
}

LocalName& LocalNames::add_declarator(const Shape& shape, const Declarator& declared, Place place) {
  const std::string_view name = declared.path.name.empty() ? "" : file_[declared.path.last].text;
  if (shape.kind == Shape::Kind::types) return add_type(name, shape);
  if (shape.kind != Shape::Kind::objects) {
    return add(name,
               {.kind = shape.kind == Shape::Kind::unreadable || place == Place::record ? hosts_own
                                                                                        : import});
  }
  if (declared.is_pack) return add(name, {});
  const bool may_call = is_callable(file_, shape, declared);
  if (declared.is_function || !shape.heads.empty() || (may_call && place == Place::record)) {
    LocalName& added = add_through_class(name, shape.is_static ? static_member : method);
    added.is_callable = may_call;
    return added;
  }

  LocalName meaning{.is_const = shape.is_const && !declared.is_pointer && !declared.is_reference,
                    .is_reference = declared.is_reference};
  const Scalar scalar = meaning.is_const && !declared.is_array
                            ? scalar_of(shape.type, declared.initializer)
                            : Scalar::no;
  meaning.is_guess = scalar == Scalar::perhaps;
  if (!declared.is_pointer && !declared.is_array && is_plain(shape.type))
    meaning.plain_type = shape.type;
  meaning.is_hosts_object = !declared.is_pointer && !declared.is_array &&
                            !outline_.classes_named(path_at(file_, shape.type).name).empty() &&
                            host_types_.is_named_by(shape.type);
  if (shape.is_static) {
    meaning.kind = scalar == Scalar::no ? static_variable : static_constant;
  } else if (place == Place::record) {
    meaning.kind = member;
    meaning.is_reference |= file_.holds({shape.all.begin, shape.type.begin}, "mutable");
  } else {
    const bool is_constant = shape.is_constexpr
                                 ? scalar != Scalar::no
                                 : place == Place::block && scalar == Scalar::integer &&
                                       is_plainly_constant(declared.initializer);
    meaning.kind = is_constant ? constant : variable;
    meaning.is_guess =
        is_constant ? meaning.is_guess : scalar == Scalar::integer || meaning.is_guess;
  }
  return add(name, meaning);
}

std::vector<Range> LocalNames::usings_for(const std::vector<std::string_view>& names) const {
  std::vector<Range> usings;
  for (std::size_t level = 0; level < scopes_.size(); ++level) {
    for (const auto& [text, name] : scopes_[level].usings) {
      if (name.empty() ||
          (std::ranges::count(names, name) > 0 && find(name, false)->level == level)) {
        usings.push_back(text);
      }
    }
  }
  return usings;
}

}  // namespace bolt::cl::detail::cxx
