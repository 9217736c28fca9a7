// Tiles: the items that a work-group holds in registers at one time.

#include "kernels/arch/arch.cl"
#include "kernels/group/tile_grid.h"
#include "kernels/thread/held.cl"

namespace bolt::kernels {

/// Each of `Threads` work-items holds `Rows` vectors of `VectorWidth` items.
template <int Threads, int VectorWidth, int Rows>
struct TilePolicy {
  static constexpr int threads = Threads;
  static constexpr int vector_width = VectorWidth;
  static constexpr int rows = Rows;
  static constexpr int items = VectorWidth * Rows;
  static constexpr int tile = Threads * items;
};

/// How many of the `wanted` positions from `first` on come before `last`.
inline int num_valid(Index first, Index last, int wanted) {
  const Index left = last - first;
  return left >= wanted ? wanted : left > 0 ? static_cast<int>(left) : 0;
}

/// Where this work-item's item k is in a tile whose single items are striped over the group.
template <class P>
int striped(int k) {
  return k * P::threads + thread_id();
}

template <class P, class In, class T>
void load_striped(In& in, Index first, T (&items)[P::items]) {
#pragma unroll
  for (int k = 0; k < P::items; ++k) items[k] = in.load(first + striped<P>(k));
}

template <class P, class Out, class T>
void store_striped(Out& out, Index first, T (&items)[P::items]) {
#pragma unroll
  for (int k = 0; k < P::items; ++k) out.store(first + striped<P>(k), items[k]);
}

/// The first k that this work-item takes, so that a row of accesses at `first + k` starts with a
/// line of memory. It may be negative.
template <class P>
int first_by_lines(Index first) {
  return thread_id() - static_cast<int>(first & min(P::threads - 1, 31));
}

/// Calls `use(k)` on some work-item for each k below `count`.
template <class P, class Use>
void for_each_by_lines(Index first, int count, Use use) {
#pragma unroll 4
  for (int k = first_by_lines<P>(first); k < count; k += P::threads) {
    if (k >= 0) use(k);
  }
}

/// The same with `use(k, load(k))`. Several loads come first, since none could pass a store.
template <class P, int Batch = 4, class Load, class Use>
void for_each_by_lines(Index first, int count, Load load, Use use) {
  for (int start = first_by_lines<P>(first); start < count; start += Batch * P::threads) {
    decltype(load(0)) loaded[Batch];
#pragma unroll
    for (int row = 0; row < Batch; ++row) {
      const int k = start + row * P::threads;
      if (k >= 0 && k < count) loaded[row] = load(k);
    }
#pragma unroll
    for (int row = 0; row < Batch; ++row) {
      const int k = start + row * P::threads;
      if (k >= 0 && k < count) use(k, loaded[row]);
    }
  }
}

/// Where this work-item's item k is in a tile whose vectors are striped over the group, from its
/// item 0 on.
template <class P>
constexpr int vector_step(int k) {
  return k / P::vector_width * P::threads * P::vector_width + k % P::vector_width;
}

/// A full tile of that layout.
template <class P, bool IsAligned = true>
struct FullTile {
  using Policy = P;
  static constexpr bool is_full = true;
  Index first;

  static int offset(int k) { return thread_id() * P::vector_width + vector_step<P>(k); }
  /// The masks let a compiler fold an accessor's tests for position 0. They slow a scan by key,
  /// whose tiles are not known to be aligned.
  Index own_position() const {
    return IsAligned ? (first & LONG_MAX) + (offset(0) & INT_MAX) : first + offset(0);
  }
  bool has(int /*k*/) const { return true; }
  bool starts_with(int /*k*/) const { return false; }
  template <class T>
  bool goes_by_vectors(global const T* start) const {
    return IsAligned || starts_vector<P::vector_width>(start);
  }
};

/// The same with only the offsets from `skipped`, which is less than a vector, up to `end`.
template <class P>
struct PartialTile {
  using Policy = P;
  static constexpr bool is_full = false;
  Index first;
  int skipped;
  int end;

  static int offset(int k) { return FullTile<P>::offset(k); }
  Index own_position() const { return first + offset(0); }
  bool has(int k) const {
    return vector_step<P>(k) < end - offset(0) && (k >= P::vector_width || offset(k) >= skipped);
  }
  bool starts_with(int k) const { return k < P::vector_width && offset(k) == skipped; }
  template <class T>
  bool goes_by_vectors(global const T* /*start*/) const {
    return false;
  }
};

/// A tile of a `TileGrid`.
template <class P>
struct GridTile {
  using Short = TilePolicy<P::threads, P::vector_width, short_rows(P::rows)>;

  TileBounds bounds;

  int vectors() const { return (bounds.end + P::vector_width - 1) / P::vector_width; }
  bool is_full() const { return bounds.end - bounds.skipped == P::tile; }

