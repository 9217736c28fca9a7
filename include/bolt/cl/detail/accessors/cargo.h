// Items that a call only moves. They travel as bytes, so their type needs no device code.
#pragma once

#include <cstddef>
#include <tuple>
#include <type_traits>

#include "bolt/cl/detail/accessors/describe.h"
#include "bolt/cl/detail/shared/elements.h"
#include "bolt/cl/detail/shared/zipped.h"

namespace bolt::cl::detail {

/// Specialised for the accessors that pass items on unchanged. `Item` stands in for those, and
/// `retype` puts it into the accessor's term.
template <class Accessor>
struct Cargo {};

template <class Accessor>
concept PassesItemsOn = requires { typename Cargo<Accessor>::Item; };

template <class It>
struct Cargo<Items<It>> {
  using Item = MovedAs<ItemOf<It>>;
  static void retype(Term& term) {
    term.type = &device_type<Item>();
    term.range.iterator_type = nullptr;
  }
};

template <class T>
struct Cargo<accessors::Constant<T, T>> {
  using Item = MovedAs<T>;
  static void retype(Term& term) { term.type = term.parts[0].type = &device_type<Item>(); }
};

template <template <class...> class Form, class T, PassesItemsOn Source, class... Rest>
  requires(form_name<Form> == form_name<accessors::Permuted> ||
           form_name<Form> == form_name<accessors::Strided> ||
           form_name<Form> == form_name<accessors::Masked>)
struct Cargo<Form<T, Source, Rest...>> {
  using Item = typename Cargo<Source>::Item;
  static void retype(Term& term) {
    term.type = &device_type<Item>();
    Cargo<Source>::retype(term.parts[0]);
  }
};

template <class T, PassesItemsOn Head, PassesItemsOn Tail>
struct Cargo<accessors::Linked<T, Head, Tail>> {
  using Item = accessors::Link<typename Cargo<Head>::Item, typename Cargo<Tail>::Item>;
  static void retype(Term& term) {
    term.type = &device_type<Item>();
    Cargo<Head>::retype(term.parts[0]);
    Cargo<Tail>::retype(term.parts[1]);
  }
};

/// The tuple of `Earlier` and the `N` items of a chain.
template <std::size_t N, class Links, class... Earlier>
struct TupleOf : std::type_identity<std::tuple<Earlier..., Links>> {};

template <std::size_t N, class Head, class Tail, class... Earlier>
  requires(N > 1)
struct TupleOf<N, accessors::Link<Head, Tail>, Earlier...>
    : TupleOf<N - 1, Tail, Earlier..., Head> {};

template <class... T, PassesItemsOn Chain>
struct Cargo<accessors::Zipped<std::tuple<T...>, Chain>> {
  using Item = typename TupleOf<sizeof...(T), typename Cargo<Chain>::Item>::type;
  static void retype(Term& term) {
    term.type = &device_type<Item>();
    Cargo<Chain>::retype(term.parts[0]);
  }
};

/// `replace_copy_if` with a stencil.
template <class T, class Pred, class It, class Stencil>
  requires std::is_same_v<T, ItemOf<It>>
struct Cargo<accessors::Combined<T, accessors::Replacing<T, Pred, T>, Items<It>, Stencil>> {
  using Item = MovedAs<T>;
  static void retype(Term& term) {
    Term& replacing = term.parts[0];
    term.type = replacing.type = replacing.parts[1].type = &device_type<Item>();
    Cargo<Items<It>>::retype(term.parts[1]);
  }
};

template <class Accessor>
concept IgnoresItems = OneOf<Accessor, accessors::Nothing, accessors::Discarded<char>>;

/// Whether the items of `In` can travel to or beside those of `Other` as bytes.
template <class Other, class In>
concept SharesCargoOf =
    IgnoresItems<Other> || (std::is_same_v<typename Other::item_type, typename In::item_type> &&
                            std::is_same_v<typename Cargo<Other>::Item, typename Cargo<In>::Item>);

template <class Accessor>
using TermOf = Term;

template <class Accessor>
void retype_cargo(Term& term) {
  if constexpr (PassesItemsOn<Accessor>) Cargo<Accessor>::retype(term);
}

/// For a call that does nothing with the items of these accessors but move them between them.
template <class In, class... Others>
void move_as_bytes([[maybe_unused]] Term& in, [[maybe_unused]] TermOf<Others>&... others) {
  if constexpr (PassesItemsOn<In> && (SharesCargoOf<Others, In> && ...)) {
    detail::retype_cargo<In>(in);
    (detail::retype_cargo<Others>(others), ...);
  }
}

/// The values of an accessor of keys that are linked to values.
template <class Accessor>
struct Keyed {
  using Values = accessors::Nothing;
  static void retype(Term& /*term*/) {}
};

template <class T, class Keys, class V>
struct Keyed<accessors::Linked<T, Keys, V>> {
  using Values = V;
  static void retype(Term& term) {
    if constexpr (PassesItemsOn<V>) {
      term.type =
          &device_type<accessors::Link<typename Keys::item_type, typename Cargo<V>::Item>>();
      Cargo<V>::retype(term.parts[1]);
    }
  }
};

/// For a call that compares the items of these accessors. If they are keys with values, it only
/// moves the values.
template <class In, class... Others>
void move_values_as_bytes([[maybe_unused]] Term& in, [[maybe_unused]] TermOf<Others>&... others) {
  using Values = typename Keyed<In>::Values;
  if constexpr (PassesItemsOn<Values> &&
                (SharesCargoOf<typename Keyed<Others>::Values, Values> && ...)) {
    Keyed<In>::retype(in);
    (Keyed<Others>::retype(others), ...);
  }
}

}  // namespace bolt::cl::detail
