#include "cxx/outline.h"

#include <algorithm>
#include <boost/lexical_cast/try_lexical_convert.hpp>
#include <ranges>

#include "frontend/lex/lexer.h"
#include "programs/scopes.h"

namespace bolt::cl::detail::cxx {

Outline::Outline(const Preprocessed& file) : file_(file) {
  read({0, file.size()}, "");
  for (const Entry& entry : entries_) {
    for (const Path& path : paths_of(file, entry.shape)) by_name_[path.name].push_back(&entry);
  }
  note_macros_and_aliases();
}

void Outline::read(Range range, const std::string& scope) {
  const auto level = file_.budget().descend(file_[range.begin]);
  for (At at = range.begin; at < range.end;) {
    const At keyword = at + file_.is(at, "inline");
    if (file_.is(keyword, "namespace") && !file_.is(keyword + 2, "=")) {
      at = read_namespace(at, range.end, scope);
    } else if (file_.is(at, "extern") && file_[at + 1].kind == Token::Kind::string &&
               file_.is(at + 2, "{")) {
      read(file_.inside(at + 2), scope);
      at = file_.after(at + 2);
    } else {
      Entry entry{declaration_at(file_, {at, range.end}, Place::name_space), scope};
      at = entry.shape.all.end;
      entry.is_kernel = !entry.shape.body.empty() && file_.is(at + 13, "written_kernel");
      if (!entry.shape.declarators.empty() &&
          entry.shape.declarators[0].path.name.starts_with("bolt_block_")) {
        mark_text_of(entry);
      } else if (entry.shape.kind != Shape::Kind::nothing) {
        entries_.push_back(std::move(entry));
      }
    }
  }
}

At Outline::read_namespace(At at, At end, std::string scope) {
  const At brace = file_.find({at, end}, "{");
  const std::size_t outer_length = scope.size();
  for (bool is_inline = false; at < brace; at = skip_attributes(file_, file_.after(at))) {
    is_inline |= file_.is(at, "inline");
    if (!file_.is_name(at)) continue;
    if (std::exchange(is_inline, false)) inline_namespaces_.push_back({at, scope, file_[at].text});
    scope = qualified(scope, file_[at].text);
    file_.budget().spend(file_[at], scope.size());
    namespaces_.insert(scope);
  }
  if (scope.size() == outer_length) scope = qualified(scope, unnamed_namespace);
  if (brace < end) read(file_.inside(brace), scope);
  return file_.after(brace);
}

// BOLT_DETAIL_BLOCK follows the text, and its second string has the same tokens.
void Outline::mark_text_of(const Entry& registration) {
  const std::vector<Range> fields =
      file_.items(file_.inside(registration.shape.declarators[0].initializer.begin + 1));
  if (fields.size() < 2) return;
  frontend::Arena arena;
  const std::size_t length =
      frontend::lex({"", unquoted(file_[fields[1].begin].text)}, 1, arena).size();
  has_raw_text_ |= length == 0;
  for (Entry& entry : std::views::reverse(entries_)) {
    if (entry.shape.all.begin + length < registration.shape.all.begin) break;
    entry.is_marked = true;
  }
}

void Outline::note_macros_and_aliases() {
  for (At at = 0; at < file_.size(); ++at) {
    // `this_unit.id(), {__COUNTER__}`
    if (int counter = 0;
        file_[at].is("this_unit") &&
        boost::conversion::try_lexical_convert(std::string(file_[at + 7].text), counter)) {
      counters_[at] = std::max(counter, counters_.rbegin()->second);
    }
    has_raw_text_ |= file_[at].is("string_code");
    if (file_[at].is("namespace") && file_.is(at + 2, "=") &&
        is_bolts(file_[at + 3 + file_.is(at + 3, "::")].text)) {
      bolt_aliases_.insert(file_[at + 1].text);
    }
  }
}

const std::vector<const Entry*>& Outline::named(std::string_view name) const {
  static const std::vector<const Entry*> none;
  const auto found = by_name_.find(name);
  if (found == by_name_.end()) return none;
  file_.budget().spend(file_[found->second[0]->shape.all.begin], found->second.size());
  return found->second;
}

std::vector<const Entry*> Outline::named_from(std::string_view name, std::string_view scope) const {
  std::vector<const Entry*> entries = named(name);
  // `Class::name` declares nothing in the namespace where it stands.
  std::erase_if(entries, [&](const Entry* entry) {
    return std::ranges::none_of(paths_of(file_, entry->shape), [&](const Path& path) {
      return path.name == name && path.qualifier.empty();
    });
  });
  for (std::string around(scope); entries.size() > 1; around = outer_scope(around)) {
    const auto is_elsewhere = [&](const Entry* entry) {
      return entry->scope != around && entry->scope != qualified(around, unnamed_namespace);
    };
    if (!std::ranges::all_of(entries, is_elsewhere)) {
      std::erase_if(entries, is_elsewhere);
      break;
    }
    if (around.empty()) break;
  }
  return entries;
}

std::vector<const Entry*> Outline::classes_named(std::string_view name) const {
  std::vector<const Entry*> classes = named(name);
  std::erase_if(classes, [](const Entry* entry) {
    const Shape& shape = entry->shape;
    return !shape.record || shape.record->is_enum;
  });
  return classes;
}

int Outline::macro_before(At at) const { return std::prev(counters_.upper_bound(at))->second; }

std::vector<Path> paths_of(const Preprocessed& file, const Shape& shape) {
  std::vector<Path> paths;
  if (shape.record) {
    paths.push_back(shape.record->path);
    for (const At at : plain_enumerators(file, *shape.record))
      paths.push_back(path_at(file, {at, at + 1}));
  }
  for (const Declarator& each : shape.declarators) paths.push_back(each.path);
  std::erase_if(paths, [](const Path& path) { return path.name.empty(); });
  return paths;
}

}  // namespace bolt::cl::detail::cxx
