// From accessors to terms. A term points into the accessor it describes.
#pragma once

#include <array>
#include <cstddef>
#include <cstring>
#include <memory>
#include <new>
#include <type_traits>

#include "bolt/cl/detail/accessors/accessor_of.h"
#include "bolt/cl/detail/erasure/term.h"
#include "bolt/cl/detail/shared/members.h"
#include "bolt/cl/detail/source/spelling.h"

namespace bolt::cl::detail {

/// Room for a `T` that arrives as bytes, and so needs no default constructor.
template <class T>
struct alignas(T) BytesOf {
  std::array<std::byte, sizeof(T)> bytes;
  T* get() { return std::launder(reinterpret_cast<T*>(bytes.data())); }
};

template <class T>
T with_all_bytes_zero() {
  if constexpr (Bytewise<T>) {
    return *BytesOf<T>().get();
  } else {
    return T();
  }
}

template <class It>
ScatteredItems scattered_items(const It& first, const Use& use) {
  using T = ItemOf<It>;
  ScatteredItems items{
      .iterator = std::addressof(first),
      .items_are_separate = std::is_reference_v<std::iter_reference_t<It>>,
      .is_unfused_view = is_resident<It> || standard_views::views_device_data<It>()};
  if constexpr (std::is_lvalue_reference_v<std::iter_reference_t<It>>) {
    if (use.count > 0 && use.written == nullptr) {
      items.address = [](const void* iterator, Index i) -> const void* {
        return std::addressof((*static_cast<const It*>(iterator))[i]);
      };
      items.first_item = std::addressof(*first);
      items.last_item = std::addressof(first[use.count - 1]);
    }
  }
  if constexpr (Bytewise<T> && std::is_copy_constructible_v<T>) {
    items.read = [](const void* iterator, Index from, Index count, std::byte* to) {
      for (Index i = from; i < from + count; ++i, to += sizeof(T)) {
        const T item = (*static_cast<const It*>(iterator))[i];
        std::memcpy(to, static_cast<const void*>(std::addressof(item)), sizeof(T));
      }
    };
    if constexpr (OutputIterator<It> && std::is_assignable_v<std::iter_reference_t<It>, T&>) {
      items.write = [](const void* iterator, Index to, Index count, const std::byte* from) {
        for (Index i = to; i < to + count; ++i, from += sizeof(T)) {
          BytesOf<T> item;
          std::memcpy(item.bytes.data(), from, sizeof(T));
          (*static_cast<const It*>(iterator))[i] = *item.get();
        }
      };
    } else if constexpr (std::is_same_v<std::iter_reference_t<It>, T&>) {
      // As a map's items, in which for_each may change what is not const.
      items.write = [](const void* iterator, Index to, Index count, const std::byte* from) {
        for (Index i = to; i < to + count; ++i, from += sizeof(T)) {
          T& item = (*static_cast<const It*>(iterator))[i];
          std::memcpy(static_cast<void*>(std::addressof(item)), from, sizeof(T));
        }
      };
    }
  }
  return items;
}

template <class It>
Term describe(const Items<It>& items) {
  using T = ItemOf<It>;
  Term term{.kind = Term::Kind::range, .type = &device_type<T>(), .range = {.use = items.use}};
  if constexpr (is_device_iterator<It>) {
    term.range.storage = &items.first.storage();
    term.range.first = items.first.m_Index;
    term.range.iterator_type = &device_type<It>();
  } else if constexpr (is_view_iterator<It>) {
    const ViewedItems rest = items.first.rest(static_cast<std::size_t>(items.use.count));
    if (rest.memory != nullptr) term.range.storage = rest.memory->storage;
    term.range.first = static_cast<Index>(rest.byte_offset / sizeof(T));
    term.range.viewed = {term.range.first - items.first.index(),
                         term.range.first + static_cast<Index>(rest.count)};
    term.range.skew = rest.byte_offset % sizeof(T);
  } else if constexpr (std::is_pointer_v<It>) {
    term.range.host = reinterpret_cast<std::byte*>(const_cast<T*>(items.first));
  } else {
    term.range.scattered = detail::scattered_items(items.first, items.use);
  }
  return term;
}

struct HasCallOperator {
  void operator()();
};

/// Its `operator()` is ambiguous if `T` has one too, even a template or an overloaded one.
template <class T>
struct CallProbe : T, HasCallOperator {};  // NOLINT(misc-multiple-inheritance): never made

template <class T>
concept LargeFunctor = sizeof(T) > 1024 && std::is_class_v<T> && (requires {
                         &T::operator();
                       } || (!std::is_final_v<T> && !requires { &CallProbe<T>::operator(); }));

/// A functor or other plain value. One whose type is known only at run time offers `bolt_type()`.
template <class T>
Term describe(const T& value) {
  Term term{.value = static_cast<const void*>(std::addressof(value)),
            .is_large_functor = LargeFunctor<T>};
  if constexpr (requires { value.bolt_type(); }) {
    term.type = &value.bolt_type();
  } else {
    term.type = &device_type<T>();
  }
  return term;
}

template <template <class...> class Form>
inline constexpr std::string_view form_name =
    template_spelling<Form>.substr(template_spelling<Form>.rfind(':') + 1);

template <template <class...> class Form, class T, class... Parts>
  requires accessors::ComposedAccessor<Form<T, Parts...>>
Term describe(const Form<T, Parts...>& accessor) {
  Term term{.kind = Term::Kind::accessor, .type = &device_type<T>(), .form = form_name<Form>};
  term.parts.reserve(sizeof...(Parts));
  accessors::with_members(accessor, [&](const auto&... member) {
    (term.parts.push_back(detail::describe(member)), ...);
  });
  return term;
}

/// A call that leaves a generator's bytes as they are shows that no later one will change them.
template <class Generator>
bool keeps_state(const void* generator, bool may_try) {
  if (std::is_empty_v<Generator>) return false;
  if (!may_try || !Bytewise<Generator>) return !Functor<const Generator>;
  BytesOf<Generator> copy;
  std::memcpy(copy.bytes.data(), generator, sizeof(Generator));
  static_cast<void>((*copy.get())());
  return std::memcmp(copy.bytes.data(), generator, sizeof(Generator)) != 0;
}

template <class T, class Generator>
Term describe(const accessors::Generated<T, Generator>& accessor) {
  Term generator = detail::describe(accessor.generator);
  generator.keeps_state = &keeps_state<Generator>;
  return {.kind = Term::Kind::accessor,
          .type = &device_type<T>(),
          .form = form_name<accessors::Generated>,
          .parts = {generator}};
}

}  // namespace bolt::cl::detail