  /// Calls `use` with it as a `FullTile` or as a `PartialTile`.
  template <class Use>
  void visit(Use use) const {
    if (is_full()) {
      use(FullTile<P, false>{bounds.first});
    } else {
      use(PartialTile<Short>{bounds.first, bounds.skipped, bounds.end});
    }
  }
};

template <class P>
GridTile<P> tile_of(TileGrid grid, int number) {
  return {grid.bounds(number, P::tile, GridTile<P>::Short::tile)};
}

/// Calls `use(accessor, position, k)` for each of this work-item's items, with an accessor that
/// serves that position from registers. `Loads` says whether the arrays are read.
template <bool Loads, class Accessor, class Tile, class Use>
void for_each_item(Accessor& accessor, Tile tile, Use use) {
  using P = typename Tile::Policy;
  constexpr int width = P::vector_width;
  constexpr int row_length = P::threads * width;
  constexpr int full_rows = Tile::is_full ? P::rows : 0;
  const Index own = tile.own_position();
  Held<P, Accessor> held;

  // All loads come first, so that they are in flight together.
  auto load = [&](auto& array, auto& registers) {
    registers.written = 0;
    if (!Loads) return;
    const auto* from = array.address(own);
    if (tile.goes_by_vectors(array.address(tile.first))) {
#pragma unroll
      for (int row = 0; row < P::rows; ++row)
        load_vector(from + row * row_length, registers.items[row]);
    } else {
#pragma unroll
      for (int k = 0; k < P::items; ++k) {
        if (tile.has(k)) registers.items[k / width][k % width] = from[vector_step<P>(k)];
      }
    }
    // Compilers drop these where the accessor looks at no neighbour.
#pragma unroll
    for (int row = 1; row < full_rows; ++row) {
      registers.neighbours[row][0] = from[row * row_length - 1];
      registers.neighbours[row - 1][1] = from[(row - 1) * row_length + width];
    }
  };
  held.for_each_array(accessor, load);

#pragma unroll
  for (int row = 0; row < P::rows; ++row) {
#pragma unroll
    for (int k = 0; k < width; ++k) {
      const Index position = own + (row * row_length + k);
      const Cursor cursor{position,
                          row,
                          k,
                          Loads,
                          row > 0 && row < full_rows,
                          row + 1 < full_rows,
                          row * width + k + 1 < full_rows * width};
      auto&& seen = held.seen_from(accessor, cursor);
      if (tile.has(row * width + k)) use(seen, position, row * width + k);
    }
    auto flush = [&](auto& array, auto& registers) {
      auto* to = array.address(own) + row * row_length;
      const bool has_all = Loads ? registers.written != 0 : registers.written == (1U << width) - 1;
      if (has_all && tile.goes_by_vectors(array.address(tile.first))) {
        store_vector(to, registers.items[row]);
      } else {
#pragma unroll
        for (int k = 0; k < width; ++k) {
          if ((registers.written >> k & 1) != 0) to[k] = registers.items[row][k];
        }
      }
      registers.written = 0;
    };
    held.for_each_array(accessor, flush);
  }
}

/// Loads in two rounds, for a `use` that keeps far less of an item than it reads.
template <class Accessor, class Tile, class Use>
void for_each_item_by_halves(Accessor& accessor, Tile tile, Use use) {
  using P = typename Tile::Policy;
  if constexpr (Tile::is_full && P::rows > 5) {
    using Front = TilePolicy<P::threads, P::vector_width, P::rows / 2>;
    using Back = TilePolicy<P::threads, P::vector_width, P::rows - Front::rows>;
    for_each_item<true>(accessor, FullTile<Front, false>{tile.first}, use);
    for_each_item<true>(accessor, FullTile<Back, false>{tile.first + Front::tile},
                        [&](auto& held, Index i, int k) { use(held, i, Front::items + k); });
  } else {
    for_each_item<true>(accessor, tile, use);
  }
}

template <class In, class Tile, class T, int N>
void load_tile(In& in, Tile tile, T (&items)[N]) {
  for_each_item<true>(in, tile, [&](auto& held, Index i, int k) { items[k] = held.load(i); });
}

template <class Out, class Tile, class T, int N>
void store_tile(Out& out, Tile tile, T (&items)[N]) {
  for_each_item<false>(out, tile, [&](auto& held, Index i, int k) { held.store(i, items[k]); });
}

/// Asks the cache for a full tile. Every work-item calls this.
template <class P, class Accessor>
void prefetch_tile(Accessor& accessor, Index first) {
  auto prefetch = [&](auto& array, auto& /*registers*/) {
    constexpr int line_bytes = 128;
    constexpr int lines = P::tile * sizeof(*array.data) / line_bytes;
    const auto* bytes = reinterpret_cast<global const uchar*>(array.address(first));
#pragma unroll
    for (int k = 0; k < (lines + P::threads - 1) / P::threads; ++k) {
      if (striped<P>(k) < lines) arch::prefetch_line(bytes + striped<P>(k) * line_bytes);
    }
  };
  Held<P, Accessor> unused;
  unused.for_each_array(accessor, prefetch);
}

/// Gives each item of the tile at `first` to `use` on some work-item. A short tile goes by vectors
/// to the first work-items.
template <class P, class In, class Use>
void visit_tile(In& in, Index first, Index last, bool aligned, Use use) {
  const int count = num_valid(first, last, P::tile);
  const auto use_held = [&](auto& held, Index i, int /*k*/) { use(held.load(i)); };
  if (count < P::tile) {
    for_each_item<true>(in, PartialTile<P>{first, 0, count}, use_held);
  } else if (aligned) {
    for_each_item<true>(in, FullTile<P>{first}, use_held);
  } else {
    typename In::item_type items[P::items];
    load_striped<P>(in, first, items);
#pragma unroll
    for (int k = 0; k < P::items; ++k) use(items[k]);
  }
}

/// A bit for each of a work-item's items.
template <class P>
struct ItemFlags {
  static constexpr int word_count = (P::items + 31) / 32;
  uint words[word_count];

  void clear() {
#pragma unroll
    for (int w = 0; w < word_count; ++w) words[w] = 0;
  }
  void set(int k, bool flag) {
    if (flag) words[k / 32] |= 1U << k % 32;
  }
  bool operator[](int k) const { return (words[k / 32] >> k % 32 & 1) != 0; }
  int count_in(int row) const {
    const int k = row * P::vector_width;
    return popcount(words[k / 32] & ((1U << P::vector_width) - 1) << k % 32);
  }
};

}  // namespace bolt::kernels
