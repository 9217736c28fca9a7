#include "contenders/application_calls.h"
#include "contenders/bolt_calls.h"

namespace bench {

void add_application_calls(Contender& c, const SharedControl& ctl) {
  namespace bc = bolt::cl;
  using enum Column;
  const DeviceColumns at(*c.memory);
  const auto on = [ctl]() -> bc::control& { return *ctl; };
  add_application_passes(c, on, at);
  add_application_sorts(c, on, at);

  const auto n = static_cast<std::ptrdiff_t>(c.memory->data().size());
  c.add("histogram_bytes", [=] {
    bc::histogram(*ctl, at(text, Byte()), at(text, Byte()) + n, at(out), at(out) + histogram_bins);
  });
  for (const TopK& each : top_ks) {
    const auto k = static_cast<std::ptrdiff_t>(each.count(c.memory->data().size()));
    c.add(each.name, [=] {
      const auto first = at(shares, float());
      bc::partial_sort_copy(*ctl, first, first + n, at(out, float()), at(out, float()) + k);
    });
  }
}

}  // namespace bench
