#include "programs/declarations.h"

#include <algorithm>
#include <span>
#include <utility>

#include "frontend/lex/lexer.h"
#include "programs/scopes.h"

namespace bolt::cl::detail {
namespace {

using frontend::is_among;
using frontend::Token;
using Run = std::span<const Token>;

bool is_name(const Token& token) {
  return token.is_identifier() && !frontend::is_keyword(token.text);
}

std::string joined(Run run) {
  std::string text;
  for (const Token& token : run) text.append(token.text).append(" ");
  return text;
}

/// A parameter list without the parameters' names, which are no part of a function's identity.
std::string parameter_types(Run list) {
  std::string text;
  for (std::size_t i = 1; i + 1 < list.size(); ++i) {
    const bool follows_type = !is_among(list[i - 1].text, "( , < :: = const volatile struct");
    if (is_name(list[i]) && follows_type && is_among(list[i + 1].text, ", ) = [")) continue;
    text.append(list[i].text).append(" ");
  }
  return text;
}

/// The names that the template heads in `run` give to types.
Names template_parameters(Run run) {
  Names names;
  for (std::size_t i = 2; i < run.size(); ++i) {
    if (is_name(run[i]) && is_among(run[i - 2].text, "< ,") &&
        (is_among(run[i - 1].text, "class typename") || is_name(run[i - 1]))) {
      names.emplace(run[i].text);
    }
  }
  return names;
}

/// The names of the types in a parameter list, but for a template's own parameters.
Names operand_types(Run list, const Names& placeholders) {
  Names names = mentions_in(parameter_types(list));
  std::erase_if(names,
                [&](const auto& name) { return name == "std" || placeholders.contains(name); });
  return names;
}

class Scanner {
 public:
  Scanner(Run tokens, std::vector<Declaration>& found) : rest_(tokens), found_(found) {}

  void scan(const std::string& scope) {
    while (!rest_.empty()) {
      if (accept(";")) continue;
      if (at("inline") && at("namespace", 1)) take();
      if (accept("namespace")) {
        name_space(scope);
      } else if (at("extern") && at("{", 2)) {
        rest_ = rest_.subspan(2);
        scan_braces(scope);
      } else if (at("using") && at("namespace", 1)) {
        found_.push_back({scope, "", {std::string(any_mention)}});
        skip_to(";");
      } else {
        declaration(scope);
      }
    }
  }

 private:
  bool at(std::string_view choices, std::size_t ahead = 0) const {
    return ahead < rest_.size() && is_among(rest_[ahead].text, choices);
  }
  bool at_name() const { return !rest_.empty() && is_name(rest_.front()); }

  const Token& take() {
    const Token& token = rest_.front();
    rest_ = rest_.subspan(1);
    return token;
  }

  bool accept(std::string_view choices) {
    if (!at(choices)) return false;
    take();
    return true;
  }

  /// Takes one token, or a bracket with all up to its partner.
  Run take_group() {
    const Token* first = rest_.data();
    for (int depth = 0; !rest_.empty();) {
      depth += at("( [ {") - at(") ] }");
      take();
      if (depth <= 0) break;
    }
    return {first, rest_.data()};
  }

  Run take_angles() {
    const Token* first = rest_.data();
    for (int depth = 0; !rest_.empty() && !at(";") && (depth > 0 || first == rest_.data());) {
      depth += at("<") - at(">") - 2 * at(">>");
      take_group();
    }
    return {first, rest_.data()};
  }

  void skip_to(std::string_view choices) {
    while (!rest_.empty() && !at(choices)) take_group();
  }

  /// Skips what has brackets but declares nothing.
  bool skip_decoration() {
    const bool is_call = accept("__attribute__ alignas decltype noexcept static_assert");
    if (is_call ? at("(") : at("[") && at("[", 1)) return !take_group().empty();
    return is_call;
  }

  void scan_braces(const std::string& scope) {
    const Run body = take_group();
    if (body.size() > 2) Scanner(body.subspan(1, body.size() - 2), found_).scan(scope);
  }

  void name_space(const std::string& outer) {
    std::string scope = at("{") ? qualified(outer, unnamed_namespace) : outer;
    while (!rest_.empty() && !at("{ ;")) {
      if (at_name() && at("=", 1)) {
        add(outer, take().text);
        return skip_to(";");
      }
      if (at_name()) scope = qualified(scope, rest_.front().text);
      take_group();
    }
    scan_braces(scope);
  }

  Declaration& add(const std::string& scope, std::string_view name) {
    return found_.emplace_back(scope, std::string(name), Names{std::string(name)});
  }

  void enumerators(const std::string& scope, Run braces) {
    for (Scanner list(braces.subspan(1), found_); list.at_name(); list.accept(",")) {
      add(scope, list.take().text);
      list.skip_to(",");
    }
  }

  /// From `struct`, `enum` or their kin on. Gives whether a definition followed.
  bool type(const std::string& scope) {
    const bool is_plain_enum = take().is("enum") && !accept("class struct");
    while (skip_decoration()) continue;
    Declaration declared = declarator(scope);
    if (at("final : ::")) skip_to("{ ; (");
    if (!at("{ ;")) return false;
    if (!declared.name.empty()) {
      // The library may use a specialisation of one of the standard's templates.
      if (scope == "std" || declared.signature.starts_with("std :: ")) {
        declared.triggers = mentions_in(declared.signature);
        std::erase_if(declared.triggers, [&](const std::string& name) {
          return name == "std" || placeholders_.contains(name);
        });
      }
      declared.signature.insert(0, "type ");
      declared.is_forward = at(";");
      found_.push_back(std::move(declared));
    }
    if (at(";")) return false;
    const Run body = take_group();
    if (is_plain_enum) enumerators(scope, body);
    return true;
  }

