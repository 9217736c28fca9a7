#include "cxx/reach.h"

#include <algorithm>
#include <boost/algorithm/string/join.hpp>
#include <concepts>
#include <map>
#include <set>

#include "cxx/host_types.h"
#include "cxx/rivals.h"
#include "frontend/prelude/prelude.h"
#include "programs/scopes.h"

namespace bolt::cl::detail::cxx {
namespace {

using Words = std::set<std::string>;

/// Calls `visit` with each name that may be one of the user's at namespace scope.
void for_each_mention(const Preprocessed& file, Range range, const std::invocable<At> auto& visit) {
  for (At at = range.begin; at < range.end; ++at) {
    if (!file.is_name(at) || file.is(at - 1, ".")) continue;
    // Any other arrow may come before the type of a function's result.
    const bool is_member = file.is(at - 1, "->") && (file.is_name(at - 2) || file.is(at + 1, "("));
    if (!is_member) visit(at);
  }
}

bool defines_function(const Shape& shape) { return !shape.body.empty(); }

bool declares_type(const Shape& shape) { return shape.record || shape.kind == Shape::Kind::types; }

bool declares_variables(const Shape& shape) {
  return shape.kind == Shape::Kind::objects && !shape.record && !shape.declarators.empty() &&
         std::ranges::none_of(shape.declarators, &Declarator::is_function);
}

class Reach {
 public:
  explicit Reach(const Outline& outline)
      : outline_(outline), file_(outline.file()), host_types_(outline) {
    for (const Entry& entry : outline.entries()) {
      if (!entry.is_marked && is_left_out(entry)) continue;
      const Words& triggers = triggers_[&entry] = triggers_of(entry);
      if (triggers.empty()) unconditional_.push_back(&entry);
      for (const std::string& name : triggers) by_trigger_[name].push_back(&entry);
    }
  }

  std::vector<Reached> from(const std::vector<Range>& roots) {
    pending_ = roots;
    for (const Entry& entry : outline_.entries()) {
      if (entry.is_marked || entry.is_kernel) pending_.push_back(entry.shape.all);
      if (entry.is_marked) taken_.insert(&entry);
    }
    take_types_near_bolt();
    if (pending_.empty()) return {};
    for (const Entry* entry : unconditional_) take(*entry);
    while (!pending_.empty()) {
      const Range range = pending_.back();
      pending_.pop_back();
      for_each_mention(file_, range, [&](At at) { follow(at, range.size() == 1); });
      if (file_.holds(range, "requires decltype")) note_tried_calls(range);
    }

    std::vector<Reached> reached = rivals();
    for (const InlineNamespace& each : outline_.inline_namespaces()) {
      reached.push_back(
          {each.at, "inline namespace " + std::string(each.name) + " {}", each.outer});
    }
    for (const Entry* entry : taken_) reached.push_back(reached_form(*entry));
    std::ranges::stable_sort(reached, {}, &Reached::at);
    return reached;
  }

 private:
  /// A specialisation of a template that neither the user nor the device has.
  bool is_foreign(const Entry& entry, const Path& path) const {
    const bool is_specialization = path.has_arguments || !path.qualifier.empty();
    if (entry.shape.kind == Shape::Kind::imports || !is_specialization) return false;
    const auto is_primary = [&](const Entry* other) {
      return std::ranges::any_of(paths_of(file_, other->shape), [](const Path& each) {
        return !each.has_arguments && each.qualifier.empty();
      });
    };
    const auto is_known = [&](std::string_view name) {
      return std::ranges::any_of(outline_.named(name), is_primary);
    };
    const bool is_standard =
        entry.scope == "std" || (!path.qualifier.empty() && path.qualifier[0] == "std");
    if (is_standard) {
      return !frontend::prelude_provides(path.name) &&
             std::ranges::none_of(path.qualifier, frontend::prelude_provides);
    }
    const bool is_bolts = entry.scope.starts_with("bolt::") ||
                          (!path.qualifier.empty() && outline_.is_bolts(path.qualifier[0]));
    return !is_bolts && !is_known(path.name) && std::ranges::none_of(path.qualifier, is_known);
  }

