// A copy through indices whose output may land on what it has yet to read.
#pragma once

#include <optional>
#include <type_traits>
#include <utility>
#include <vector>

#include "bolt/cl/detail/accessors/accessor_of.h"

namespace bolt::cl::detail::on_host {

template <class Accessor, template <class...> class Form>
inline constexpr bool has_form = false;
template <template <class...> class Form, class... Parts>
inline constexpr bool has_form<Form<Parts...>, Form> = true;

template <class Accessor>
inline constexpr bool uses_indices = false;
template <template <class...> class Form, class... Parts>
inline constexpr bool uses_indices<Form<Parts...>> =
    has_form<Form<Parts...>, accessors::Permuted> || (uses_indices<Parts> || ...);

/// The accessor under an output's masks and indices.
template <class Out>
auto& destination(Out& out) {
  if constexpr (has_form<Out, accessors::Masked> || has_form<Out, accessors::Permuted>) {
    return on_host::destination(out.items);
  } else {
    return out;
  }
}

/// Where in its `destination` the output puts item i, unless a mask rejects it.
template <class Out>
std::optional<Index> place_of(Out& out, Index i) {
  if constexpr (has_form<Out, accessors::Masked>) {
    return out.mask.load(i) ? on_host::place_of(out.items, i) : std::nullopt;
  } else if constexpr (has_form<Out, accessors::Permuted>) {
    return on_host::place_of(out.items, static_cast<Index>(out.indices.load(i)));
  } else {
    return i;
  }
}

/// Reads every item, index and mask before it writes, as the device does.
template <class In, class Out>
void copy_from_snapshot(Index count, In in, Out out) {
  std::vector<std::pair<Index, std::remove_cvref_t<decltype(in.load(0))>>> pending;
  for (Index i = 0; i < count; ++i) {
    if (const auto place = on_host::place_of(out, i)) pending.emplace_back(*place, in.load(i));
  }
  for (auto& [place, item] : pending) on_host::destination(out).store(place, std::move(item));
}

}  // namespace bolt::cl::detail::on_host
