// The shape of one declaration of any C++, read without knowing which names are types. The front
// end's parser needs to know that, and takes only the dialect.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "cxx/preprocessed.h"

namespace bolt::cl::detail::cxx {

/// Such as `a::B<int>::c`.
struct Path {
  std::vector<std::string_view> qualifier{};
  /// Empty if there is none. An operator's includes its symbol, and a destructor's is its class's.
  std::string name{};
  Range all{};
  /// Where `name` starts.
  At last = 0;
  bool has_arguments = false;
  bool is_operator = false;
};

struct Declarator {
  Path path{};
  bool is_function = false;
  bool is_array = false;
  bool is_pointer = false;
  bool is_reference = false;
  bool is_pack = false;
  Range parameters{};
  /// What follows a function's parameters, or a variable's name.
  Range suffix{};
  /// Without its `=`, but with its brackets.
  Range initializer{};
};

/// A class or an enumeration with its braces.
struct Record {
  Path path{};
  bool is_enum = false;
  bool is_scoped = false;
  Range bases{};
  Range members{};
};

struct Shape {
  enum class Kind : std::uint8_t {
    objects,
    /// Also `struct S;`.
    types,
    concepts,
    /// `using a::b;`
    imports,
    namespace_alias,
    /// `using namespace a;` and `using enum E;`
    directive,
    /// It declares no name.
    nothing,
    /// Each of its words is taken for a name that it declares.
    unreadable
  };

  Kind kind = Kind::objects;
  Range all{};
  /// The insides of its `template <...>`s.
  std::vector<Range> heads{};
  bool is_static = false;
  bool is_const = false;
  bool is_constexpr = false;
  bool is_friend = false;
  bool is_virtual = false;
  /// From the first to the last token that names the type. Empty for a constructor.
  Range type{};
  std::optional<Record> record{};
  std::vector<Declarator> declarators{};
  /// Of a function, with its initialisers and handlers.
  Range body{};
};

enum class Place : std::uint8_t { name_space, record, block, parameter };

/// The path that starts `range`.
Path path_at(const Preprocessed& file, Range range);

/// The declaration that starts `range`, if one does.
std::optional<Shape> shape_at(const Preprocessed& file, Range range, Place place);

/// The same where only a declaration can stand. It takes at least one token.
Shape declaration_at(const Preprocessed& file, Range range, Place place);

std::vector<Shape> members_of(const Preprocessed& file, const Record& record);
std::vector<Shape> parameters_of(const Preprocessed& file, Range list);

/// Whether it declares a function, or a constant that is a lambda.
bool is_callable(const Preprocessed& file, const Shape& shape, const Declarator& declared);

/// The enumerators that the scope around the record has.
std::vector<At> plain_enumerators(const Preprocessed& file, const Record& record);

/// Past any attributes and their kin.
At skip_attributes(const Preprocessed& file, At at);

}  // namespace bolt::cl::detail::cxx