  bool is_left_out(const Entry& entry) {
    const Shape& shape = entry.shape;
    // A library of C may declare what the device has built in.
    if (file_.is_system(shape.all.begin) && !shape.declarators.empty() && entry.scope.empty() &&
        !defines_function(shape) && frontend::prelude_provides(shape.declarators[0].path.name) &&
        shape.declarators[0].is_function) {
      return true;
    }
    const auto is_foreign_path = [&](const Path& path) { return is_foreign(entry, path); };
    if (std::ranges::any_of(paths_of(file_, shape), is_foreign_path)) return true;
    if (shape.declarators.empty() || shape.kind != Shape::Kind::objects) return false;
    const Declarator& first = shape.declarators[0];
    if (!first.is_function) return !shape.is_const && !first.path.qualifier.empty();
    if (host_types_.needs_object(first.path)) return true;
    // Bolt 1.x programs give the host stand-ins for the work-item functions.
    return is_among(
               first.path.name,
               "main operatornew operatordelete get_global_id get_global_size get_global_offset "
               "get_local_id get_local_size get_group_id get_num_groups get_work_dim") ||
           first.path.name.starts_with("operator\"") ||
           (shape.declarators.size() == 1 && host_types_.is_taken_by(shape));
  }

  /// The user's classes and enumerations that `range` names, also through aliases.
  void add_types_in(Range range, Words& types, Words& seen) const {
    const auto level = file_.budget().descend(file_[range.begin]);
    for_each_mention(file_, range, [&](At at) {
      const std::string name(file_[at].text);
      if (!seen.insert(name).second) return;
      for (const Entry* entry : outline_.named(name)) {
        if (entry->shape.record) {
          types.insert(name);
        } else if (entry->shape.kind == Shape::Kind::types) {
          add_types_in(entry->shape.all, types, seen);
        }
      }
    });
  }

  /// Whether a trait gives the type, so that its own name need not be among the words.
  bool is_given_by_trait(Range type, Words& seen) const {
    const auto level = file_.budget().descend(file_[type.begin]);
    const Path path = path_at(file_, type);
    if (!path.qualifier.empty()) {
      const std::vector<const Entry*> owners = outline_.classes_named(path.qualifier.back());
      const auto defines_it = [&](const Entry* owner) {
        return std::ranges::any_of(members_of(file_, *owner->shape.record), [&](const Shape& each) {
          return each.record && each.record->path.name == path.name;
        });
      };
      if (!owners.empty()) return !std::ranges::all_of(owners, defines_it);
    }
    if (path.name == "type" || (path.has_arguments && path.name.ends_with("_t"))) return true;
    const auto is_such_an_alias = [&](const Entry* entry) {
      const Shape& shape = entry->shape;
      return shape.kind == Shape::Kind::types && !shape.record &&
             is_given_by_trait(shape.type.empty() ? shape.declarators[0].initializer : shape.type,
                               seen);
    };
    return seen.insert(path.name).second &&
           std::ranges::any_of(outline_.named(path.name), is_such_an_alias);
  }

  /// The types that a function's parameters must have to do with. Empty if it may take any.
  Words operand_types(const Shape& function) const {
    Words types;
    Words seen;
    for (const Range head : function.heads) {
      for_each_mention(file_, head, [&](At at) { seen.emplace(file_[at].text); });
    }
    for (const Shape& parameter : parameters_of(file_, function.declarators[0].parameters)) {
      Words aliases;
      if (!file_.holds(parameter.type, "auto") && !is_given_by_trait(parameter.type, aliases))
        add_types_in(parameter.type, types, seen);
    }
    return types;
  }

