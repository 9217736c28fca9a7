// What the vector math refuses.
#include <algorithm>
#include <cstring>
#include <string>
#include <tuple>

#include "bolt/cl/detail/math/many.h"
#include "bolt/cl/detail/math/masks.h"
#include "execution/footprint.h"
#include "execution/terms.h"

namespace bolt::cl::detail::math {

using std::to_string;

namespace {

/// Whether two accessors name the same items in the same order.
bool are_alike(const Term& a, const Term& b) {
  if (a.kind != b.kind || a.type != b.type || a.form != b.form) return false;
  if (a.kind == Term::Kind::value) return std::memcmp(a.value, b.value, a.type->size) == 0;
  const auto start = [](const Range& range) {
    return std::tuple(range.storage, range.first, range.skew, range.host,
                      range.scattered.first_item, range.scattered.last_item);
  };
  return start(a.range) == start(b.range) && std::ranges::equal(a.parts, b.parts, are_alike);
}

}  // namespace

void require_length(const Request& request, std::string_view what, Index found, Index wanted) {
  if (found == wanted) return;
  refuse(request, "lengths differ: " + std::string(what) + " has " + to_string(found) +
                      " items, and must have " + to_string(wanted));
}

void require_no_overlap(const Request& request, const Term& in, const Term& out) {
  for_each_term(out, [&](const Term& written) {
    for_each_term(in, [&](const Term& read) {
      if (!may_overwrite(written, read, Scrutiny::every_item)) return;
      refuse(request, "the output overlaps an input");
    });
  });
}

void require_in_place_or_apart(const Request& request, const Term& in, const Term& out) {
  if (in.parts.empty()) return require_no_overlap(request, in, out);
  if (are_alike(in, out)) return;
  for (const Term& part : in.parts) require_in_place_or_apart(request, part, out);
}

HowMany::HowMany(const Request& request, std::optional<Index> j, Index scalars)
    : request_(request), count_(j.value_or(scalars)), is_all_(!j) {
  if (count_ < 0) refuse(request, "j is negative: " + to_string(count_));
  check("the array of scalars", scalars, 1);
}

void HowMany::check(std::string_view what, Index found, Index each) const {
  const bool is_enough = each == 0 || found / each >= count_;
  if (is_enough && (!is_all_ || found == count_ * each)) return;
  refuse(request_, "lengths differ: " + std::string(what) + " has " + to_string(found) +
                       " items, and must have " + (is_all_ ? "" : "at least ") + to_string(each) +
                       " for each of " + to_string(count_) + " vectors");
}

void MaskExtent::require_inside(const Request& request, Index length) const {
  const bool is_too_low = entries_.first < base_;
  if (positions_ == 0 || (!is_too_low && entries_.last - base_ <= length)) return;
  refuse(request, "mask entry " + to_string(is_too_low ? entries_.first : entries_.last - 1) +
                      " is out of range for a vector of " + to_string(length) +
                      " items, counted from " + to_string(base_));
}

}  // namespace bolt::cl::detail::math
