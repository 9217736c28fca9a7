#include "cxx/calls.h"

#include <algorithm>

namespace bolt::cl::detail::cxx {

bool Calls::is_bolts(std::string_view name) const {
  return file_.algorithms().contains(name) ||
         is_among(name,
                  "make_transform_iterator make_transform_output_iterator transform_iterator "
                  "transform_output_iterator make_transform_input_output_iterator "
                  "transform_input_output_iterator make_tabulate_output_iterator "
                  "tabulate_output_iterator make_zip_function zip_function");
}

bool Calls::makes_view(At name, At open) const {
  if (file_.algorithms().empty() || file_.is(name - 1, ". ->")) return false;
  return file_.is(name, "transform_view") || file_.is(name - 1, "transform_view") ||
         (file_.is(name, "transform") && file_.is(name - 1, "::") &&
          (file_.is(name - 2, "views") || file_.items(file_.inside(open)).size() == 1));
}

bool Calls::may_be_users(At name, LocalNames& names) const {
  if (file_.is(name - 1, "::")) {
    if (file_.is(name - 2, "views")) return false;
    const LocalName* owner = file_.is_name(name - 2) ? names.find(name - 2) : nullptr;
    if (file_.is(name - 2, "> >>") || !outline_.classes_named(file_[name - 2].text).empty() ||
        (owner != nullptr && owner->kind != LocalName::Kind::import))
      return true;
  } else if (const LocalName* local = names.find(name)) {
    if (local->kind != LocalName::Kind::import) return true;
  }
  return std::ranges::any_of(outline_.named(file_[name].text), [](const Entry* entry) {
    return entry->shape.kind != Shape::Kind::imports;
  });
}

Calls::Callee Calls::callee_before(At open, LocalNames& names) const {
  At name = open - 1;
  if (file_.is(name, "> >>")) {
    constexpr At farthest = 64;
    for (name = open - 2; open - name < farthest && file_.after_angles(name + 1, open) != open;)
      --name;
  }
  if (file_.is(open, "[") || !file_.is_name(name)) return Callee::other;
  const bool is_view = makes_view(name, open);
  // As in `transform_iterator squares(first, f)`.
  if (file_.is(name - 1,
               "transform_iterator transform_output_iterator transform_input_output_iterator "
               "tabulate_output_iterator zip_function transform_view"))
    --name;
  At root = name;
  while (file_.is(root - 1, "::") && file_.is_name(root - 2)) root -= 2;
  const std::string_view text = file_[name].text;
  const bool is_in_bolt = outline_.is_bolts(file_[root].text);
  const bool is_in_library = root != name && file_.is(root, "std boost thrust tbb oneapi");
  const auto unless_users = [&] {
    return is_in_bolt || is_in_library || !may_be_users(name, names) ? Callee::takes_functors
                                                                     : Callee::may_take_functors;
  };
  if (is_view) return unless_users();
  if (is_in_library) return Callee::other;
  if (is_in_bolt ? root != name : is_bolts(text) && !file_.is(root - 1, ". ->")) {
    const bool may_be_item = is_among(text, "fill fill_n find count replace remove search_n");
    if (is_bolts(text) || file_.is(name - 2, "ranges mpi"))
      return may_be_item ? Callee::may_take_functors : unless_users();
  }
  return forwarders_.contains(text) ? Callee::may_take_functors : Callee::other;
}

bool Calls::may_be_in(Range range) const {
  file_.budget().spend(file_[range.begin], range.size());
  for (At at = range.begin; at < range.end; ++at) {
    const std::string_view text = file_[at].text;
    if (file_.is_name(at) && (is_bolts(text) || is_among(text, "transform transform_view") ||
                              outline_.is_bolts(text) || forwarders_.contains(text)))
      return true;
  }
  return false;
}

bool Calls::names_function(const Path& path) const {
  const auto is_static_function = [&](const Shape& member) {
    return member.is_static && member.declarators.size() == 1 &&
           member.declarators[0].path.name == path.name &&
           is_callable(file_, member, member.declarators[0]);
  };
  for (const Entry* owner :
       outline_.classes_named(path.qualifier.empty() ? "" : path.qualifier.back())) {
    const auto& record = owner->shape.record;
    if (record && std::ranges::any_of(members_of(file_, *record), is_static_function)) return true;
  }
  const std::vector<const Entry*>& entries = outline_.named(path.name);
  const auto is_function = [&](const Entry* entry) {
    const Shape& shape = entry->shape;
    if (shape.kind != Shape::Kind::objects || shape.declarators.size() != 1) return false;
    const Declarator& declared = shape.declarators[0];
    return declared.path.qualifier.empty() &&
           (declared.is_function ? !shape.body.empty() : is_callable(file_, shape, declared));
  };
  const auto may_be_function = [&](const Entry* entry) {
    return is_function(entry) ||
           std::ranges::all_of(entry->shape.declarators, &Declarator::is_function);
  };
  return std::ranges::any_of(entries, is_function) && std::ranges::all_of(entries, may_be_function);
}

void Calls::add_forwarder(std::string_view name) {
  if (!name.empty()) forwarders_.insert(name);
}

}  // namespace bolt::cl::detail::cxx
