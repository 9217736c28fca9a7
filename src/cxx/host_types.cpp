#include "cxx/host_types.h"

#include <algorithm>
#include <set>
#include <utility>

#include "frontend/prelude/prelude.h"
#include "programs/missing_code.h"

namespace bolt::cl::detail::cxx {

bool HostTypes::is_named_by(Range type) {
  const Path path = path_at(file_, type);
  if (path.name.empty() || path.all.end != type.end) return false;
  const std::string_view root = path.qualifier.empty() ? "" : path.qualifier[0];
  if (root == "std") {
    // An alias or a member of a trait may be a number.
    return path.qualifier.size() == 1 && !frontend::may_name_number(path.name) &&
           !frontend::prelude_provides(path.name);
  }
  const std::vector<const Entry*>& own = outline_.named(path.name);
  const auto is_import = [](const Entry* entry) {
    return entry->shape.kind == Shape::Kind::imports;
  };
  if (outline_.is_bolts(root) || std::ranges::all_of(own, is_import)) {
    return (root.empty() || outline_.is_bolts(root)) &&
           is_among(path.name, "device_vector control ostream istream string vector map");
  }
  bool has_definition = false;
  for (const Entry* entry : own) {
    const Shape& shape = entry->shape;
    if (shape.record
            ? !is_defined_by(*shape.record)
            : shape.kind == Shape::Kind::types && file_.holds(shape.all, "using typedef")) {
      return false;
    }
    has_definition |= shape.record.has_value();
  }
  return has_definition;
}

bool HostTypes::rules_out(const Shape& member) {
  if (member.is_virtual) return true;
  if (member.kind != Shape::Kind::objects || member.is_static || member.is_friend) return false;
  return std::ranges::any_of(member.declarators, [&](const Declarator& each) {
    if (each.is_function)
      return file_.is(each.path.all.begin, "~") && each.initializer.empty() &&
             member.body.size() != 2;
    return !each.is_pointer && is_named_by(member.type);
  });
}

bool HostTypes::is_defined_by(const Record& record) {
  const auto level = file_.budget().descend(file_[record.members.begin]);
  const auto [verdict, is_new] = verdicts_.try_emplace(record.members.begin, false);
  if (!is_new || record.is_enum) return verdict->second;
  const auto is_hosts_base = [&](Range base) {
    while (file_.is(base.begin, "public protected private virtual")) ++base.begin;
    // The device lacks some of the standard's empty bases, but their classes are no owners.
    return !file_.is(base.begin, "std") && is_named_by(base);
  };
  verdict->second = std::ranges::any_of(file_.items(record.bases), is_hosts_base) ||
                    std::ranges::any_of(members_of(file_, record),
                                        [&](const Shape& member) { return rules_out(member); });
  return verdict->second;
}

bool HostTypes::is_taken_as(const Shape& parameter, const Shape& function) {
  if (parameter.kind != Shape::Kind::objects || parameter.declarators.empty()) return false;
  const Declarator& declared = parameter.declarators.back();
  const auto declares_it = [&](Range head) {
    return parameter.type.size() == 1 && file_.holds(head, file_[parameter.type.begin].text);
  };
  return std::ranges::none_of(function.heads, declares_it) && declared.initializer.empty() &&
         !declared.is_pack && !declared.is_pointer && is_named_by(parameter.type);
}

bool HostTypes::is_taken_by(const Shape& function) {
  return std::ranges::any_of(
      parameters_of(file_, function.declarators[0].parameters),
      [&](const Shape& parameter) { return is_taken_as(parameter, function); });
}

bool HostTypes::needs_object(const Path& function) {
  if (function.qualifier.empty()) return false;
  const auto is_static_namesake = [&](const Shape& member) {
    return member.is_static && !member.declarators.empty() &&
           member.declarators[0].path.name == function.name;
  };
  const auto is_its_owner = [&](const Entry* entry) {
    const Record& record = *entry->shape.record;
    return is_defined_by(record) &&
           std::ranges::none_of(members_of(file_, record), is_static_namesake);
  };
  const std::vector<const Entry*> owners = outline_.classes_named(function.qualifier.back());
  return !owners.empty() && std::ranges::all_of(owners, is_its_owner);
}

Range HostTypes::static_part_of(const Shape& member) {
  // A call finds a friend through a nested type too.
  const bool is_usable_friend = member.is_friend && !member.declarators.empty() &&
                                member.declarators[0].is_function && !is_taken_by(member);
  if (member.is_static || is_usable_friend || (member.record && member.declarators.empty()) ||
      member.kind != Shape::Kind::objects)
    return member.all;
  return member.record ? member.type : Range();
}

std::vector<Range> HostTypes::static_parts(const Record& record) {
  std::vector<Range> parts;
  for (const Shape& member : members_of(file_, record)) parts.push_back(static_part_of(member));
  return parts;
}

std::string HostTypes::without_objects(const Shape& shape, const Record& record) {
  std::string text = file_.with_lines({shape.all.begin, record.members.begin});
  std::set<std::string> lacking{"bolt_rest"};
  std::set<std::string> kept{record.path.name};
  At end = record.members.begin;
  for (const Shape& member : members_of(file_, record)) {
    // Only labels such as `private:` lie between two members.
    text += file_.one_line({std::exchange(end, member.all.end), member.all.begin});
    const Range part = static_part_of(member);
    if (!part.empty()) {
      text +=
          "\n#line " + std::to_string(file_.line(part.begin)) + '\n' + file_.with_lines(part) + ';';
    }
    for (const Declarator& each : member.declarators) {
      if (each.path.name.empty() || each.path.is_operator || member.is_friend) continue;
      (part.end == member.all.end ? kept : lacking).insert(each.path.name);
    }
  }
  text += "\n#line " + std::to_string(file_.line(shape.all.begin)) + "\npublic: ";
  for (const std::string& name : lacking) {
    if (!kept.contains(name)) text.append(hosts_own_name).append(" ").append(name).append("; ");
  }
  return text + file_.one_line({record.members.end, shape.all.end});
}

}  // namespace bolt::cl::detail::cxx
