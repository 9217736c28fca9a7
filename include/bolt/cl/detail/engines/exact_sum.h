// The engine that adds floating-point numbers with no rounding. It always waits.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <concepts>
#include <cstdint>
#include <limits>
#include <vector>

#include "bolt/cl/detail/engines/base.h"
#include "bolt/cl/detail/host/chunks.h"
#include "bolt/cl/detail/shared/exact_sum.h"

namespace bolt::cl::detail::on_device {
/// `out` gets the words of the items' `ExactSum`.
void sum_exactly(const Request& request, Index count, Term& in, Term& out);
}  // namespace bolt::cl::detail::on_device

namespace bolt::cl::detail {

template <class T>
concept ExactlySummable = std::same_as<T, float> || std::same_as<T, double>;

/// Totals may be added word by word after `carry`.
template <ExactlySummable T>
class ExactTotal {
  using Bits = UnsignedOfSize<sizeof(T)>;
  using Sum = accessors::ExactSum<Bits>;

 public:
  std::array<Index, Sum::word_count> words{};

  template <class In>
  void add(In& in, Index first, Index last) {
    typename Sum::Extremes extremes{0, 0};
    while (first < last) {
      for (const Index end = std::min(last, first + Sum::items_between_carries); first < end;
           ++first) {
        const auto item = std::bit_cast<Bits>(T{in.load(first)});
        extremes.note(item);
        Sum::template split<Index>(item, [&](int digit, Index piece) { word()(digit) += piece; });
      }
      carry();
    }
    extremes.report([&](int w) { word()(w) = 1; });
  }

  void carry() { Sum::carry(word()); }

  /// The nearest `T`, or the even one of two. Only integers take part, so no rounding mode or
  /// compiler option can change it.
  T rounded() const {
    const bool rises = words[Sum::positive_infinity] != 0;
    const bool falls = words[Sum::negative_infinity] != 0;
    if (words[Sum::not_a_number] != 0 || (rises && falls))
      return std::numeric_limits<T>::quiet_NaN();
    if (rises || falls) return std::bit_cast<T>(falls ? sign | infinity : infinity);

    ExactTotal magnitude = *this;
    magnitude.carry();
    if (magnitude.words[Sum::digit_count - 1] >= 0) return std::bit_cast<T>(magnitude.nearest());
    for (Index& each : magnitude.words) each = -each;
    magnitude.carry();
    return std::bit_cast<T>(sign | magnitude.nearest());
  }

 private:
  static constexpr Bits sign = Sum::sign;
  static constexpr Bits infinity = Sum::infinity;

  auto word() {
    return [this](int w) -> Index& { return words[static_cast<std::size_t>(w)]; };
  }

  /// Of a carried total that is not negative.
  Bits nearest() const {
    const auto digit = [&](int d) {
      return static_cast<std::uint64_t>(words[static_cast<std::size_t>(d)]);
    };
    int top = Sum::digit_count - 1;
    while (top > 0 && digit(top) == 0) --top;
    const auto bit = [&](int place) {
      const int d = std::min(place / Sum::digit_bits, top);
      return static_cast<Bits>(digit(d) >> (place - d * Sum::digit_bits) & 1);
    };
    const int length = top * Sum::digit_bits + static_cast<int>(std::bit_width(digit(top)));
    const int dropped = std::max(length - Sum::fraction_bits - 1, 0);
    if (dropped + 1 >= Sum::top_exponent) return infinity;

    Bits kept = 0;
    for (int place = length - 1; place >= dropped; --place) kept = 2 * kept + bit(place);
    if (dropped > 0 && bit(dropped - 1) != 0) {
      int lower = dropped - 2;
      while (lower >= 0 && bit(lower) == 0) --lower;
      kept += lower >= 0 ? 1 : kept % 2;
    }
    // The leading bit, and any carry from rounding, add to the exponent.
    return (static_cast<Bits>(dropped) << Sum::fraction_bits) + kept;
  }
};

namespace engines {

/// The result has been carried.
template <class In, class T = typename In::item_type>
ExactTotal<T> sum_exactly(const Request& request, Index count, const In& in) {
  ExactTotal<T> total;
  if (count == 0) return total;
  Term in_term = detail::describe(in);
  // A device then needs no support for the type.
  detail::move_as_bytes<In>(in_term);
  const Path path = dispatch(request, Work::streaming_at_once, count, {&in_term}, [&](Sizes sized) {
    Term out_term =
        detail::describe(detail::result_sink(total.words.data(), std::ssize(total.words)));
    on_device::sum_exactly(request.waiting(), sized(count), in_term, out_term);
  });
  if (path != Path::device) {
    on_host::Mappings mapped;
    const auto chunks = on_host::Chunks::for_path(path, count);
    std::vector<ExactTotal<T>> totals(chunks.size());
    const auto add_chunk = [&](std::size_t chunk, auto items) {
      ExactTotal<T> own;
      own.add(items, chunks.first(chunk), chunks.last(chunk));
      totals[chunk] = own;
    };
    on_host::for_each_chunk(chunks, add_chunk, mapped(in));
    total = {};
    for (const ExactTotal<T>& part : totals) {
      for (std::size_t w = 0; w < part.words.size(); ++w) total.words[w] += part.words[w];
    }
  }
  total.carry();
  return total;
}

}  // namespace engines
}  // namespace bolt::cl::detail