  /// From a function's parameters to its end.
  void function(Declaration& declared) {
    const Run parameters = take_group();
    const bool is_qualified = declared.signature.find("::") != std::string::npos;
    declared.signature += parameter_types(parameters);
    if (is_among(declared.name, "operator begin end get swap")) {
      declared.triggers.merge(operand_types(parameters, placeholders_));
      if (declared.triggers.empty()) declared.triggers.emplace(any_mention);
    }
    const Token* qualifiers = rest_.data();
    skip_to("{ ; :");
    declared.signature += joined({qualifiers, rest_.data()});
    // In a constructor's list, a brace that follows a name is an initialiser's.
    while (accept(": ,")) {
      skip_to("( {");
      take_group();
    }
    declared.is_forward = !at("{");
    if (!declared.is_forward) {
      const Run head(start_, rest_.data());
      if (!is_qualified) declared.prototype = joined(head) + ';';
      const auto is_inline = [](const Token& token) {
        return is_among(token.text, "inline constexpr consteval");
      };
      declared.is_linked = std::ranges::none_of(head, is_inline);
    }
    take_group();
  }

  /// A possibly qualified name with any template arguments. Its last part gets them all, and the
  /// others trigger it too: a member defined outside its class is needed wherever the class is.
  Declaration declarator(const std::string& scope) {
    Declaration declared{scope, ""};
    const Token* first = rest_.data();
    while (at_name() || at("operator")) {
      if (accept("operator")) {
        if (at("(")) take_group();
        skip_to("(");
        declared.name = "operator";
        break;
      }
      declared.name = take().text;
      declared.triggers.insert(declared.name);
      if (at("<")) take_angles();
      if (!accept("::")) break;
    }
    declared.signature = joined({first, rest_.data()});
    return declared;
  }

  /// Takes the specifiers and declarators of one declaration. Gives whether it is a definition.
  bool declarators(const std::string& scope) {
    bool defines = false;
    while (!rest_.empty() && !accept(";")) {
      if (skip_decoration()) continue;
      if (at("struct class union enum")) {
        defines |= type(scope);
      } else if (at("<")) {
        take_angles();
      } else if (accept("=")) {
        defines = true;
        skip_to(", ;");
      } else if (!at_name() && !at("operator")) {
        defines |= take_group().front().is("{");
      } else if (Declaration declared = declarator(scope); at("(")) {
        function(found_.emplace_back(std::move(declared)));
        return !found_.back().is_forward;
      } else if (at("= [ { , ;")) {
        found_.push_back(std::move(declared));
      }
    }
    return defines;
  }

  void declaration(const std::string& scope) {
    const Token* first = rest_.data();
    const std::size_t known = found_.size();
    const bool is_template = at("template") && at("<", 1);
    const bool is_in_unnamed = scope.find(unnamed_namespace) != std::string::npos;
    start_ = first;
    placeholders_.clear();
    if (is_template && accept("template")) placeholders_ = template_parameters(take_angles());
    const bool is_static =
        std::ranges::any_of(Run(rest_.begin(), std::ranges::find_if(rest_, is_name)),
                            [](const Token& token) { return token.is("static"); });
    const bool defines = declarators(scope);
    const Run tokens(first, rest_.data());
    for (Declaration& declared : std::span(found_).subspan(known)) {
      // Templates may differ in nothing but their heads and result types.
      if (is_template) {
        declared.signature += joined(
            {first, std::to_address(std::ranges::find(tokens, declared.name, &Token::text))});
      }
      if (defines) declared.definition = joined(tokens);
      declared.is_private = is_static || is_in_unnamed;
      declared.is_linked &= !declared.is_private;
    }
  }

  Run rest_;
  std::vector<Declaration>& found_;
  // Of the declaration at hand.
  const Token* start_ = nullptr;
  Names placeholders_;
};

}  // namespace

std::vector<Declaration> declarations_in(std::string_view text, const std::string& scope) {
  frontend::Arena arena;
  const frontend::Tokens tokens = frontend::lex({"", text}, 1, arena);
  std::vector<Declaration> found;
  frontend::Tokens code;
  bool in_directive = false;
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    if (tokens[i].starts_line) in_directive = tokens[i].is("#");
    if (!in_directive) {
      code.push_back(tokens[i]);
    } else if (i >= 2 && tokens[i - 2].is("#") && tokens[i - 1].is("define")) {
      const std::string name(tokens[i].text);
      found.push_back({"", name, {name}});
    }
  }
  Scanner(code, found).scan(scope);
  return found;
}

bool includes_users_file(std::string_view text) {
  frontend::Arena arena;
  const frontend::Tokens tokens = frontend::lex({"", text}, 1, arena);
  for (std::size_t i = 2; i < tokens.size(); ++i) {
    if (tokens[i - 2].is("#") && tokens[i - 1].is("include") && !tokens[i].is("<") &&
        !tokens[i].text.starts_with("\"bolt/")) {
      return true;
    }
  }
  return false;
}

Names mentions_in(std::string_view text) {
  frontend::Arena arena;
  Names names;
  bool is_member = false;
  bool follows_object = false;
  for (const Token& token : frontend::lex({"", text}, 1, arena)) {
    if (is_name(token) && !is_member) names.emplace(token.text);
    // Any other arrow may come before the type of a function's result.
    is_member = token.is(".") || (token.is("->") && follows_object);
    follows_object = is_name(token) || token.is("this");
  }
  return names;
}

}  // namespace bolt::cl::detail
