#include "cxx/captures.h"

#include <algorithm>

#include "programs/missing_code.h"

namespace bolt::cl::detail::cxx {

OpenLambda::OpenLambda(const Outline& outline, FoundLambda& found, Range captures,
                       std::size_t level)
    : outline_(outline), file_(outline.file()), found_(found), level_(level) {
  for (const Range item : file_.items(captures)) {
    if (item.size() == 1 && file_.is(item.begin, "= &")) {
      default_ = file_.is(item.begin, "=") ? Default::copy : Default::reference;
      continue;
    }
    WrittenCapture capture{item.begin, file_.is(item.begin, "& this")};
    while (capture.name + 1 < item.end && file_.is(capture.name, "& * ...")) ++capture.name;
    const At next = capture.name + 1;
    if (next < item.end && file_.is(next, "=")) capture.initializer = {next + 1, item.end};
    if (next < item.end && file_.is(next, "( {")) capture.initializer = file_.inside(next);
    if (file_.is(capture.name - 1, "...") || file_.is(next, "..."))
      keep_on_host(capture.name, "captures a pack");
    written_.push_back(capture);
  }
}

const WrittenCapture* OpenLambda::written(std::string_view name) const {
  file_.budget().spend(file_[found_.all.begin], written_.size());
  const auto found = std::ranges::find(
      written_, name, [&](const WrittenCapture& each) { return file_[each.name].text; });
  return found == written_.end() ? nullptr : &*found;
}

bool OpenLambda::has_const_copy(std::string_view name) const {
  const WrittenCapture* capture = written(name);
  return !is_mutable && (capture != nullptr ? !capture->by_reference : default_ == Default::copy);
}

void OpenLambda::keep_on_host(At at, std::string_view construct) {
  if (!found_.obstacle.empty() || found_.form != FoundLambda::Form::plain) return;
  found_.obstacle = ':' + std::to_string(file_.line(at)) + ": the lambda " + std::string(construct);
}

/// These are the plain cases, for the sake of the message. The front end finds any other write.
void OpenLambda::check_use_of_variable(Range use) {
  const At before = use.begin - 1;
  const std::string name = frontend::in_quotes(file_.one_line(use));
  const bool is_target =
      file_.is(use.end, "= += -= *= /= %= &= |= ^= <<= >>=") && !file_.is(before, "*");
  const bool is_stepped =
      file_.is(use.end, "++ --") || (file_.is(before, "++ --") && !file_.is(use.end, "[ -> . ("));
  if (is_target || is_stepped) keep_on_host(use.begin, "writes to the host's variable " + name);
  if (file_.is(before - 1, "decltype") && file_.is(use.end, ")")) {
    keep_on_host(use.begin,
                 "takes decltype of its capture " + name + ": name the type outside the lambda");
  }
}

void OpenLambda::note(const OuterUse& use) {
  using enum LocalName::Kind;
  const LocalName::Kind kind = use.meaning.kind;
  if (use.at >= found_.body.begin && kind != type && kind != constant && kind != static_constant)
    check_use_of_variable({use.at, use.at + 1});
  if (kind == type && !file_.is(use.at + 1, "::")) whole_types_.insert(file_[use.at].text);
  if (kind == member || kind == method) uses_of_object_.push_back(use.at);
  needs_whole_object_ |= kind == method;
  if (use.meaning.is_hosts_object && use.at >= found_.body.begin)
    uses_of_hosts_objects_[file_[use.at].text].push_back(use.at);
  file_.budget().spend(file_[use.at], uses_.size());
  const auto is_same = [&](const OuterUse& other) {
    return file_[other.at].is(file_[use.at].text);
  };
  if (std::ranges::none_of(uses_, is_same)) uses_.push_back(use);
}

void OpenLambda::note_bases(At at, const std::vector<Range>& bases) {
  for (const Range base : bases)
    found_.maybe_inherited[file_.one_line(base)].insert(file_[at].text);
}

void OpenLambda::note_this(At at, const LocalNames& names) {
  // An inner lambda then captures what stands for it.
  if (file_.is(at - 1, "[") && file_.is(at + 1, "]")) {
    found_.respellings[at] = "&";
    return;
  }
  uses_of_object_.push_back(at);
  const bool is_dereferenced = file_.is(at - 1, "*") && file_.after(at - 2) == at + 2 &&
                               file_.is(at + 2, ".") && !file_.is_name(at - 3) &&
                               !file_.is(at - 3, ") > ]");
  const Range access = is_dereferenced ? Range{at - 2, at + 4} : Range{at, at + 3};
  const At name = access.end - 1;
  const LocalName* known = names.find_member(name);
  const bool is_data =
      (is_dereferenced || file_.is(at + 1, "->")) && file_.is_name(name) &&
      (known != nullptr ? known->kind < LocalName::Kind::type : !file_.is(access.end, "( ::"));
  needs_whole_object_ |= !is_data;
  if (!is_data) return;
  check_use_of_variable(access);
  accesses_.push_back(access);
}

/// Without its object, which may well hold what the device cannot have.
void OpenLambda::import_member(Range access, std::string_view object, Import::How how,
                               const VectorUses& vectors) {
  const std::string name =
      std::string(object).append(member_joint).append(file_[access.end - 1].text);
  for (At at = access.begin; at < access.end; ++at) found_.respellings[at] = " ";
  found_.respellings[access.end - 1] = name;
  file_.budget().spend(file_[access.begin], found_.imports.size());
  auto import = std::ranges::find(found_.imports, name, &Import::name);
  if (import == found_.imports.end()) {
    import = found_.imports.insert(import, {.name = name,
                                            .how = how,
                                            .initializer = file_.one_line(access),
                                            .may_lack_address = true});
  }
  import->is_used_whole |= !vectors.suits_view(access);
}

/// Gives false unless the body only picks data members of it.
bool OpenLambda::import_in_parts(std::string_view object, const VectorUses& vectors) {
  const std::vector<At>& uses = uses_of_hosts_objects_[object];
  const auto picks_data = [&](At at) {
    return file_.is(at + 1, ".") && file_.is_name(at + 2) && !file_.is(at + 3, "( ::") &&
           !file_.is(at - 2, "decltype");
  };
  if (uses.empty() || !std::ranges::all_of(uses, picks_data)) return false;
  for (const At at : uses) import_member({at, at + 3}, object, Import::How::by_reference, vectors);
  return true;
}

void OpenLambda::import_whole_object() {
  const std::string name(object_name);
  for (const At at : uses_of_object_) {
    found_.respellings[at] = file_.is(at, "this") ? " ::std::addressof(" + name + ')'
                                                  : name + '.' + std::string(file_[at].text);
  }
  found_.imports.push_back({name, how_to_capture_object(), "*this"});
}

Import::How OpenLambda::how_to_capture_object() const {
  const WrittenCapture* object = written("this");
  return object == nullptr || object->by_reference ? Import::How::by_reference
                                                   : Import::How::by_value;
}

Import::How OpenLambda::how_to_capture(const OuterUse& use) {
  using enum Import::How;
  const Import::How reference = use.is_seen_const ? by_const_reference : by_reference;
  const bool is_member = use.meaning.kind == LocalName::Kind::member;
  if (const WrittenCapture* capture = written(file_[use.at].text))
    return capture->by_reference ? reference : by_value;
  if (const WrittenCapture* object = is_member ? written("this") : nullptr)
    return object->by_reference ? reference : by_value;
  if (default_ != Default::none)
    return is_member || default_ == Default::reference ? reference : by_value;
  // The lambda compiled without a capture, so it uses only the value.
  if (use.meaning.is_const && !is_member) return use.meaning.is_guess ? constant : by_value;
  keep_on_host(use.at,
               "names " + frontend::in_quotes(file_[use.at].text) + " without capturing it");
  return not_at_all;
}

Import::How OpenLambda::how_to_import(const OuterUse& use) {
  using enum LocalName::Kind;
  switch (use.meaning.kind) {
    case variable:
    case member:
      return how_to_capture(use);
    case static_variable:
      return use.meaning.is_const || written(file_[use.at].text) != nullptr
                 ? Import::How::by_value
                 : Import::How::by_reference;
    case constant:
      return Import::How::constant;
    case static_constant:
      return Import::How::static_constant;
    case member_template:
      return Import::How::member_template;
    case static_member:
      return Import::How::static_member;
    case type:
      if (!whole_types_.contains(file_[use.at].text)) return Import::How::qualifier;
      if (!file_.is(use.at + 1, "<")) return Import::How::type;
      [[fallthrough]];
    default:
      keep_on_host(use.at, "uses " + frontend::in_quotes(file_[use.at].text) +
                               ", a function, template or pack that belongs to the code around it");
      return Import::How::not_at_all;
  }
}

void OpenLambda::import_written_captures() {
  using enum Import::How;
  const bool is_marked = found_.form == FoundLambda::Form::marked;
  for (const WrittenCapture& capture : written_) {
    // The types of the initialisers are asked for where the earlier names hide their namesakes.
    for (const Import& earlier : found_.imports) {
      if (!is_marked && file_.holds(capture.initializer, earlier.name)) {
        keep_on_host(capture.name, "gives one capture the name that another is initialised from");
      }
    }
    const std::string name(file_[capture.name].text);
    if (is_marked) {
      found_.imports.push_back({name, by_value});
      ++found_.listed;
    } else if (!capture.initializer.empty()) {
      found_.imports.push_back({name,
                                capture.by_reference ? reference_by_initializer : by_initializer,
                                file_.one_line(capture.initializer)});
    }
  }
}

void OpenLambda::finish() {
  using enum Import::How;
  if (is_mutable)
    keep_on_host(found_.body.begin, "is mutable, and work-items cannot share its state");
  import_written_captures();
  const bool is_plain = found_.form == FoundLambda::Form::plain;
  const VectorUses vectors(outline_, found_.body);
  const bool takes_object = is_plain && needs_whole_object_;
  if (takes_object) {
    import_whole_object();
  } else if (is_plain) {
    for (const Range access : accesses_)
      import_member(access, object_name, how_to_capture_object(), vectors);
  }
  for (const OuterUse& use : uses_) {
    const std::string name(file_[use.at].text);
    const LocalName::Kind kind = use.meaning.kind;
    const bool is_in_object = kind == LocalName::Kind::member || kind == LocalName::Kind::method;
    if (kind == LocalName::Kind::import || (takes_object && is_in_object)) continue;
    if (const auto listed = std::ranges::find(found_.imports, name, &Import::name);
        listed != found_.imports.end()) {
      listed->plain_type = use.meaning.plain_type;
      continue;
    }
    Import::How how = how_to_import(use);
    if (is_plain && (how == by_reference || how == by_const_reference) &&
        import_in_parts(file_[use.at].text, vectors))
      continue;
    // Only a lambda has captures, and a class has no place for a using-declaration.
    if ((found_.form >= FoundLambda::Form::name && how < constant) ||
        (found_.form == FoundLambda::Form::local_class && how > qualifier))
      how = not_at_all;
    found_.imports.push_back(
        {.name = name,
         .how = how,
         .is_guess = use.meaning.is_guess && (how == constant || how == static_constant),
         .may_lack_address = kind == LocalName::Kind::static_variable,
         .plain_type = use.meaning.plain_type,
         .owner = how == member_template || how == static_member ? use.meaning.owner : 0});
  }
  for (Import& import : found_.imports) {
    const WrittenCapture* capture = written(import.name);
    import.captured_at = capture != nullptr ? capture->name : found_.all.end;
    import.is_used_whole |= !vectors.all_suit_view(import.name);
  }
}

}  // namespace bolt::cl::detail::cxx
