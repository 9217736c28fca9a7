// Selection on the host. A first pass notes a bit for each item, and a second moves the items.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <memory>
#include <numeric>
#include <type_traits>
#include <utility>
#include <vector>

#include "bolt/cl/detail/compiler.h"
#include "bolt/cl/detail/host/chunks.h"
#include "bolt/cl/detail/host/moves.h"
#include "bolt/cl/detail/host/packing.h"
#include "bolt/cl/detail/shared/selection.h"

namespace bolt::cl::detail::on_host {

/// What a selection keeps.
class Verdicts {
 public:
  template <class Selection>
  Verdicts(Chunks chunks, const Selection& selection)
      : chunks_{chunks.count, (chunks.length + word_bits) / word_bits * word_bits, chunks.sharing},
        words_(new Word[static_cast<std::size_t>(chunks.count / word_bits) + 1]),
        before_(chunks_.size() + 1) {
    const auto test_chunk = [&](std::size_t chunk) {
      before_[chunk + 1] = test(selection, chunks_.first(chunk), chunks_.last(chunk), words_.get());
    };
    on_host::parallel_for(chunks_.size(), test_chunk, chunks_.sharing);
    std::partial_sum(before_.begin(), before_.end(), before_.begin());
  }

  accessors::SelectionCounts counts() const {
    return {before_.back(), chunks_.count - before_.back()};
  }

  /// Copies the first `room` of the kept items, or of the others.
  template <class In, class Out>
  void copy(bool kept, const In& in, const Out& out, Index room) const {
    const auto copy_chunk = [&](std::size_t chunk) {
      pack(kept, chunks_.first(chunk), before(kept, chunk), std::min(before(kept, chunk + 1), room),
           [own_in = in, own_out = out](Index from, Index to) mutable {
             own_out.store(to, own_in.load(from));
           });
    };
    on_host::parallel_for(chunks_.size(), copy_chunk, chunks_.sharing);
  }

  template <class Accessor>
  void remove(const Accessor& items) const {
    using T = typename Accessor::item_type;
    if (counts().rejected == 0) return;
    // This also stores the items that stay where they are, which only a plain array cannot tell.
    if constexpr (std::is_same_v<Accessor, Items<T*>> && SmallItem<T> &&
                  std::is_trivially_copy_assignable_v<T>) {
      if (chunks_.size() >= fewest_relayed && chunks_.sharing == Sharing::always) {
        const auto fill = [&](std::size_t chunk, T* buffer) {
          pack(true, chunks_.first(chunk), 0, kept_in(chunk),
               [own = items, buffer](Index from, Index to) mutable {
                 new (buffer + to) T(own.load(from));
               });
          return kept_in(chunk);
        };
        on_host::pack_parts<T>(chunks_.size(), chunks_.length, fill, items, counts().kept);
        return;
      }
    }
    // Each chunk closes its own gaps, and one thread then closes those between the chunks.
    const auto move = [own = items](Index from, Index to) mutable {
      if (from != to) own.store(to, on_host::take(own, from));
    };
    const auto close_gaps = [&](std::size_t chunk) {
      const Index first = chunks_.first(chunk);
      if (kept_in(chunk) < chunks_.last(chunk) - first)
        pack(true, first, first, first + kept_in(chunk), move);
    };
    on_host::parallel_for(chunks_.size(), close_gaps, chunks_.sharing);
    for (std::size_t chunk = 1; chunk < chunks_.size(); ++chunk) {
      move_all(chunks_.first(chunk), before_[chunk], kept_in(chunk), move);
    }
  }

  template <class Accessor>
  void partition_stably(const Accessor& items) const {
    using Taken = Buffer<typename Accessor::item_type>;
    std::vector<Taken> rejected(chunks_.size());
    const auto take_rejected = [&](std::size_t chunk, Accessor own) {
      const Index count = before(false, chunk + 1) - before(false, chunk);
      Taken taken;
      if constexpr (requires { taken.capacity(); }) taken.reserve(static_cast<std::size_t>(count));
      pack(false, chunks_.first(chunk), 0, count,
           [&](Index from, Index /*to*/) { taken.push_back(on_host::take(own, from)); });
      rejected[chunk].swap(taken);
    };
    const auto put_rejected = [&](std::size_t chunk, Accessor own) {
      Taken taken = std::move(rejected[chunk]);
      for (Index to = counts().kept + before(false, chunk); auto& item : taken)
        own.store(to++, std::move(item));
    };
    on_host::for_each_chunk(chunks_, take_rejected, items);
    remove(items);
    on_host::for_each_chunk(chunks_, put_rejected, items);
  }

