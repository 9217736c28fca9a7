#include "cxx/shapes.h"

#include <algorithm>
#include <utility>

namespace bolt::cl::detail::cxx {
namespace {

using Kind = Shape::Kind;

constexpr std::string_view built_in_types =
    "void bool char char8_t char16_t char32_t wchar_t short int long signed unsigned float double "
    "auto __int128 _Complex __complex__";

class ShapeReader {
 public:
  ShapeReader(const Preprocessed& file, Range range, Place place)
      : file_(file), at_(range.begin), end_(range.end), place_(place) {
    shape_.all.begin = range.begin;
  }

  std::optional<Shape> read() {
    if (!heads() || !rest()) return std::nullopt;
    shape_.all.end = std::min(at_, end_);
    return std::move(shape_);
  }

 private:
  bool at(std::string_view choices) const { return at_ < end_ && file_.is(at_, choices); }
  bool at_path() const { return at_ < end_ && (file_.is_name(at_) || at(":: operator ~")); }

  bool accept(std::string_view choices) {
    if (!at(choices)) return false;
    at_ = file_.after(at_);
    return true;
  }

  Path take_path() {
    Path path = path_at(file_, {at_, end_});
    at_ = path.all.end;
    return path;
  }

  bool finish_as(Kind kind) {
    shape_.kind = kind;
    at_ = file_.find({at_, end_}, ";") + 1;
    return true;
  }

  /// From after `requires`.
  void constraint() {
    do {
      if (accept("requires")) {
        accept("(");
        accept("{");
      } else if (!accept("( true false")) {
        take_path();
      }
    } while (accept("&& || and or"));
  }

  bool heads() {
    for (at_ = skip_attributes(file_, at_); at("template") && file_.is(at_ + 1, "<");) {
      const std::optional<At> end = file_.after_angles(at_ + 1, end_);
      if (!end) return false;
      // A closing `>>` belongs to the last parameter too.
      shape_.heads.push_back({at_ + 2, *end - file_.is(*end - 1, ">")});
      at_ = *end;
      if (accept("requires")) constraint();
    }
    return true;
  }

  bool rest() {
    if (at("; static_assert asm __asm__ template") ||
        (at("extern") && file_.is(at_ + 1, "template"))) {
      return finish_as(Kind::nothing);
    }
    if (accept("using")) return after_using();
    if (accept("concept")) return named(Kind::concepts);
    if (accept("namespace")) return named(Kind::namespace_alias);
    if (!specifiers()) return false;
    if (place_ == Place::parameter) return parameter();
    if (accept(";")) return true;
    if (place_ == Place::block && shape_.type.empty()) return false;
    do {
      if (!declarator()) return false;
    } while (shape_.body.empty() && accept(","));
    // A condition has no semicolon, and a range-for a colon.
    return !shape_.body.empty() || accept(";") ||
           (place_ == Place::block && (at_ == end_ || at(":")));
  }

  bool named(Kind kind) {
    Declarator& name = shape_.declarators.emplace_back(take_path());
    at_ = skip_attributes(file_, at_);
    if (!accept("=")) return false;
    name.initializer = {at_, file_.find({at_, end_}, ";")};
    return finish_as(kind);
  }

  bool after_using() {
    if (at("namespace enum")) return finish_as(Kind::directive);
    if (file_.is_name(at_) && file_.is(skip_attributes(file_, at_ + 1), "="))
      return named(Kind::types);
    do {
      accept("typename");
      shape_.declarators.emplace_back(take_path());
      accept("...");
    } while (accept(","));
    return finish_as(Kind::imports);
  }

  bool flag() {
    shape_.is_static |= at("static extern thread_local __thread");
    shape_.is_const |= at("const constexpr");
    shape_.is_constexpr |= at("constexpr");
    shape_.is_friend |= at("friend");
    shape_.is_virtual |= at("virtual");
    if (at("typedef")) shape_.kind = Kind::types;
    if (accept("explicit")) {
      accept("(");
      return true;
    }
    if (accept("extern")) {
      at_ += file_[at_].kind == Token::Kind::string;
      return true;
    }
    return accept(
        "static thread_local __thread const constexpr friend virtual typedef inline __inline "
        "__inline__ consteval constinit volatile mutable register typename");
  }

  /// A constructor, a conversion or a guide has no type before its name.
  bool is_name_of_function(const Path& path) const {
    if (place_ == Place::block || place_ == Place::parameter) return false;
    const At next = path.all.end;
    return path.is_operator ||
           (file_.is(next, "(") && !file_.is(next + 1, "* &") && !file_.is(file_.after(next), "("));
  }

