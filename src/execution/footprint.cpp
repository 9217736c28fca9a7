#include "execution/footprint.h"

#include <algorithm>
#include <limits>

#include "programs/terms.h"

namespace bolt::cl::detail {
namespace {

const void* place_of(const Range& range) {
  return range.buffer != nullptr ? static_cast<const void*>(range.buffer) : range.storage;
}

/// The same as comparing footprints, which most pairs do not need.
Overlap overlap(const Term& a, const Term& b, Scrutiny scrutiny = Scrutiny::ends) {
  if (place_of(a.range) != place_of(b.range)) return Overlap::apart;
  return Footprint(a, scrutiny).with(Footprint(b, scrutiny));
}

}  // namespace

Window touched(const Range& range) {
  return range.use.reach == Reach::indexed ? range.window()
                                           : Window{range.first, range.first + range.use.count};
}

Footprint::Footprint(const Term& term, std::span<const std::byte> bytes)
    : item_bytes_(term.type != nullptr ? static_cast<Index>(term.type->size) : 1),
      keeps_to_own_position_(term.range.use.reach == Reach::own_position) {
  add(reinterpret_cast<std::intptr_t>(bytes.data()), 0, std::ssize(bytes) / item_bytes_);
}

Footprint::Footprint(const Term& term, Scrutiny scrutiny)
    : Footprint(term, std::span<std::byte>()) {
  const Range& range = term.range;
  const ScatteredItems& scattered = range.scattered;
  const auto address = [](const void* item) { return reinterpret_cast<std::intptr_t>(item); };
  memory_ = place_of(range);
  if (range.storage != nullptr) {
    const auto [first, last] = touched(range);
    add(first * item_bytes_ + static_cast<Index>(range.skew), 0, last - first);
  } else if (range.buffer != nullptr) {
    // Scratch and staged host ranges keep no length, so they count as all of their buffer.
    extents_.push_back({0, std::numeric_limits<std::intptr_t>::max(), range.first * item_bytes_});
  } else if (range.host != nullptr) {
    // Of an indexed host range, only the start is known.
    add(address(range.host) + range.first * item_bytes_, 0,
        range.use.reach == Reach::indexed ? 1 : range.use.count);
  } else if (scattered.address != nullptr) {
    const Index last = range.use.count - 1;
    is_only_ends_ = scrutiny == Scrutiny::ends;
    add(address(scattered.first_item), 0, 1);
    for (Index i = 1; i < last && !is_only_ends_; ++i) {
      add(address(scattered.address(scattered.iterator, i)), i, 1);
    }
    if (last > 0) add(address(scattered.last_item), last, 1);
    std::ranges::sort(extents_, {}, &Extent::first);
  }
}

void Footprint::add(std::intptr_t first, Index position, Index count) {
  const Extent extent{first, first + count * item_bytes_, first - position * item_bytes_};
  if (!extents_.empty() && extents_.back().last == first &&
      extents_.back().origin == extent.origin) {
    extents_.back().last = extent.last;
  } else if (count > 0) {
    extents_.push_back(extent);
  }
}

Overlap Footprint::with(const Footprint& other) const {
  Overlap found = Overlap::apart;
  if (memory_ != other.memory_) return found;
  // Ends that agree with a contiguous range say nothing of the items between them.
  const bool go_in_step = keeps_to_own_position_ && other.keeps_to_own_position_ &&
                          item_bytes_ == other.item_bytes_ && is_only_ends_ == other.is_only_ends_;
  for (const Extent& theirs : other.extents_) {
    for (auto own = std::ranges::upper_bound(extents_, theirs.first, {}, &Extent::last);
         own != extents_.end() && own->first < theirs.last; ++own) {
      if (!go_in_step || own->origin != theirs.origin) return Overlap::crossing;
      found = Overlap::in_place;
    }
  }
  return found;
}

bool may_overwrite(const Term& written, const Term& read, Scrutiny scrutiny) {
  return written.range.use.access != Access::read && read.range.use.access == Access::read &&
         overlap(written, read, scrutiny) == Overlap::crossing;
}

bool is_written_by(const Term& in, const Term& out) {
  bool shares = false;
  for_each_term(out, [&](const Term& written) {
    if (written.range.use.access == Access::read) return;
    for_each_term(in,
                  [&](const Term& read) { shares |= overlap(written, read) != Overlap::apart; });
  });
  return shares;
}

}  // namespace bolt::cl::detail
