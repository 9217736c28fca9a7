// Making terms, the trees that stand for a call's arguments, and asking things of them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <string_view>
#include <vector>

#include "bolt/cl/detail/accessors/describe.h"
#include "bolt/cl/detail/call/request.h"
#include "programs/terms.h"

namespace bolt::cl::detail {

using Terms = std::initializer_list<const Term*>;

/// Items of `type` in a buffer of the library's.
Term array_term(const DeviceType& type, cl_mem buffer);

class Call;

/// The same in new scratch.
Term scratch_term(Call& call, const DeviceType& type, Index count);

/// Whether it is an array, or a zip or `Keyed` pair of such columns.
bool is_columns(const Term& accessor);

/// Whether it is so few columns that a kernel's arguments have room for several such accessors.
bool is_few_columns(const Term& accessor);

/// The same columns in new scratch.
Term scratch_like(Call& call, Term columns, Index count);

/// `CoherentBuffer::stamp_of` the buffer of a staged range, or zero if it is no vector's.
std::uint64_t stamp_of(const Range& range);

/// The items of a staged array, or of a `Keyed` pair of them, from `first` on.
Term from_position(Term arrays, Index first);

/// Lets a list name terms without copying them.
struct TermRef {
  TermRef(const Term& named) : term(named) {}  // NOLINT(google-explicit-constructor): see above
  const Term& term;
};

/// An accessor that exists only in kernels/, and works out its own item type.
Term device_accessor_term(std::string_view form, std::initializer_list<TermRef> parts);

template <template <class...> class Form, std::same_as<Term>... Parts>
Term accessor_term(const DeviceType* type, const Parts&... parts) {
  return {.kind = Term::Kind::accessor, .type = type, .form = form_name<Form>, .parts = {parts...}};
}

/// What stands where an optional accessor is absent.
const Term& nothing_term();
bool is_nothing(const Term& optional_view);

/// The operator that adds up counts.
Term index_sum_term();

template <template <class...> class Form>
bool has_form(const Term& term) {
  return term.form == form_name<Form>;
}

/// The two halves of what a sort moves: keys alone, or a `Keyed` pair.
const Term& keys_of(const Term& items);
const Term& values_of(const Term& items);

/// Replaces the item type of two arrays by `moved`.
void move_items_as(const DeviceType& moved, Term& in, Term& out);

/// For a staged accessor whose items move as bytes: an array of 8 or 16 bytes an item becomes one
/// of single words, if it starts where those may. Narrow stores with gaps between them are slow.
Term in_whole_words(Term accessor);

/// The size of an accessor's items, padding included.
std::size_t item_bytes(const Term& accessor);

/// The largest item of the arrays that `accessor` reads or writes in order, or 0 if there are none.
std::size_t widest_array_item(const Term& accessor);

/// Whether the arrays of a staged accessor may be accessed by vector loads and stores.
bool is_aligned(const Term& accessor);

/// How many items lie between an aligned address and the widest array of a staged accessor.
Index position_in_memory(const Term& accessor);

/// Bolt 1.x ran a work-item for each item, and functors take `get_global_id(0)` for its index.
bool needs_work_item_for_each(const Request& request, const Term& in);

}  // namespace bolt::cl::detail
