#include "execution/terms.h"

#include <algorithm>
#include <utility>

#include "bolt/cl/detail/shared/zipped.h"
#include "bolt/cl/functional.h"
#include "execution/call.h"
#include "kernels/thread/wide_word.h"
#include "programs/type_facts.h"
#include "runtime/coherent_buffer.h"
#include "runtime/query.h"

namespace bolt::cl::detail {
namespace {

constexpr std::size_t vector_alignment = 16;

bool is_read_in_order(const Term& term) {
  return term.kind == Term::Kind::range && term.range.use.reach != Reach::indexed &&
         term.range.use.reach != Reach::single_item;
}

const CoherentBuffer& memory_of(const Range& range) {
  return static_cast<const CoherentBuffer&>(range.storage->memory());
}

/// Of a staged range's first item, up to a multiple of the alignment of buffers.
std::uintptr_t address_of(const Term& term) {
  const std::uintptr_t offset = static_cast<std::uintptr_t>(term.range.first) * term.type->size;
  if (term.range.storage == nullptr && term.range.host == nullptr) return offset;
  // A rehearsal binds no buffers.
  if (term.range.buffer == nullptr) return offset;
  if (stamp_of(term.range) != 0 && !memory_of(term.range).wraps_host_memory()) return offset;
  // A buffer that wraps host memory starts wherever that does.
  return offset + reinterpret_cast<std::uintptr_t>(
                      query<void*>(clGetMemObjectInfo, term.range.buffer, CL_MEM_HOST_PTR));
}

bool is_keyed(const Term& items) { return items.form == "Keyed"; }

std::size_t item_alignment(const Term& accessor) {
  if (accessor.type != nullptr) return accessor.type->alignment;
  std::size_t alignment = 1;
  for (const Term& member : accessor.parts) alignment = std::max(alignment, item_alignment(member));
  return alignment;
}

DeviceType::Needs needs_of(const Term& term) {
  auto needs = DeviceType::Needs::nothing;
  for_each_term(term, [&](const Term& part) {
    if (part.type != nullptr) needs = std::max(needs, part.type->facts().needs);
  });
  return needs;
}

}  // namespace

std::uint64_t stamp_of(const Range& range) {
  return range.storage == nullptr ? 0 : memory_of(range).stamp_of(range.buffer);
}

void move_items_as(const DeviceType& moved, Term& in, Term& out) {
  for (Term* array : {&in, &out}) {
    array->type = &moved;
    array->range.iterator_type = nullptr;
  }
}

Term in_whole_words(Term accessor) {
  const std::size_t size = accessor.type->size;
  if (accessor.kind == Term::Kind::range && (size == 8 || size == 16) &&
      address_of(accessor) % size == 0) {
    move_items_as(size == 8 ? device_type<cl_ulong>() : device_type<accessors::WideWord>(),
                  accessor, accessor);
  }
  return accessor;
}

Term array_term(const DeviceType& type, cl_mem buffer) {
  return {.kind = Term::Kind::range,
          .type = &type,
          .range = {.use = {.access = Access::read_write}, .buffer = buffer}};
}

Term scratch_term(Call& call, const DeviceType& type, Index count) {
  return array_term(type, call.scratch(count, type.size));
}

bool is_columns(const Term& accessor) {
  if (accessor.kind == Term::Kind::range) return true;
  return (is_keyed(accessor) || has_form<accessors::Zipped>(accessor) ||
          has_form<accessors::Linked>(accessor)) &&
         std::ranges::all_of(accessor.parts, is_columns);
}

bool is_few_columns(const Term& accessor) {
  constexpr int most_columns = 8;
  int columns = 0;
  for_each_term(accessor, [&](const Term& term) { columns += term.kind == Term::Kind::range; });
  return columns <= most_columns && is_columns(accessor);
}

Term scratch_like(Call& call, Term columns, Index count) {
  for_each_term(columns, [&](Term& term) {
    if (term.kind == Term::Kind::range) term = scratch_term(call, *term.type, count);
  });
  return columns;
}

Term from_position(Term arrays, Index first) {
  for_each_term(arrays, [first](Term& term) { term.range.first += first; });
  return arrays;
}

Term device_accessor_term(std::string_view form, std::initializer_list<TermRef> parts) {
  Term accessor{.kind = Term::Kind::accessor, .form = form};
  accessor.parts.reserve(parts.size());
  for (const TermRef part : parts) accessor.parts.push_back(part.term);
  return accessor;
}

const Term& nothing_term() {
  static constexpr accessors::Nothing nothing;
  static const Term& term = *new Term(describe(nothing));
  return term;
}

Term index_sum_term() {
  static constexpr plus<Index> sum;
  return describe(sum);
}

bool is_nothing(const Term& optional_view) { return optional_view.kind == Term::Kind::value; }

// NOLINTNEXTLINE(bugprone-return-const-ref-from-parameter): the terms outlive the sort
const Term& keys_of(const Term& items) { return is_keyed(items) ? items.parts[0] : items; }

const Term& values_of(const Term& items) {
  return is_keyed(items) ? items.parts[1] : nothing_term();
}

std::size_t item_bytes(const Term& accessor) {
  if (accessor.type != nullptr) return accessor.type->size;
  std::size_t bytes = 0;
  const auto pad_for = [&](const Term& aligned) {
    const std::size_t boundary = item_alignment(aligned);
    bytes += (boundary - bytes % boundary) % boundary;
  };
  for (const Term& member : accessor.parts) {
    pad_for(member);
    bytes += item_bytes(member);
  }
  pad_for(accessor);
  return bytes;
}

std::size_t widest_array_item(const Term& accessor) {
  std::size_t widest = 0;
  for_each_term(accessor, [&](const Term& term) {
    if (is_read_in_order(term)) widest = std::max(widest, term.type->size);
  });
  return widest;
}

bool is_aligned(const Term& accessor) {
  bool aligned = true;
  for_each_term(accessor, [&](const Term& term) {
    aligned &= !has_form<accessors::Strided>(term);
    if (!is_read_in_order(term) || term.range.buffer == nullptr) return;
    aligned &= address_of(term) % vector_alignment == 0;
  });
  return aligned;
}

Index position_in_memory(const Term& accessor) {
  const Term* widest = nullptr;
  for_each_term(accessor, [&](const Term& term) {
    if (is_read_in_order(term) && term.range.buffer != nullptr &&
        (widest == nullptr || term.type->size > widest->type->size)) {
      widest = &term;
    }
  });
  constexpr std::uintptr_t page = 4096;
  return widest == nullptr ? 0
                           : static_cast<Index>(address_of(*widest) % page / widest->type->size);
}

bool needs_work_item_for_each(const Request& request, const Term& in) {
  if (needs_of(in) == DeviceType::Needs::work_item_ids || uses_work_item_functions(request.cl_code))
    return true;
  // Generators are promised it, so they get it too where a macro or a file could hide the call.
  return has_form<accessors::Generated>(in) &&
         (in.parts[0].type->facts().code_may_change || !request.cl_code.empty() ||
          !request.ctl.getCompileOptions().empty());
}

}  // namespace bolt::cl::detail
