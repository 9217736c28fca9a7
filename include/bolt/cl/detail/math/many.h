// The operations on j vectors, which take them a batch at a time.
#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "bolt/cl/copy.h"
#include "bolt/cl/detail/accessors/linking.h"
#include "bolt/cl/detail/math/operation.h"
#include "bolt/cl/fill.h"

namespace bolt::cl::detail::math {

template <class List>
using ListedVector = std::remove_reference_t<decltype(*std::begin(std::declval<List&>()))>;

/// Vectors back to back in one block, or a list of them.
template <class Many, class Other>
concept VectorsLike = VectorLike<Many, Other> || VectorLike<ListedVector<Many>, Other>;

/// How many vectors a call uses: all there are, or else the first `j`.
class HowMany {
 public:
  /// `scalars` is the length of the array that has one for each vector.
  HowMany(const Request& request, std::optional<Index> j, Index scalars);

  Index get() const { return count_; }
  /// Throws unless `what`, of length `found`, has `each` items for each vector.
  void check(std::string_view what, Index found, Index each) const;

 private:
  const Request& request_;
  Index count_;
  bool is_all_;
};

/// Where each vector starts. They have `count` items, and none overlaps the output `out`.
template <class Many, class Out>
auto starts_of(const Request& request, Many& many, const HowMany& j, Index count, const Out& out) {
  const auto start = [&](Index k) {
    if constexpr (Vector<Many>) {
      return std::begin(many) + k * count;
    } else {
      auto& listed = *std::next(std::begin(many), k);
      require_length(request, "a vector of the list", math::length_of(request, listed), count);
      return std::begin(listed);
    }
  };
  if constexpr (Vector<Many>) {
    j.check("the block of vectors", math::length_of(request, many), count);
  } else {
    j.check("the list of vectors", std::distance(std::begin(many), std::end(many)), 1);
  }
  std::vector<decltype(start(0))> starts;
  const Term written = detail::describe(out);
  for (Index k = 0; k < j.get(); ++k) {
    const auto items = detail::source(starts.emplace_back(start(k)), count, Reach::anywhere);
    require_no_overlap(request, detail::describe(items), written);
  }
  return starts;
}

/// The vectors from number `first` on, or as many as a batch holds.
struct Batch {
  Index first;
  int size;

  /// `make(number of the slot's vector)`. An empty slot is made like the first, and never read.
  template <class Make>
  auto slot(int index, const Make& make) const {
    const auto accessor = make(first + (index < size ? index : 0)).accessor;
    return Formula{detail::make_accessor<accessors::Slot, typename decltype(accessor)::item_type>(
        accessor, index < size)};
  }
};

/// Calls `use(batch, slots...)` for each batch.
template <class Make, class Use>
void for_each_batch(Index vectors, const Make& make, const Use& use) {
  for (Index first = 0; first < vectors; first += accessors::batch_slots) {
    const Batch batch{first,
                      static_cast<int>(std::min<Index>(accessors::batch_slots, vectors - first))};
    [&]<int... I>(std::integer_sequence<int, I...>) {
      use(batch, batch.slot(I, make)...);
    }(std::make_integer_sequence<int, accessors::batch_slots>());
  }
}

struct AddMany {
  template <MutableVector X, VectorsLike<X> P, VectorLike<X> Alpha>
  void operator()(const Request& request, X& x, P& p, Alpha& alpha,
                  std::optional<Index> first_j = {}) const {
    const Index count = math::length_of(request, x);
    const HowMany j(request, first_j, math::length_of(request, alpha));
    const auto out = detail::sink<RealOf<X>>(std::begin(x), count);
    const auto starts = math::starts_of(request, p, j, count, out);
    const auto factors = detail::source(std::begin(alpha), j.get(), Reach::anywhere);
    require_no_overlap(request, detail::describe(factors), detail::describe(out));

    const auto term = [&](Index k) {
      return math::scalar_at(std::begin(alpha) + k) *
             Formula{detail::source(starts[static_cast<std::size_t>(k)], count)};
    };
    math::for_each_batch(j.get(), term, [&](Batch /*batch*/, auto... terms) {
      const Formula old{detail::source(std::begin(x), count)};
      engines::copy(request, count, (old + ... + terms).accessor, out);
    });
  }
};

struct DotMany {
  template <MutableVector H, VectorLike<H> W, VectorsLike<H> V, VectorLike<H> Mult>
  void operator()(const Request& request, H& h, W& w, V& v, Mult& mult,
                  std::optional<Index> first_j = {}) const {
    using T = RealOf<H>;
    const Index count = math::length_of(request, w);
    const HowMany j(request, first_j, math::length_of(request, h));
    const auto sums_from = [&](Index first, Index sums) {
      return detail::sink<T>(std::begin(h) + first, sums, Reach::anywhere);
    };
    const auto all_sums = sums_from(0, j.get());
    const auto starts = math::starts_of(request, v, j, count, all_sums);
    const auto shared = math::operand<T>(request, count, w).accessor;
    const auto weights = math::operand<T>(request, count, mult).accessor;
    require_no_overlap(request, detail::describe(detail::linked(shared, weights)),
                       detail::describe(all_sums));
    if (count == 0) return void(algorithms::fill_n_body(request, std::begin(h), j.get(), T(0)));

    const auto items = [&](Index k) {
      return Formula{detail::source(starts[static_cast<std::size_t>(k)], count)};
    };
    math::for_each_batch(j.get(), items, [&](Batch batch, auto... slots) {
      engines::reduce_into(
          request, count,
          detail::applied(accessors::WeightedProducts(), shared, weights, slots.accessor...),
          accessors::AddBatchSums(),
          detail::make_accessor<accessors::FilledSums, accessors::BatchSums<T>>(
              sums_from(batch.first, batch.size), batch.size));
    });
  }

  template <MutableVector H, VectorLike<H> W, VectorsLike<H> V, VectorLike<H> Mult,
            AllReduce<RealOf<H>> Hook>
  void operator()(const Request& request, H& h, W& w, V& v, Mult& mult,
                  std::optional<Index> first_j, Hook& all_reduce) const {
    const HowMany j(request, first_j, math::length_of(request, h));
    std::vector<RealOf<H>> sums(static_cast<std::size_t>(j.get()));
    (*this)(request.waiting(), sums, w, v, mult, first_j);
    all_reduce(std::span(sums));
    algorithms::copy_body(request, sums.begin(), sums.end(), std::begin(h));
  }

  template <MutableVector H, VectorLike<H> W, VectorsLike<H> V, VectorLike<H> Mult,
            AllReduce<RealOf<H>> Hook>
  void operator()(const Request& request, H& h, W& w, V& v, Mult& mult, Hook& all_reduce) const {
    (*this)(request, h, w, v, mult, std::nullopt, all_reduce);
  }
};

}  // namespace bolt::cl::detail::math
