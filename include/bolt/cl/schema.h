// One buffer that holds lengths, fields and arrays, with named access on both sides. See
// docs/kernels.md.
#pragma once

#include <boost/preprocessor/seq/for_each_i.hpp>
#include <boost/preprocessor/variadic/size.hpp>
#include <boost/preprocessor/variadic/to_seq.hpp>
#include <concepts>
#include <cstddef>
#include <string_view>
#include <utility>

#include "bolt/cl/clcode.h"
#include "bolt/cl/detail/shared/schema_place.h"
#include "bolt/cl/detail/source/spelling.h"
#include "bolt/cl/schema_layout.h"
#include "bolt/cl/view.h"

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and names

/// `BOLT_SCHEMA(name, fields...)`, in any namespace. A field is one of `length(Integer, name)`,
/// `value(T, name)`, `array(T, name, factors...)` and `padding(bytes)`; a factor is an earlier
/// length or a constant. Kernels and functors take a `name::view` or a `name::const_view`.
#define BOLT_SCHEMA(name, ...)                                                                   \
  BOLT_DETAIL_SCHEMA_CODE(struct name {                                                          \
    BOLT_DETAIL_FOR_FIELDS(TYPE, __VA_ARGS__)                                                    \
    template <class BoltByte>                                                                    \
    struct bolt_fields {                                                                         \
      ::bolt::cl::detail::SchemaPlace<BoltByte, BOOST_PP_VARIADIC_SIZE(__VA_ARGS__)> bolt_place; \
      operator bolt_fields<const unsigned char>() const { return {bolt_place.as_const()}; }      \
      BOLT_DETAIL_FOR_FIELDS(ACCESS, __VA_ARGS__)                                                \
    };                                                                                           \
    using view = bolt_fields<unsigned char>;                                                     \
    using const_view = bolt_fields<const unsigned char>;                                         \
  };)                                                                                            \
  constexpr std::string_view bolt_schema_text(name*) { return #name "(" #__VA_ARGS__ ")"; }      \
  constexpr std::size_t bolt_schema_lengths(name*) {                                             \
    return 0 BOLT_DETAIL_FOR_FIELDS(COUNT, __VA_ARGS__);                                         \
  }                                                                                              \
  inline void bolt_schema_fields(name* bolt_schema,                                              \
                                 ::bolt::cl::detail::LayoutBuilder& bolt_layout) {               \
    using BoltSchema = std::remove_pointer_t<decltype(bolt_schema)>;                             \
    BOLT_DETAIL_FOR_FIELDS(LAYOUT, __VA_ARGS__)                                                  \
  }

/// One more level of macro, so that the device is given the expanded text.
#define BOLT_DETAIL_SCHEMA_CODE(...) BOLT_DEVICE_CODE(__VA_ARGS__)

/// Expands `BOLT_DETAIL_<part>_<kind>(index, arguments...)` for each field `kind(arguments...)`.
#define BOLT_DETAIL_FOR_FIELDS(part, ...)                           \
  BOOST_PP_SEQ_FOR_EACH_I(BOLT_DETAIL_FIELD, BOLT_DETAIL_##part##_, \
                          BOOST_PP_VARIADIC_TO_SEQ(__VA_ARGS__))
#define BOLT_DETAIL_FIELD(step, part, i, field) \
  BOLT_DETAIL_FIELD_SPLIT(part, i, BOLT_DETAIL_NUMBERED(BOLT_DETAIL_KIND_, field))
#define BOLT_DETAIL_FIELD_SPLIT(...) BOLT_DETAIL_FIELD_CALL(__VA_ARGS__)
#define BOLT_DETAIL_FIELD_CALL(part, i, kind, ...) part##kind(i, __VA_ARGS__)
#define BOLT_DETAIL_KIND_length(...) bolt_length, __VA_ARGS__
#define BOLT_DETAIL_KIND_value(...) bolt_value, __VA_ARGS__
#define BOLT_DETAIL_KIND_array(...) bolt_array, __VA_ARGS__
#define BOLT_DETAIL_KIND_padding(...) bolt_padding, __VA_ARGS__

// The types are named outside the class of the accessors, so a field may share its type's name.
#define BOLT_DETAIL_TYPE_bolt_length(i, T, ...) using bolt_type_##i = T;
#define BOLT_DETAIL_TYPE_bolt_value BOLT_DETAIL_TYPE_bolt_length
#define BOLT_DETAIL_TYPE_bolt_array BOLT_DETAIL_TYPE_bolt_length
#define BOLT_DETAIL_TYPE_bolt_padding(i, bytes)

#define BOLT_DETAIL_ACCESS_bolt_length(i, T, name) \
  auto name() const { return bolt_place.template length<bolt_type_##i>(i); }
#define BOLT_DETAIL_ACCESS_bolt_value(i, T, name) \
  auto& name() const { return bolt_place.template array<bolt_type_##i>(i)[0]; }
#define BOLT_DETAIL_ACCESS_bolt_array(i, T, name, ...) \
  auto name() const { return bolt_place.template array<bolt_type_##i>(i); }
#define BOLT_DETAIL_ACCESS_bolt_padding(i, bytes)

#define BOLT_DETAIL_COUNT_bolt_length(...) +1
#define BOLT_DETAIL_COUNT_bolt_value(...)
#define BOLT_DETAIL_COUNT_bolt_array(...)
#define BOLT_DETAIL_COUNT_bolt_padding(...)

#define BOLT_DETAIL_LAYOUT_bolt_length(i, T, name) \
  [[maybe_unused]] const std::size_t name =        \
      bolt_layout.add_length<BoltSchema::bolt_type_##i>(#T, #name);
#define BOLT_DETAIL_LAYOUT_bolt_value(i, T, name) \
  bolt_layout.add<BoltSchema::bolt_type_##i>(#T, #name);
#define BOLT_DETAIL_LAYOUT_bolt_array(i, T, name, ...) \
  bolt_layout.add<BoltSchema::bolt_type_##i>(#T, #name, __VA_ARGS__);
#define BOLT_DETAIL_LAYOUT_bolt_padding(i, bytes) \
  bolt_layout.add<unsigned char>("padding", "", bytes);

// NOLINTEND(bugprone-macro-parentheses)

namespace bolt::cl {

namespace detail {

template <class Schema>
concept IsSchema = requires(Schema* schema) { bolt_schema_text(schema); };

template <class Schema, class... Lengths>
concept LengthsOf = IsSchema<Schema> && (std::integral<Lengths> && ...) &&
                    sizeof...(Lengths) == bolt_schema_lengths(static_cast<Schema*>(nullptr));

}  // namespace detail

/// How often a buffer's contents have changed sides. On a CPU device that may move no bytes.
struct copy_counts {
  std::size_t to_device = 0;
  std::size_t to_host = 0;

  friend bool operator==(const copy_counts&, const copy_counts&) = default;
};

/// The schema as it was written.
template <detail::IsSchema Schema>
inline constexpr std::string_view schema_text = bolt_schema_text(static_cast<Schema*>(nullptr));

/// Binds the schema's lengths, in order. Throws if one does not fit its field, or if the size
/// overflows.
template <class Schema, class... Lengths>
  requires detail::LengthsOf<Schema, Lengths...>
schema_layout layout_of(Lengths... lengths) {
  detail::LayoutBuilder builder(schema_text<Schema>, detail::type_spelling<Schema>,
                                {static_cast<std::size_t>(lengths)...});
  bolt_schema_fields(static_cast<Schema*>(nullptr), builder);
  return std::move(builder).layout();
}

/// Owns one device buffer, which starts with its lengths filled in and all else zero. It converts
/// to the schema's views, and `->` gives their accessors. Through a const buffer or a `const_view`
/// the contents are only read, so they need not be copied back.
template <detail::IsSchema Schema>
class schema_buffer {
 public:
  using view = typename Schema::view;
  using const_view = typename Schema::const_view;

  template <class... Lengths>
    requires detail::LengthsOf<Schema, Lengths...>
  explicit schema_buffer(Lengths... lengths) : schema_buffer(cl::layout_of<Schema>(lengths...)) {}

  /// Throws if `layout` is another schema's.
  explicit schema_buffer(schema_layout layout, const control& ctl = control::getDefault())
      : layout_(std::move(layout)),
        bytes_(detail::schema_bytes(schema_text<Schema>, detail::type_spelling<Schema>, layout_,
                                    ctl)) {}

  const schema_layout& layout() const { return layout_; }
  /// The whole buffer, as for saving it.
  cl::view<const unsigned char> bytes() const { return bytes_; }
  copy_counts copies() const {
    const detail::ViewedMemory& memory = *bytes().bolt_items().memory;
    return {memory.copies_to_device, memory.copies_to_host};
  }

  operator view() & { return fields<view>(bytes_); }
  operator const_view() const& { return fields<const_view>(bytes_); }

  detail::iterators::ElementCopy<view> operator->() { return {fields<view>(bytes_)}; }
  detail::iterators::ElementCopy<const_view> operator->() const {
    return {fields<const_view>(bytes_)};
  }

 private:
  template <class Fields, class Bytes>
  Fields fields(Bytes& bytes) const {
    Fields made{{bytes, {}}};
    detail::copy_extents(layout_, bytes.size(), made.bolt_place.extents);
    return made;
  }

  schema_layout layout_;
  device_vector<unsigned char> bytes_;
};

}  // namespace bolt::cl
