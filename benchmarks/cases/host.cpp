// Calls that are hard for a CPU, and that only the contenders on the host make.
#include "cases/cases.h"
#include "cases/checks.h"

namespace bench {

void add_host_cases(const Group& group) {
  using std::size_t;
  const auto step = [](size_t i) {
    return static_cast<Wide>(static_cast<std::int64_t>(Data::steps(i)));
  };
  group.add("reduce_float").answers([=, n = group.size()](Wide answer) {
    return answer == parallel_sum(n, step);
  });

  const auto summary = [](size_t i) {
    return Summary{a(4 * i), a(4 * i + 1), a(4 * i + 2), a(4 * i + 3)};
  };
  const auto descends = [](size_t /*i*/, Summary item, Summary previous) {
    return item.sum < previous.sum;
  };
  Case& structs = group.add("sort_structs").reads(sizeof(Summary));
  structs.items = group.size() / 4;
  structs.permutes(Column::out, summary, descends, Column::words);
}

}  // namespace bench
