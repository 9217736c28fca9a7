// Outputs of which a call fills as many leading items as it finds.
#pragma once

#include <algorithm>
#include <string>
#include <tuple>

#include "bolt/cl/detail/accessors/linking.h"

namespace bolt::cl::detail {

/// Several outputs take the items of a chain, and none stands for `Nothing`.
template <OutputIterator... Outs>
class GrowingOutputs {
  static_assert(!(iterators::is_stand_in<Outs> || ...), "pass each output through `taking`");

 public:
  /// The call will find up to `most` items, and set `written` to how many.
  GrowingOutputs(Index most, const Index& written, std::tuple<Outs...> outs)
      : room_(std::apply(
            [most](const Outs&... each) {
              return std::min({most, detail::room_at(each, most)...});
            },
            outs)),
        written_(&written),
        outs_(outs) {}

  Index room() const { return room_; }

  auto accessor() const {
    [[maybe_unused]] const Use use{room_, Access::write, Reach::anywhere, written_};
    const auto chain = [&](const Outs&... each) {
      return detail::linked(detail::accessor_of<Flow::output>(each, use)...);
    };
    return std::apply(chain, outs_);
  }

  /// For when the count is known. Throws if some items did not fit.
  void check_room(const Request& request) const {
    std::apply([&](const Outs&... each) { (note_count(each), ...); }, outs_);
    if (*written_ <= room_) return;
    refuse(request, "an output device_vector is too short: it has room for " +
                        std::to_string(room_) + " of the " + std::to_string(*written_) +
                        " results");
  }

 private:
  template <class Out>
  void note_count(const Out& out) const {
    if constexpr (iterators::is_buffered<Out>) out.buffer->keep(*written_);
  }

  Index room_;
  const Index* written_;
  std::tuple<Outs...> outs_;
};

}  // namespace bolt::cl::detail
