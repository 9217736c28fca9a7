// Wide accesses through any accessor, with no code of the accessor's own.
//
// `Held` keeps vectors of each array inside an accessor in registers. For each position it makes a
// copy of the accessor in which a `HeldItem` stands for each array, and the copy's own `load` or
// `store` does the rest. Once loops are unrolled, compilers fold all of this away.

#include "bolt/cl/detail/shared/members.h"
#include "kernels/thread/accessors.cl"
#include "kernels/thread/vectors.cl"

namespace bolt::kernels {

/// Item `k` of a work-item's vector in `row`.
struct Cursor {
  Index position;
  int row;
  int k;
  bool is_loaded;
  /// Whether the items just before and after the vector are loaded too.
  bool has_before;
  bool has_after;
  /// Whether the range is known to go on after this position.
  bool is_followed;
};

/// An array as it looks from one position. What no register has, comes from memory.
template <class T, int N>
struct HeldItem {
  using item_type = T;
  Array<T> array;
  T (&vector)[N];
  T (&neighbours)[2];
  uint& written;
  Cursor at;

  T load(Index i) const {
    if (at.is_loaded) {
      if (i == at.position) return vector[at.k];
      if (at.k > 0 && i == at.position - 1) return vector[at.k - 1];
      if (at.k + 1 < N && i == at.position + 1) return vector[at.k + 1];
      if (at.has_before && i == at.position - 1) return neighbours[0];
      if (at.has_after && i == at.position + 1) return neighbours[1];
    }
    return array.load(i);
  }

  template <class U>
  void store(Index i, const U& item) const {
    // A class's operator= from another type may keep part of the old item.
    if (i != at.position || (__is_class(T) && !__is_same(T, U))) return array.store(i, item);
    vector[at.k] = item;
    written |= 1U << at.k;
  }
};

/// A member with no array to hold. A large one is not worth copying.
template <class Part>
struct Untouched {
  static constexpr bool has_arrays = false;

  template <class Visit>
  void for_each_array(Part& /*part*/, Visit& /*visit*/) {}
  std::conditional_t<sizeof(Part) <= 16, Part, Part&> seen_from(Part& part, Cursor /*at*/) {
    return part;
  }
};

template <class P, class Part>
struct Held : Untouched<Part> {};

template <class P, class T>
struct Held<P, Array<T>> {
  static constexpr bool has_arrays = true;

  T items[P::rows][P::vector_width];
  T neighbours[P::rows][2];
  /// A bit for each item of the present row.
  uint written;

  template <class Visit>
  void for_each_array(Array<T>& array, Visit& visit) {
    visit(array, *this);
  }
  HeldItem<T, P::vector_width> seen_from(Array<T>& array, Cursor at) {
    return {array, items[at.row], neighbours[at.row], written, at};
  }
};

template <class Accessor>
constexpr unsigned members_out_of_step = 0;

template <class Accessor>
  requires requires { Accessor::out_of_step; }
constexpr unsigned members_out_of_step<Accessor> = Accessor::out_of_step;

template <class P, class Accessor, int M, class Part>
struct HeldMember {
  std::conditional_t<(members_out_of_step<Accessor> >> M & 1) != 0, Untouched<Part>, Held<P, Part>>
      held;
};

template <class P, class Accessor, class Numbers>
struct HeldMembers;

template <class P, template <class...> class Form, class T, class... Parts, int... M>
struct HeldMembers<P, Form<T, Parts...>, std::integer_sequence<int, M...>>
    : HeldMember<P, Form<T, Parts...>, M, Parts>... {
  using Accessor = Form<T, Parts...>;
  static constexpr bool has_arrays =
      (decltype(HeldMember<P, Accessor, M, Parts>::held)::has_arrays || ...);

  template <int Number, class Part>
  auto& held_of() {
    return static_cast<HeldMember<P, Accessor, Number, Part>&>(*this).held;
  }

  template <class Visit>
  void for_each_array(Accessor& accessor, Visit& visit) {
    if constexpr (requires { accessor.is_filled; }) {
      if (!accessor.is_filled) return;
    }
    (held_of<M, Parts>().for_each_array(member<M>(accessor), visit), ...);
  }

  decltype(auto) seen_from(Accessor& accessor, Cursor at) {
    if constexpr (has_arrays) {
      return Form<T, decltype(held_of<M, Parts>().seen_from(member<M>(accessor), at))...>{
          held_of<M, Parts>().seen_from(member<M>(accessor), at)...};
    } else {
      return Untouched<Accessor>().seen_from(accessor, at);
    }
  }
};

template <class Accessor>
concept IsAccessor = requires(Accessor& accessor) {
  accessor.load(0);
} || requires(Accessor& accessor, typename Accessor::item_type& item) { accessor.store(0, item); };

template <class P, template <class...> class Form, class T, class... Parts>
  requires(ComposedAccessor<Form<T, Parts...>> && IsAccessor<Form<T, Parts...>> &&
           sizeof...(Parts) > 0)
struct Held<P, Form<T, Parts...>>
    : HeldMembers<P, Form<T, Parts...>, std::make_integer_sequence<int, sizeof...(Parts)>> {};

}  // namespace bolt::kernels
