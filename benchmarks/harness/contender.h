// A library's way of running the cases.
#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <string>
#include <type_traits>
#include <utility>

#include "harness/memory.h"

namespace bench {

/// Blocks until the case is done. Returns its answer, or 0 if it has none.
using Call = std::function<Wide()>;

struct Contender {
  std::string name;
  Memory* memory = nullptr;
  /// By the case's name. A library that lacks an algorithm has no call for it.
  std::map<std::string, Call> calls;
  /// Empties the library's scratch pool and returns the bytes it held. May be unset.
  std::function<std::size_t()> drain_scratch;

  template <class Body>
  void add(const char* case_name, Body body) {
    calls[case_name] = [body = std::move(body)]() mutable {
      if constexpr (std::is_void_v<decltype(body())>) {
        body();
        return Wide{0};
      } else {
        return static_cast<Wide>(body());
      }
    };
  }

  /// For a library that sorts in place, where only the restored input tells these cases apart.
  void sort_every_distribution() {
    for (const Distribution& each : distributions) calls[each.name] = calls.at("sort");
  }

  /// For a library whose calls only enqueue: makes those added so far block.
  void end_calls_with(const std::function<void()>& wait) {
    for (auto& [case_name, call] : calls) {
      call = [enqueue = call, wait] {
        const Wide answer = enqueue();
        wait();
        return answer;
      };
    }
  }
};

}  // namespace bench
