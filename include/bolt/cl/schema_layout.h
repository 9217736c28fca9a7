// A schema bound to its lengths.
#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <iosfwd>
#include <limits>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "bolt/cl/detail/erasure/device_type.h"
#include "bolt/cl/detail/shared/schema_place.h"
#include "bolt/cl/device_vector.h"

namespace bolt::cl {

namespace detail {
class LayoutBuilder;
}

/// Where each field lies. Fields are in order, each aligned for its type.
class schema_layout {
 public:
  struct field {
    enum class kind : std::uint8_t { length, value, array };

    kind role;
    std::string type;
    /// Empty for padding.
    std::string name;
    std::size_t offset;
    std::size_t bytes;
    /// The number of items, or a length's value.
    std::size_t count;

    friend bool operator==(const field&, const field&) = default;
  };

  /// The schema as it was written.
  const std::string& schema() const { return schema_; }
  /// Schemas in two namespaces may be written alike.
  const std::string& bolt_type() const { return type_; }
  const std::vector<field>& fields() const { return fields_; }
  /// Throws if there is no such field.
  const field& operator[](std::string_view name) const;
  std::size_t bytes() const { return fields_.back().offset + fields_.back().bytes; }

  friend bool operator==(const schema_layout&, const schema_layout&) = default;
  /// Prints a table.
  friend std::ostream& operator<<(std::ostream& out, const schema_layout& layout);

 private:
  friend class detail::LayoutBuilder;
  schema_layout() = default;

  std::string schema_;
  std::string type_;
  std::vector<field> fields_;
};

namespace detail {

class LayoutBuilder {
 public:
  LayoutBuilder(std::string_view schema, std::string_view type,
                std::initializer_list<std::size_t> lengths);

  /// Gives the length's value.
  template <class T>
  std::size_t add_length(std::string_view type, std::string_view name) {
    static_assert(std::is_integral_v<T>, "a schema's length is an integer");
    place(type, name, sizeof(T), alignof(T), {});
    return bind_length(static_cast<std::size_t>(std::numeric_limits<T>::max()));
  }

  template <class T, class... Factors>
  void add(std::string_view type, std::string_view name, Factors... factors) {
    static_assert(Bytewise<T> && !std::is_pointer_v<T>, "a schema's fields are moved as bytes");
    static_assert((std::is_integral_v<Factors> && ...), "an array's factors are integers");
    place(type, name, sizeof(T), alignof(T), {static_cast<std::size_t>(factors)...});
  }

  schema_layout layout() && { return std::move(layout_); }

 private:
  void place(std::string_view type, std::string_view name, std::size_t item_bytes,
             std::size_t alignment, std::initializer_list<std::size_t> factors);
  std::size_t bind_length(std::size_t largest);

  schema_layout layout_;
  std::vector<std::size_t> lengths_;
  std::size_t bound_ = 0;
};

/// The bytes of a new buffer. Throws unless `layout` is of `schema`.
device_vector<unsigned char> schema_bytes(std::string_view schema, std::string_view type,
                                          const schema_layout& layout, const control& ctl);

/// Throws if the buffer, of `bytes`, was moved from.
void copy_extents(const schema_layout& layout, std::size_t bytes, std::span<SchemaExtent> extents);

}  // namespace detail
}  // namespace bolt::cl
