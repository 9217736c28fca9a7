#include "bolt/cl/schema_layout.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <iomanip>
#include <ostream>
#include <sstream>

#include "bolt/cl/detail/error.h"

namespace bolt::cl {
namespace {

using Field = schema_layout::field;

constexpr auto most_bytes = static_cast<std::size_t>(std::numeric_limits<std::ptrdiff_t>::max());

std::string name_of(std::string_view schema) {
  return std::string(schema.substr(0, schema.find('(')));
}

[[noreturn]] void refuse_schema(std::string_view schema, const std::string& problem) {
  throw detail::Error(CL_INVALID_VALUE, "the schema " + name_of(schema) + ": " + problem);
}

std::string declaration_of(const Field& field) {
  std::string text = field.name.empty() ? field.type : field.type + " " + field.name;
  if (field.role == Field::kind::length) text.append(" = ").append(std::to_string(field.count));
  if (field.role == Field::kind::array)
    text.append("[").append(std::to_string(field.count)).append("]");
  return text;
}

}  // namespace

const Field& schema_layout::operator[](std::string_view name) const {
  const auto found = std::ranges::find(fields_, name, &Field::name);
  if (found == fields_.end())
    refuse_schema(schema_, "there is no field '" + std::string(name) + "'");
  return *found;
}

std::ostream& operator<<(std::ostream& out, const schema_layout& layout) {
  const std::string total = std::to_string(layout.bytes());
  const int width = std::max(static_cast<int>(total.size()), 6) + 2;
  std::ostringstream table;
  const auto row = [&](const std::string& offset, const std::string& bytes,
                       const std::string& what) {
    table << std::setw(width) << offset << std::setw(width) << bytes << "  " << what << '\n';
  };
  table << name_of(layout.schema()) << ": " << total << " bytes\n";
  row("offset", "bytes", "field");
  for (const Field& field : layout.fields()) {
    row(std::to_string(field.offset), std::to_string(field.bytes), declaration_of(field));
  }
  return out << table.view();
}

namespace detail {

LayoutBuilder::LayoutBuilder(std::string_view schema, std::string_view type,
                             std::initializer_list<std::size_t> lengths)
    : lengths_(lengths) {
  layout_.schema_ = schema;
  layout_.type_ = type;
}

void LayoutBuilder::place(std::string_view type, std::string_view name, std::size_t item_bytes,
                          std::size_t alignment, std::initializer_list<std::size_t> factors) {
  const std::size_t end = layout_.fields_.empty() ? 0 : layout_.bytes();
  const std::size_t offset = (end + alignment - 1) / alignment * alignment;
  const std::size_t most_items = (most_bytes - std::min(offset, most_bytes)) / item_bytes;
  std::size_t count = std::ranges::count(factors, 0U) == 0 ? 1 : 0;
  for (const std::size_t factor : factors) {
    if (count > 0 && factor > most_items / count) {
      refuse_schema(layout_.schema_, "the size of '" + std::string(name) + "' overflows");
    }
    count *= factor;
  }
  layout_.fields_.push_back({factors.size() == 0 ? Field::kind::value : Field::kind::array,
                             std::string(type), std::string(name), offset, count * item_bytes,
                             count});
}

std::size_t LayoutBuilder::bind_length(std::size_t largest) {
  Field& field = layout_.fields_.back();
  field.role = Field::kind::length;
  field.count = lengths_.at(bound_++);
  if (field.count > std::min(largest, most_bytes)) {
    refuse_schema(layout_.schema_, "the length '" + field.name + "', of type " + field.type +
                                       ", cannot be " +
                                       std::to_string(static_cast<std::ptrdiff_t>(field.count)));
  }
  return field.count;
}

device_vector<unsigned char> schema_bytes(std::string_view schema, std::string_view type,
                                          const schema_layout& layout, const control& ctl) {
  if (layout.bolt_type() != type)
    refuse_schema(schema, "it was given the layout of " + layout.bolt_type());
  device_vector<unsigned char> bytes(layout.bytes(), 0, CL_MEM_READ_WRITE, false, ctl);
  if (bytes.empty()) return bytes;
  std::byte* const on_host = view(bytes).bolt_items().memory->on_host(Access::write);
  std::memset(on_host, 0, bytes.size());
  static_assert(std::endian::native == std::endian::little, "a length is a count's first bytes");
  for (const Field& field : layout.fields()) {
    if (field.role == Field::kind::length) {
      std::memcpy(on_host + field.offset, &field.count, field.bytes);
    }
  }
  return bytes;
}

void copy_extents(const schema_layout& layout, std::size_t bytes, std::span<SchemaExtent> extents) {
  if (layout.fields().size() != extents.size() || layout.bytes() != bytes) {
    throw Error(CL_INVALID_VALUE, "the schema_buffer was moved from");
  }
  std::ranges::transform(layout.fields(), extents.begin(), [](const Field& field) {
    return SchemaExtent{field.offset, field.count};
  });
}

}  // namespace detail
}  // namespace bolt::cl