  bool specifiers() {
    while (true) {
      at_ = skip_attributes(file_, at_);
      const At first = at_;
      if (flag()) continue;
      if (accept("decltype __typeof__ __typeof typeof")) {
        accept("(");
        if (at("::") && file_.end_offset(at_ - 1) == file_.begin_offset(at_)) take_path();
      } else if (at("struct class union enum")) {
        tagged_type();
      } else if (!accept(built_in_types)) {
        if (!shape_.type.empty() || !at_path()) return true;
        const Path path = path_at(file_, {at_, end_});
        if (is_name_of_function(path)) return true;
        if (path.name.empty() || path.is_operator || at("~")) return false;
        at_ = path.all.end;
      }
      shape_.type = {shape_.type.empty() ? first : shape_.type.begin, at_};
    }
  }

  void tagged_type() {
    Record record{.is_enum = at("enum")};
    ++at_;
    record.is_scoped = record.is_enum && accept("class struct");
    at_ = skip_attributes(file_, at_);
    record.path = take_path();
    if (file_.is(at_ + 1, "{ :")) accept("final");
    if (accept(":")) {
      record.bases.begin = at_;
      while (at_ < end_ && !at("{ ;"))
        at_ = file_.after_angles(at_, end_).value_or(file_.after(at_));
      record.bases.end = at_;
    }
    if (at("{")) {
      record.members = file_.inside(at_);
      accept("{");
      shape_.record = std::move(record);
    } else if (at(";")) {
      shape_.kind = Kind::types;
      shape_.declarators.emplace_back(record.path);
    }
  }

  /// Up to the end of the name, or of the parentheses around it.
  Declarator name_with_pointers() {
    Declarator declared;
    for (bool more = true; more;) {
      at_ = skip_attributes(file_, at_);
      declared.is_pointer |= at("*");
      declared.is_reference |= at("& &&");
      declared.is_pack |= at("...");
      more = accept("* & && ... const volatile __restrict __restrict__");
      if (more || !at_path()) continue;
      declared.path = take_path();
      // That was the class of a pointer to a member.
      more = at("::") && file_.is(at_ + 1, "*") && accept("::");
    }
    // As a statement, `f(*p);` is far likelier a call.
    const bool may_nest =
        place_ != Place::block ||
        (file_.is(at_ + 1, "* &") && file_.is(file_.after(at_), "( [") &&
         file_.after(at_) == at_ + 4 &&
         (file_.is(at_ - 1, built_in_types) || shape_.is_const || shape_.kind == Kind::types));
    if (declared.path.name.empty() && at("(") && may_nest) {
      const auto level = file_.budget().descend(file_[at_]);
      declared = ShapeReader(file_, file_.inside(at_), place_).name_with_pointers();
      accept("(");
    }
    return declared;
  }

  bool parameter() {
    Declarator& declared = shape_.declarators.emplace_back(name_with_pointers());
    declared.is_pointer |= at("[ (");
    declared.initializer = {file_.find({at_, end_}, "=") + 1, end_};
    at_ = end_;
    return true;
  }

  bool bindings(const Declarator& pattern) {
    for (const Range item : file_.items(file_.inside(at_))) {
      shape_.declarators.emplace_back(pattern).path = path_at(file_, item);
    }
    accept("[");
    if (shape_.declarators.empty()) return false;
    initializer(shape_.declarators.back());
    return true;
  }

  bool declarator() {
    Declarator declared = name_with_pointers();
    if (declared.path.name.empty()) {
      if (at("[") && file_.is(shape_.type.begin, "auto")) return bindings({.is_reference = true});
      if (place_ != Place::record || !at(":")) return false;
    }
    at_ = skip_attributes(file_, at_);
    const Token& first_inside = file_[at_ + 1];
    const bool has_literal =
        first_inside.kind == Token::Kind::number || first_inside.kind == Token::Kind::string;
    declared.is_function =
        at("(") && (place_ == Place::block ? at_ + 2 == file_.after(at_) : !has_literal);
    if (declared.is_function) {
      function(declared);
    } else {
      declared.suffix.begin = at_;
      declared.is_array = at("[");
      while (accept("[")) continue;
      if (place_ == Place::record && at(":")) at_ = file_.find({at_, end_}, ", ; = {");
      declared.suffix.end = at_ = skip_attributes(file_, at_);
      initializer(declared);
    }
    shape_.declarators.push_back(std::move(declared));
    return true;
  }