  /// Empty if any mention calls for it.
  Words triggers_of(const Entry& entry) const {
    const Shape& shape = entry.shape;
    Words triggers;
    for (const Path& path : paths_of(file_, shape)) {
      const auto owner = std::ranges::find_if(path.qualifier, [&](std::string_view part) {
        return !outline_.classes_named(part).empty() || frontend::prelude_provides(part);
      });
      const bool is_function =
          shape.kind == Shape::Kind::objects && !shape.record && shape.declarators[0].is_function;
      if (owner != path.qualifier.end() && shape.kind != Shape::Kind::imports) {
        triggers.emplace(*owner);
      } else if (path.is_operator || is_among(path.name, "begin end get swap")) {
        // Code calls these without naming them.
        Words operands = is_function ? operand_types(shape) : Words();
        if (operands.empty()) return {};
        triggers.merge(operands);
      }
      if (path.has_arguments && (entry.scope == "std" || !path.qualifier.empty())) {
        Words seen;
        add_types_in(path.all, triggers, seen);
      }
      if (!path.is_operator &&
          (owner == path.qualifier.end() || shape.kind == Shape::Kind::imports))
        triggers.insert(path.name);
    }
    return triggers;
  }

  /// The device needs its name and type, but never its value.
  bool is_hosts_variable(const Shape& shape) {
    return declares_variables(shape) && shape.heads.empty() &&
           (!shape.is_const || host_types_.is_named_by(shape.type) ||
            file_.holds(shape.all, "this_unit"));
  }

  bool is_hosts_class(const Shape& shape) {
    return shape.record && host_types_.is_defined_by(*shape.record);
  }

  void take(const Entry& entry) {
    const Shape& shape = entry.shape;
    if (!taken_.insert(&entry).second) return;
    if (shape.record && is_hosts_class(shape)) {
      pending_.push_back({shape.all.begin, shape.record->members.begin});
      std::ranges::copy(host_types_.static_parts(*shape.record), std::back_inserter(pending_));
    } else {
      pending_.push_back(is_hosts_variable(shape) ? shape.type : shape.all);
    }
  }

  void follow(At at, bool is_alone) {
    const auto found = by_trigger_.find(file_[at].text);
    if (found == by_trigger_.end()) return;
    const bool may_call =
        file_.is(at + 1, "( <") || file_.is(at - 1, "::") || file_.is(at + 2, "(") || is_alone;
    file_.budget().spend(file_[at], found->second.size());
    for (const Entry* entry : found->second) {
      const Shape& shape = entry->shape;
      const bool names_function = defines_function(shape) &&
                                  shape.declarators[0].path.qualifier.empty() &&
                                  shape.declarators[0].path.name == file_[at].text;
      if (may_call || !names_function) take(*entry);
    }
  }

  /// The declarations that use Bolt, or a template or an alias that does.
  std::vector<Range> near_bolt() const {
    std::map<std::string_view, std::vector<const Entry*>> users;
    std::vector<const Entry*> found;
    for (const Entry& entry : outline_.entries()) {
      bool uses_bolt = false;
      for (At at = entry.shape.all.begin; at < entry.shape.all.end; ++at) {
        if (!file_.is_name(at)) continue;
        const std::string_view name = file_[at].text;
        uses_bolt |= outline_.is_bolts(name) || name == "device_vector" ||
                     (file_.algorithms().contains(name) && !file_.is(at - 1, ". -> ::") &&
                      file_.is(at + 1, "("));
        std::vector<const Entry*>& list = users[name];
        if (list.empty() || list.back() != &entry) list.push_back(&entry);
      }
      if (uses_bolt) found.push_back(&entry);
    }
    std::set<const Entry*> known(found.begin(), found.end());
    std::vector<Range> ranges;
    for (std::size_t i = 0; i < found.size(); ++i) {
      const Shape& shape = found[i]->shape;
      ranges.push_back(shape.all);
      if (shape.heads.empty() && !declares_type(shape) && !file_.holds(head_of(shape), "auto"))
        continue;
      for (const Path& path : paths_of(file_, shape)) {
        const auto named = users.find(path.name);
        if (named == users.end()) continue;
        for (const Entry* user : std::exchange(named->second, {})) {
          if (known.insert(user).second) found.push_back(user);
        }
      }
    }
    return ranges;
  }

  static Range head_of(const Shape& shape) {
    return {shape.all.begin, defines_function(shape) ? shape.body.begin : shape.all.end};
  }

