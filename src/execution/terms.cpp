#include "execution/terms.h"

#include <algorithm>
#include <array>
#include <utility>

#include "bolt/cl/functional.h"
#include "execution/call.h"
#include "runtime/query.h"

namespace bolt::cl::detail {
namespace {

constexpr std::size_t vector_alignment = 16;

bool is_read_in_order(const Term& term) {
  return term.kind == Term::Kind::range && term.range.use.reach != Reach::indexed &&
         term.range.use.reach != Reach::single_item;
}

/// Of a staged range's first item, up to a multiple of the alignment of buffers.
std::uintptr_t address_of(const Term& term) {
  const std::uintptr_t offset = static_cast<std::uintptr_t>(term.range.first) * term.type->size;
  if (term.range.storage == nullptr && term.range.host == nullptr) return offset;
  // A buffer that wraps host memory starts wherever that does.
  return offset + reinterpret_cast<std::uintptr_t>(
                      query<void*>(clGetMemObjectInfo, term.range.buffer, CL_MEM_HOST_PTR));
}

struct ByteSpan {
  std::intptr_t first;
  std::intptr_t last;
};

/// The bytes that a range may touch, in its vector or in host memory.
ByteSpan footprint(const Term& term) {
  const Range& range = term.range;
  if (range.storage != nullptr && range.use.reach == Reach::indexed) {
    return {0, static_cast<std::intptr_t>(range.storage->size_bytes())};
  }
  const auto item = static_cast<std::intptr_t>(term.type->size);
  const std::intptr_t first = reinterpret_cast<std::intptr_t>(range.host) + range.first * item +
                              static_cast<std::intptr_t>(range.skew);
  // Of an indexed host range, only the start is known.
  return {first, first + (range.use.reach == Reach::indexed ? 1 : range.use.count) * item};
}

/// Whether a scattered range starts or ends among the items of another, other than in step with it.
bool meets(const Term& scattered, const Term& other) {
  const ScatteredItems& own = scattered.range.scattered;
  if (own.first_item == own.last_item) return false;
  if (other.range.host == nullptr) return own.first_item == other.range.scattered.last_item;
  const auto [first, last] = footprint(other);
  return std::ranges::any_of(std::array{own.first_item, own.last_item}, [&](const void* item) {
    const auto address = reinterpret_cast<std::intptr_t>(item);
    return first <= address && address < last;
  });
}

bool share_memory(const Range& a, const Range& b) {
  if (a.host != nullptr && b.host != nullptr) return true;
  if (a.scattered.first_item != nullptr) return a.scattered.first_item == b.scattered.first_item;
  if (a.buffer != nullptr) return a.buffer == b.buffer;
  return a.storage != nullptr && a.storage == b.storage;
}

}  // namespace

void move_items_as(const DeviceType& moved, Term& in, Term& out) {
  for (Term* array : {&in, &out}) {
    array->type = &moved;
    array->range.iterator_type = nullptr;
  }
}

Term array_term(const DeviceType& type, cl_mem buffer) {
  return {.kind = Term::Kind::range,
          .type = &type,
          .range = {.use = {.access = Access::read_write}, .buffer = buffer}};
}

Term scratch_term(Call& call, const DeviceType& type, Index count) {
  return array_term(type, call.scratch(count, type.size));
}

Term from_position(Term arrays, Index first) {
  for_each_term(arrays, [first](Term& term) { term.range.first += first; });
  return arrays;
}

Term device_view_term(std::string_view form, std::vector<Term> parts) {
  return {.kind = Term::Kind::view, .form = form, .parts = std::move(parts)};
}

const Term& nothing_term() {
  static constexpr views::Nothing nothing;
  static const Term& term = *new Term(describe(nothing));
  return term;
}

Term index_sum_term() {
  static constexpr plus<Index> sum;
  return describe(sum);
}

bool is_nothing(const Term& optional_view) { return optional_view.kind == Term::Kind::value; }

// NOLINTNEXTLINE(bugprone-return-const-ref-from-parameter): the terms outlive the sort
const Term& keys_of(const Term& items) { return items.parts.empty() ? items : items.parts[0]; }

const Term& values_of(const Term& items) {
  return items.parts.empty() ? nothing_term() : items.parts[1];
}

std::size_t item_bytes(const Term& view) {
  if (view.type != nullptr) return view.type->size;
  std::size_t bytes = 0;
  std::size_t alignment = 1;
  const auto pad_to = [&](std::size_t boundary) {
    bytes += (boundary - bytes % boundary) % boundary;
  };
  for (const Term& member : view.parts) {
    pad_to(member.type->alignment);
    bytes += member.type->size;
    alignment = std::max(alignment, member.type->alignment);
  }
  pad_to(alignment);
  return bytes;
}

std::size_t widest_array_item(const Term& view) {
  std::size_t widest = 0;
  for_each_term(view, [&](const Term& term) {
    if (is_read_in_order(term)) widest = std::max(widest, term.type->size);
  });
  return widest;
}

bool is_aligned(const Term& view) {
  bool aligned = true;
  for_each_term(view, [&](const Term& term) {
    aligned &= !has_form<views::Strided>(term);
    if (!is_read_in_order(term) || term.range.buffer == nullptr) return;
    aligned &= address_of(term) % vector_alignment == 0;
  });
  return aligned;
}

Index position_in_memory(const Term& view) {
  const Term* widest = nullptr;
  for_each_term(view, [&](const Term& term) {
    if (is_read_in_order(term) && term.range.buffer != nullptr &&
        (widest == nullptr || term.type->size > widest->type->size)) {
      widest = &term;
    }
  });
  constexpr std::uintptr_t page = 4096;
  return widest == nullptr ? 0
                           : static_cast<Index>(address_of(*widest) % page / widest->type->size);
}

bool is_written_by(const Term& a, const Term& b) {
  bool shares = false;
  for_each_term(a, [&](const Term& one) {
    for_each_term(b, [&](const Term& other) {
      shares |= one.range.buffer != nullptr && one.range.buffer == other.range.buffer &&
                other.range.use.access != Access::read;
    });
  });
  return shares;
}

DeviceType::Needs needs_of(const Term& term) {
  auto needs = DeviceType::Needs::nothing;
  for_each_term(term, [&](const Term& part) {
    if (part.type != nullptr) needs = std::max(needs, part.type->facts().needs);
  });
  return needs;
}

bool may_overwrite(const Term& written, const Term& read) {
  if (written.range.use.access == Access::read || read.range.use.access != Access::read)
    return false;
  if (meets(written, read) || meets(read, written)) return true;
  if (!share_memory(written.range, read.range)) return false;
  const ByteSpan a = footprint(written);
  const ByteSpan b = footprint(read);
  const bool in_place = written.range.use.reach == Reach::own_position &&
                        read.range.use.reach == Reach::own_position && a.first == b.first &&
                        written.type->size == read.type->size;
  return !in_place && std::max(a.first, b.first) < std::min(a.last, b.last);
}

}  // namespace bolt::cl::detail
