#include "cxx/vector_uses.h"

#include <algorithm>

namespace bolt::cl::detail::cxx {

VectorUses::VectorUses(const Outline& outline, Range body)
    : outline_(outline), file_(outline.file()), body_(body) {
  for (At at = body.begin; at < body.end; ++at) {
    if (const auto inner = lambda_at(file_, {at, body.end}, false))
      inner_lambdas_.push_back(*inner);
  }
}

bool VectorUses::is_passed_as_view(Range use) const {
  if (!file_.is(use.begin - 1, "( { ,") || !file_.is(use.end, ") } ,")) return false;
  At open = use.begin - 1;
  while (open > body_.begin && file_.after(open) <= use.end) --open;
  file_.budget().spend(file_[open], use.begin - open);
  At callee = open - 1;
  // As in `view<int> items(v)`.
  if (file_.is_name(callee) && file_.is(callee - 1, "view > >>")) --callee;
  if (file_.is(callee, "> >>")) {
    const At end = callee + 1;
    while (callee > body_.begin && file_.after_angles(callee + 1, end) != end) --callee;
  }
  if (!file_.is_name(callee) || file_.is(callee - 1, ". ->")) return false;
  const std::vector<const Entry*>& overloads = outline_.named(file_[callee].text);
  if (file_.is(callee - 2, "std ranges") && file_.is(callee, "size ssize empty data begin end"))
    return true;
  if (overloads.empty()) return file_.is(callee, "view span");

  const std::size_t position = file_.items({open + 1, use.end}).size() - 1;
  return std::ranges::all_of(overloads, [&](const Entry* entry) {
    const Shape& shape = entry->shape;
    if (shape.kind == Shape::Kind::imports) return file_.is(callee, "view span");
    if (shape.declarators.size() != 1) return false;
    const std::vector<Shape> parameters = parameters_of(file_, shape.declarators[0].parameters);
    return position < parameters.size() &&
           is_among(path_at(file_, parameters[position].type).name, "view span");
  });
}

bool VectorUses::suits_view(Range use) const {
  file_.budget().spend(file_[use.begin], inner_lambdas_.size());
  for (const LambdaShape& inner : inner_lambdas_) {
    if (use.begin < inner.all.begin || use.begin >= inner.all.end) continue;
    if (use.begin < inner.captures.end && file_.is(use.end, ", ]"))
      return file_.is(use.begin - 1, "&") && file_.is(use.begin - 2, "[ ,");
    if (file_.is(inner.captures.begin, "=")) return false;
  }
  // A member that a view lacks does not compile.
  if (file_.is(use.end, "[ .")) return true;
  if (file_.is(use.begin - 1, ":") && file_.is(use.end, ")")) {
    At open = use.begin;
    while (open > body_.begin && file_.after(open) != use.end + 1) --open;
    const Range head{open + 1, use.begin};
    return file_.is(open - 1, "for") && file_.find(head, "?") == head.end;
  }
  return is_passed_as_view(use);
}

bool VectorUses::all_suit_view(std::string_view name) const {
  file_.budget().spend(file_[body_.begin], body_.size());
  for (At at = body_.begin; at < body_.end; ++at) {
    if (file_[at].is(name) && !file_.is(at - 1, ". -> ::") && !suits_view({at, at + 1}))
      return false;
  }
  return true;
}

}  // namespace bolt::cl::detail::cxx