  /// Only the compiler knows which types a call has. They are among those that the code around it
  /// names, and those in the declarations of what it names.
  void take_types_near_bolt() {
    std::vector<Range> ranges = near_bolt();
    Words seen;
    while (!ranges.empty()) {
      const Range range = ranges.back();
      ranges.pop_back();
      for_each_mention(file_, range, [&](At at) {
        if (!seen.emplace(file_[at].text).second) return;
        for (const Entry* entry : outline_.named(file_[at].text)) {
          const Shape& shape = entry->shape;
          if (!triggers_.contains(entry)) continue;
          const bool is_deduced = file_.holds(shape.type, "auto decltype");
          ranges.push_back(is_deduced ? shape.all : head_of(shape));
          if (shape.record &&
              (!is_hosts_class(shape) ||
               file_.find(shape.record->members, "struct class enum static using typedef") <
                   shape.record->members.end))
            take(*entry);
        }
      });
    }
  }

  std::string without_values(const Shape& variables) const {
    std::string text = "extern ";
    At at = variables.type.begin;
    for (const Declarator& each : variables.declarators) {
      text += file_.one_line({at, each.suffix.end});
      at = each.initializer.end;
    }
    return text + ';';
  }

  /// The code may ask whether these would compile.
  void note_tried_calls(Range range) {
    for_each_mention(file_, range, [&](At at) {
      if (file_.is(at + 1, "(") && !file_[at].text.starts_with("__")) tried_.insert(file_[at].text);
    });
  }

  std::vector<Reached> rivals() {
    frontend::WordSet names = tried_;
    std::erase_if(names, frontend::prelude_provides);
    for (const Entry* entry : taken_) {
      for (const Declarator& each : entry->shape.declarators) {
        if (each.is_function && each.path.qualifier.empty()) names.insert(each.path.name);
      }
    }
    std::vector<Reached> found = rivals_in_libraries(file_, names);
    for (const Entry& entry : outline_.entries()) {
      if (triggers_.contains(&entry) || entry.shape.declarators.size() != 1) continue;
      const Declarator& declared = entry.shape.declarators[0];
      const std::string& name = declared.path.name;
      if (!declared.is_function || !declared.path.qualifier.empty() ||
          !(names.contains(name) || tried_.contains(name)) || !host_types_.is_taken_by(entry.shape))
        continue;
      found.push_back(rival_of_users(file_, host_types_, entry));
      found.back().triggers = boost::join(triggers_of(entry), " ");
    }
    return found;
  }

  Reached reached_form(const Entry& entry) {
    const Shape& shape = entry.shape;
    Reached reached{shape.all.begin, "", entry.scope, boost::join(triggers_.at(&entry), " ")};
    reached.is_marked = entry.is_marked;
    const std::vector<std::string> around =
        parts_of(without_unnamed_namespaces(entry.scope + "::"));
    for (const Path& path : paths_of(file_, shape)) {
      const bool is_own = path.qualifier.empty() || shape.kind == Shape::Kind::imports;
      const std::string outer = around.empty() ? "" : around.back();
      reached.declares +=
          ' ' + (is_own ? outer : std::string(path.qualifier.back())) + "::" + path.name;
    }
    if (!entry.is_marked && shape.record && is_hosts_class(shape)) {
      reached.text = host_types_.without_objects(shape, *shape.record);
      return reached;
    }
    reached.text = is_hosts_variable(shape) ? without_values(shape) : file_.with_lines(shape.all);
    return reached;
  }

  const Outline& outline_;
  const Preprocessed& file_;
  HostTypes host_types_;
  std::map<const Entry*, Words> triggers_;
  std::map<std::string, std::vector<const Entry*>, std::less<>> by_trigger_;
  std::vector<const Entry*> unconditional_;
  std::set<const Entry*> taken_;
  std::vector<Range> pending_;
  frontend::WordSet tried_;
};

}  // namespace

std::vector<Reached> reached_from(const Outline& outline, const std::vector<Range>& roots) {
  return Reach(outline).from(roots);
}

}  // namespace bolt::cl::detail::cxx
