// Where a class's fields lie, by the host's ABI, and how a C struct comes to the same bytes.
#pragma once

#include <string>
#include <vector>

#include "frontend/typed/types.h"

namespace bolt::cl::detail::frontend {

/// By the Itanium C++ ABI. `is_pod` is its notion: the class keeps its tail padding to itself.
void lay_out(Class& record, bool is_pod);

/// Only bases may overlap, and none has anything in its tail padding.
void lay_out_as_microsoft(Class& record);

/// Whether other fields may lie within this one. C cannot say that, so its struct holds this
/// field's own fields in its place.
inline bool is_spliced(const Field& field) {
  return field.may_overlap && field.type->record->lends_bytes();
}

inline bool takes_no_room(const Field& field) {
  return field.may_overlap && field.type->record->is_empty();
}

/// As `HostLayout::data_bytes`. Empty unless the type is one of the program's own classes.
std::string data_bytes_of(Type type);

/// A member of the C struct.
struct Slot {
  std::size_t offset = 0;
  std::size_t size = 0;
  /// Field indices, leading through spliced fields. Empty for padding that C would not add itself.
  std::vector<std::size_t> path{};
  const Field* field = nullptr;
};

/// Never empty. They give the class's layout in a struct that has its alignment.
std::vector<Slot> slots_of(const Class& record);

}  // namespace bolt::cl::detail::frontend
