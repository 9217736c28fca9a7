#include "bolt/cl/copy.h"
#include "bolt/cl/unique.h"
#include "contenders/bolt_calls.h"

namespace bench {

void add_selection_calls(Contender& c, const SharedControl& ctl) {
  namespace bc = bolt::cl;
  using enum Column;
  const DeviceColumns at(*c.memory);
  const Data data = c.memory->data();
  const auto n = static_cast<std::ptrdiff_t>(data.size());

  c.add("copy_if_stencil", [=] {
    return bc::copy_if(*ctl, at(words), at(words) + n, at(other), at(out), IsOdd()) - at(out);
  });
  c.add("unique_count", [=] { return bc::unique_count(*ctl, at(few_valued), at(few_valued) + n); });
  c.add("unique_by_key", [=] {
    return bc::unique_by_key(*ctl, at(out), at(out) + n, at(second_out)).first - at(out);
  });
  c.add("unique_by_key_copy", [=] {
    return bc::unique_by_key_copy(*ctl, at(few_valued), at(few_valued) + n, at(other), at(out),
                                  at(second_out))
               .first -
           at(out);
  });
}

}  // namespace bench