  /// Swaps the nth item that is rejected with the nth that is kept but lies behind the kept ones'
  /// end.
  template <class Accessor>
  void partition(const Accessor& items) const {
    const Index kept = counts().kept;
    const Index in_place = kept_before(kept);
    if (in_place == kept) return;
    const Chunks swaps{kept - in_place, chunks_.length, chunks_.sharing};
    const auto swap_chunk = [&](std::size_t chunk, Accessor own) {
      Positions left = from_nth(false, swaps.first(chunk));
      Positions right = from_nth(true, in_place + swaps.first(chunk));
      for (Index i = swaps.first(chunk), last = swaps.last(chunk); i < last; ++i) {
        on_host::exchange(own, left.next(), own, right.next());
      }
    };
    on_host::for_each_chunk(swaps, swap_chunk, items);
  }

 private:
  using Word = std::uint64_t;
  static constexpr Index word_bits = 64;
  static constexpr std::size_t fewest_relayed = 32;

  /// Those of the items that are kept, or of the others, from the start of a word on.
  class Positions {
   public:
    Positions(const Word* words, bool kept, Index first)
        : words_(words), flip_(kept ? 0 : ~Word{0}), start_(first - word_bits) {}

    /// There must be one more.
    Index next() {
      while (left_ == 0) left_ = words_[static_cast<Word>(start_ += word_bits) / word_bits] ^ flip_;
      return start_ + std::countr_zero(std::exchange(left_, left_ & (left_ - 1)));
    }

   private:
    const Word* words_;
    Word flip_;
    Index start_;
    Word left_ = 0;
  };

  /// Sets the bits from `first`, which starts a word, and returns how many items are kept.
  template <class Selection>
  BOLT_DETAIL_VECTORISED static Index test(Selection selection, Index first, Index last,
                                           Word* words) {
    Index kept = 0;
    for (; first < last; first += word_bits) {
      std::array<std::uint8_t, word_bits> flags{};
      const auto note = [&](Index i) {
        flags[static_cast<std::size_t>(i)] = static_cast<std::uint8_t>(selection.load(first + i));
      };
      // The compiler can then drop any test for the first position.
      if (first > 0 && first + word_bits <= last) {
        for (Index i = 0; i < word_bits; ++i) note(i);
      } else {
        for (Index i = 0; i < word_bits && first + i < last; ++i) note(i);
      }
      kept += set_word(flags, words[first / word_bits]);
    }
    return kept;
  }

  /// One product gathers eight flags into a byte, and another adds them up.
  static Index set_word(const std::array<std::uint8_t, word_bits>& flags, Word& word) {
    constexpr Word gather =
        std::endian::native == std::endian::little ? 0x0102'0408'1020'4080 : 0x8040'2010'0804'0201;
    Word bits = 0;
    Word sums = 0;
    BOLT_DETAIL_UNROLL(8)
    for (unsigned i = 0; i < word_bits; i += 8) {
      Word eight = 0;
      std::memcpy(&eight, &flags[i], sizeof eight);
      bits |= (eight * gather >> 56U) << i;
      sums += eight;
    }
    word = bits;
    return static_cast<Index>(sums * 0x0101'0101'0101'0101 >> 56U);
  }

  template <class Move>
  BOLT_DETAIL_VECTORISED static void move_all(Index from, Index to, Index count, Move move) {
    for (Index i = 0; i < count; ++i) move(from + i, to + i);
  }

  /// Calls `move(from, to)` for each `to` up to `last`, with the positions of the kept items, or of
  /// the others, from `start` on.
  template <class Move>
  BOLT_DETAIL_VECTORISED void pack(bool kept, Index start, Index to, Index last, Move move) const {
    for (const Word* next = words_.get() + start / word_bits; to < last; start += word_bits) {
      Word word = kept ? *next++ : ~*next++;
      if (word == ~Word{0} && to + word_bits <= last) {
        for (Index i = 0; i < word_bits; ++i) move(start + i, to + i);
        to += word_bits;
        continue;
      }
      for (; word != 0 && to < last; word &= word - 1) move(start + std::countr_zero(word), to++);
    }
  }

  Index kept_in(std::size_t chunk) const { return before_[chunk + 1] - before_[chunk]; }
  Index before(bool kept, std::size_t chunk) const {
    return kept ? before_[chunk] : chunks_.first(chunk) - before_[chunk];
  }

  Index kept_before(Index position) const {
    const auto chunk = static_cast<std::size_t>(position / chunks_.length);
    Index kept = before_[chunk];
    for (Index i = chunks_.first(chunk); i < position; i += word_bits) {
      kept += std::popcount(words_.get()[i / word_bits]
                            << std::max<Index>(i + word_bits - position, 0));
    }
    return kept;
  }

  Positions from_nth(bool kept, Index n) const {
    std::size_t chunk = 0;
    while (before(kept, chunk + 1) <= n) ++chunk;
    Positions positions(words_.get(), kept, chunks_.first(chunk));
    for (Index i = before(kept, chunk); i < n; ++i) positions.next();
    return positions;
  }

  /// Each starts a word.
  Chunks chunks_;
  std::unique_ptr<Word[]> words_;  // NOLINT(modernize-avoid-c-arrays): a vector would clear them
  /// How many items are kept before each chunk.
  std::vector<Index> before_;
};

}  // namespace bolt::cl::detail::on_host