  void initializer(Declarator& declared) {
    const bool is_assigned = accept("=");
    const At first = at_;
    if (is_assigned) {
      at_ = file_.item_end({at_, end_});
    } else {
      accept("( {");
    }
    declared.initializer = {first, at_};
  }

  void function(Declarator& declared) {
    declared.parameters = file_.inside(at_);
    accept("(");
    declared.suffix.begin = at_;
    while (at_ < end_ && !at("{ ; : = , try")) {
      if (accept("requires")) {
        constraint();
      } else {
        at_ = file_.after_angles(at_, end_).value_or(file_.after(at_));
      }
    }
    declared.suffix.end = at_;
    if (at("=")) return initializer(declared);
    if (!at("{ : try") || place_ == Place::block) return;
    shape_.body.begin = at_;
    accept("try");
    while (accept(": ,")) {
      if (accept("decltype")) accept("(");
      take_path();
      accept("( {");
      accept("...");
    }
    accept("{");
    while (accept("catch") && accept("(")) accept("{");
    shape_.body.end = at_;
  }

  const Preprocessed& file_;
  At at_;
  At end_;
  Place place_;
  Shape shape_;
};

}  // namespace

At skip_attributes(const Preprocessed& file, At at) {
  while (true) {
    if (file.is(at, "__extension__") || (file.is(at, "[") && file.is(at + 1, "["))) {
      at = file.after(at);
    } else if (file.is(at, "__attribute__ __attribute __declspec alignas") &&
               file.is(at + 1, "(")) {
      at = file.after(at + 1);
    } else {
      return at;
    }
  }
}

Path path_at(const Preprocessed& file, Range range) {
  Path path{.all = {range.begin, range.begin}};
  for (At at = range.begin + file.is(range.begin, "::"); at < range.end; ++at) {
    at += file.is(at, "template ~");
    const bool is_operator = file.is(at, "operator");
    if (!is_operator && !file.is_name(at)) break;
    if (!path.name.empty()) path.qualifier.push_back(file[path.last].text);
    path.last = at;
    path.name = file[at++].text;
    if (is_operator) {
      path.is_operator = true;
      path.name += file[at].text;
      path.all.end = file.find({file.after(at), range.end}, "( ;");
      break;
    }
    const std::optional<At> end = file.after_angles(at, range.end);
    path.has_arguments = end.has_value();
    path.all.end = at = end.value_or(at);
    if (!file.is(at, "::")) break;
  }
  return path;
}

std::optional<Shape> shape_at(const Preprocessed& file, Range range, Place place) {
  return ShapeReader(file, range, place).read();
}

Shape declaration_at(const Preprocessed& file, Range range, Place place) {
  if (std::optional<Shape> shape = shape_at(file, range, place); shape && !shape->all.empty()) {
    return std::move(*shape);
  }
  Shape shape{Kind::unreadable};
  At at = range.begin;
  for (; at < range.end && !file.is(at, "; {"); at = file.after(at)) {
    if (file.is_name(at) || file.is(at, "operator")) {
      shape.declarators.emplace_back(path_at(file, {at, at + 1 + file.is(at, "operator")}));
    }
  }
  shape.all = {range.begin, std::min(file.after(at), range.end)};
  return shape;
}

std::vector<Shape> members_of(const Preprocessed& file, const Record& record) {
  std::vector<Shape> members;
  for (Range rest = record.members; !record.is_enum && !rest.empty();) {
    if (file.is(rest.begin, "public protected private")) {
      rest.begin += 2;
    } else {
      rest.begin = members.emplace_back(declaration_at(file, rest, Place::record)).all.end;
    }
  }
  return members;
}

std::vector<Shape> parameters_of(const Preprocessed& file, Range list) {
  std::vector<Shape> parameters;
  for (const Range item : file.items(list)) {
    parameters.push_back(declaration_at(file, item, Place::parameter));
  }
  return parameters;
}

bool is_callable(const Preprocessed& file, const Shape& shape, const Declarator& declared) {
  return declared.is_function || (shape.is_const && !declared.initializer.empty() &&
                                  file.is(declared.initializer.begin, "["));
}

std::vector<At> plain_enumerators(const Preprocessed& file, const Record& record) {
  std::vector<At> names;
  if (!record.is_enum || record.is_scoped) return names;
  for (At at = record.members.begin; at < record.members.end; at = file.after(at)) {
    if (file.is_name(at) && file.is(at - 1, "{ ,")) names.push_back(at);
  }
  return names;
}

}  // namespace bolt::cl::detail::cxx
