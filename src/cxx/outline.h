// The declarations that a file has at namespace scope.
#pragma once

#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "cxx/shapes.h"

namespace bolt::cl::detail::cxx {

struct Entry {
  Shape shape;
  /// Its namespace, as `Code::scope`.
  std::string scope;
  /// A macro has its text already.
  bool is_marked = false;
  /// It is the function of a BOLT_KERNEL.
  bool is_kernel = false;
};

/// An inline namespace, which the scope of a declaration does not show.
struct InlineNamespace {
  At at;
  std::string outer;
  std::string_view name;
};

class Outline {
 public:
  explicit Outline(const Preprocessed& file);

  const Preprocessed& file() const { return file_; }
  const std::vector<Entry>& entries() const { return entries_; }
  const std::vector<InlineNamespace>& inline_namespaces() const { return inline_namespaces_; }

  /// Those that declare the name, in any namespace.
  const std::vector<const Entry*>& named(std::string_view name) const;
  /// Those that the name alone is likely to mean in the namespace `scope`: the nearest around it,
  /// or else any that a using-directive might bring in.
  std::vector<const Entry*> named_from(std::string_view name, std::string_view scope) const;
  /// The definitions of classes with this name.
  std::vector<const Entry*> classes_named(std::string_view name) const;
  bool has_namespace(const std::string& scope) const { return namespaces_.contains(scope); }
  /// Whether it is `bolt`, or an alias of a namespace in it.
  bool is_bolts(std::string_view name) const { return bolt_aliases_.contains(name); }

  /// Whether the file has text that only the device sees.
  bool has_raw_text() const { return has_raw_text_; }

  /// The `__COUNTER__` of the last macro before `at` that captured a text, or -1.
  int macro_before(At at) const;

 private:
  void read(Range range, const std::string& scope);
  At read_namespace(At at, At end, std::string scope);
  void mark_text_of(const Entry& registration);
  void note_macros_and_aliases();

  const Preprocessed& file_;
  std::vector<Entry> entries_;
  std::vector<InlineNamespace> inline_namespaces_;
  std::map<std::string, std::vector<const Entry*>, std::less<>> by_name_;
  std::set<std::string> namespaces_;
  frontend::WordSet bolt_aliases_{"bolt"};
  bool has_raw_text_ = false;
  std::map<At, int> counters_{{0, -1}};
};

/// The paths that a declaration declares, its record's and its enumerators' too.
std::vector<Path> paths_of(const Preprocessed& file, const Shape& shape);

}  // namespace bolt::cl::detail::cxx
