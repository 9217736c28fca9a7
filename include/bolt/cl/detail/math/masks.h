// Masks, and the operations that write only where one says.
#pragma once

#include <concepts>
#include <cstdint>
#include <ranges>
#include <utility>

#include "bolt/cl/detail/math/operation.h"
#include "bolt/cl/detail/shared/index_bounds.h"

namespace bolt::cl::detail::math {

enum class mask_layout : std::uint8_t {
  zero_based,
  one_based,
  /// The number of positions, then the positions, from 1.
  counted
};

template <class R>
concept Entries = Iterator<IteratorOf<R>> && std::integral<ItemOf<IteratorOf<R>>>;

/// What a mask's entries were found to be.
class MaskExtent {
 public:
  /// `entries` leaves out a leading count.
  MaskExtent(mask_layout layout, Index positions, accessors::IndexBounds entries)
      : base_(layout == mask_layout::zero_based ? 0 : 1),
        positions_(positions),
        entries_(entries) {}

  Index base() const { return base_; }
  Index positions() const { return positions_; }
  /// Throws unless every position is inside a vector of `length` items.
  void require_inside(const Request& request, Index length) const;

 private:
  Index base_;
  Index positions_;
  accessors::IndexBounds entries_;
};

/// Positions in a vector. The entries are read once, here, so that no later call must wait to check
/// them. A container is held by value; the entries behind a view or span must not change.
template <Entries Container>
class mask {
 public:
  mask(Container entries, mask_layout layout, const control& ctl = control::getDefault())
      : mask(Request{ctl, "math::mask", {}}, std::move(entries), layout) {}

  std::size_t size() const { return static_cast<std::size_t>(extent_.positions()); }

  /// These two are for the library's use.
  mask(const Request& request, Container entries, mask_layout layout)
      : entries_(std::move(entries)),
        skipped_(layout == mask_layout::counted ? 1 : 0),
        extent_(survey(request, layout)) {}

  /// The indices, from 0, for a vector of `length` items.
  auto bolt_indices(const Request& request, Index length) const {
    extent_.require_inside(request, length);
    return detail::combined(minus<Index>(), positions(extent_.positions()),
                            detail::constant(extent_.base()));
  }

 private:
  auto positions(Index count) const {
    return detail::converted<Index>(detail::source(std::begin(entries_) + skipped_, count));
  }

  MaskExtent survey(const Request& request, mask_layout layout) const {
    const Index count = math::length_of(request, entries_) - skipped_;
    if (layout == mask_layout::counted) {
      if (count < 0) refuse(request, "the mask is empty, and must start with its count");
      const ItemOf<IteratorOf<const Container>> stated = *std::begin(entries_);
      require_length(request, "the mask after its count", count, static_cast<Index>(stated));
    }
    const auto each = detail::make_accessor<accessors::UsedIndices, accessors::IndexBounds>(
        positions(count), accessors::Nothing());
    return {layout, count,
            engines::fold(request, count, each, accessors::IndexBounds(), accessors::JoinBounds())};
  }

  Container entries_;
  Index skipped_;
  MaskExtent extent_;
};

template <class M>
concept Mask = Entries<M> || requires(M& given) { []<class C>(const mask<C>&) {}(given); };

/// Calls `use` with a `mask`. Bare entries have the layout `bare`, and are checked now.
template <Mask M, class Use>
void with_mask(const Request& request, M& given, mask_layout bare, const Use& use) {
  if constexpr (Entries<M>) {
    use(mask(request.waiting(), std::ranges::subrange(std::begin(given), std::end(given)), bare));
  } else {
    use(given);
  }
}

struct MaskedCopy {
  template <MutableVector A, VectorLike<A> B, Mask M>
  void operator()(const Request& request, A& a, B& b, M& given) const {
    const Index length = math::length_of(request, a);
    const auto from = math::operand<RealOf<A>>(request, length, b).accessor;
    const auto to = detail::partial_sink(std::begin(a), length);
    require_no_overlap(request, detail::describe(from), detail::describe(to));
    math::with_mask(request, given, mask_layout::counted, [&](const auto& where) {
      const auto indices = where.bolt_indices(request, length);
      engines::copy(request, static_cast<Index>(where.size()),
                    detail::permuted(std::begin(b), indices),
                    detail::permuted(std::begin(a), indices, Access::write_some));
    });
  }
};

struct MaskedFill {
  template <MutableVector A, ScalarFor<A> S, Mask M>
  void operator()(const Request& request, A& a, S& s, M& given) const {
    const Index length = math::length_of(request, a);
    const auto value = math::operand<RealOf<A>>(request, length, s).accessor;
    const auto to = detail::partial_sink(std::begin(a), length);
    require_no_overlap(request, detail::describe(value), detail::describe(to));
    math::with_mask(request, given, mask_layout::one_based, [&](const auto& where) {
      engines::copy(
          request, static_cast<Index>(where.size()), value,
          detail::permuted(std::begin(a), where.bolt_indices(request, length), Access::write_some));
    });
  }
};

}  // namespace bolt::cl::detail::math
