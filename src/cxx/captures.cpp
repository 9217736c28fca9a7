#include "cxx/captures.h"

#include <algorithm>

namespace bolt::cl::detail::cxx {

OpenLambda::OpenLambda(const Preprocessed& file, FoundLambda& found, Range captures,
                       std::size_t level)
    : file_(file), found_(found), level_(level) {
  for (const Range item : file.items(captures)) {
    if (item.size() == 1 && file.is(item.begin, "= &")) {
      default_ = file.is(item.begin, "=") ? Default::copy : Default::reference;
      continue;
    }
    WrittenCapture capture{item.begin, file.is(item.begin, "& this")};
    while (capture.name + 1 < item.end && file.is(capture.name, "& * ...")) ++capture.name;
    const At next = capture.name + 1;
    if (next < item.end && file.is(next, "=")) capture.initializer = {next + 1, item.end};
    if (next < item.end && file.is(next, "( {")) capture.initializer = file.inside(next);
    if (file.is(capture.name - 1, "...") || file.is(next, "..."))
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
void OpenLambda::check_use_of_variable(const OuterUse& use) {
  const At at = use.at;
  const std::string name = frontend::in_quotes(file_[at].text);
  const bool is_target =
      file_.is(at + 1, "= += -= *= /= %= &= |= ^= <<= >>=") && !file_.is(at - 1, "*");
  const bool is_stepped =
      file_.is(at + 1, "++ --") || (file_.is(at - 1, "++ --") && !file_.is(at + 1, "[ -> . ("));
  if (is_target || is_stepped) keep_on_host(at, "writes to the host's variable " + name);
  if (file_.is(at - 2, "decltype") && file_.is(at + 1, ")")) {
    keep_on_host(at,
                 "takes decltype of its capture " + name + ": name the type outside the lambda");
  }
}

void OpenLambda::note(const OuterUse& use) {
  const LocalName::Kind kind = use.meaning.kind;
  if (use.at >= found_.body.begin && kind != LocalName::Kind::type &&
      kind != LocalName::Kind::constant && kind != LocalName::Kind::static_constant) {
    check_use_of_variable(use);
  }
  file_.budget().spend(file_[use.at], uses_.size());
  const auto is_same = [&](const OuterUse& other) {
    return file_[other.at].is(file_[use.at].text);
  };
  if (std::ranges::none_of(uses_, is_same)) uses_.push_back(use);
}

void OpenLambda::note_any_address(At at) {
  if (at < found_.body.begin || compared_address_ || file_.is(at + 1, "[ . -> (")) return;
  Range address{at - 1, at + 1};
  if (file_.is(at - 2, "addressof")) {
    address = {file_.is(at - 3, "::") ? at - 4 : at - 2, at + 2};
  } else if (!file_.is(at - 1, "&") ||
             !file_.is(at - 2, "( , { = ? : && || - == != < > <= >= return")) {
    return;
  }
  constexpr std::string_view comparisons = "- == != < > <= >=";
  // An address that is stored may be compared later.
  if (file_.is(address.begin - 1, comparisons) || file_.is(address.end, comparisons) ||
      file_.is(address.begin - 1, "=") || file_.holds(found_.body, "distance"))
    compared_address_ = at;
}

/// On the host, an item may be the very variable that is captured, or a part of it.
void OpenLambda::check_addresses() {
  using enum Import::How;
  const auto is_reference = [](const Import& import) {
    return import.how == by_reference || import.how == by_const_reference ||
           import.how == reference_by_initializer;
  };
  if (!compared_address_ || std::ranges::none_of(found_.imports, is_reference)) return;
  keep_on_host(*compared_address_,
               "depends on the address of " + frontend::in_quotes(file_[*compared_address_].text) +
                   ", and the device has a copy of what it captures by reference");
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
    case type:
      if (!file_.is(use.at + 1, "<")) return Import::How::type;
      [[fallthrough]];
    default:
      keep_on_host(use.at, "uses " + frontend::in_quotes(file_[use.at].text) +
                               ", a function, template or pack that belongs to the code around it");
      return Import::How::not_at_all;
  }
}

void OpenLambda::finish() {
  using enum Import::How;
  if (is_mutable)
    keep_on_host(found_.body.begin, "is mutable, and work-items cannot share its state");
  const bool is_marked = found_.form == FoundLambda::Form::marked;
  for (const WrittenCapture& capture : written_) {
    // The types of the initialisers are asked for where the earlier names hide their namesakes.
    for (const Import& earlier : found_.imports) {
      if (!is_marked && file_.holds(capture.initializer, earlier.name)) {
        keep_on_host(capture.name, "gives one capture the name that another is initialised from");
      }
    }
    const std::string_view name = file_[capture.name].text;
    if (is_marked) {
      found_.imports.push_back({name, by_value});
      ++found_.listed;
    } else if (!capture.initializer.empty()) {
      found_.imports.push_back({name,
                                capture.by_reference ? reference_by_initializer : by_initializer,
                                capture.initializer});
    }
  }
  for (const OuterUse& use : uses_) {
    const std::string_view name = file_[use.at].text;
    if (use.meaning.kind == LocalName::Kind::import ||
        std::ranges::count(found_.imports, name, &Import::name) > 0)
      continue;
    Import::How how = how_to_import(use);
    if (found_.form == FoundLambda::Form::local_class && how < constant) how = not_at_all;
    found_.imports.push_back(
        {name, how, {}, use.meaning.is_guess && (how == constant || how == static_constant)});
  }
  for (const OuterUse& use : uses_) {
    const auto import = std::ranges::find(found_.imports, file_[use.at].text, &Import::name);
    if (import != found_.imports.end()) import->plain_type = use.meaning.plain_type;
  }
  check_addresses();
  for (Import& import : found_.imports) {
    const WrittenCapture* capture = written(import.name);
    import.captured_at = capture != nullptr ? capture->name : found_.all.end;
  }
}

}  // namespace bolt::cl::detail::cxx
