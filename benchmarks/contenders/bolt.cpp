#include <memory>
#include <optional>

#include "bolt/cl/binary_search.h"
#include "bolt/cl/copy.h"
#include "bolt/cl/count.h"
#include "bolt/cl/fill.h"
#include "bolt/cl/gather.h"
#include "bolt/cl/generate.h"
#include "bolt/cl/inner_product.h"
#include "bolt/cl/merge.h"
#include "bolt/cl/min_element.h"
#include "bolt/cl/reduce.h"
#include "bolt/cl/reduce_by_key.h"
#include "bolt/cl/scan.h"
#include "bolt/cl/scan_by_key.h"
#include "bolt/cl/scatter.h"
#include "bolt/cl/sort.h"
#include "bolt/cl/sort_by_key.h"
#include "bolt/cl/transform.h"
#include "bolt/cl/transform_reduce.h"
#include "bolt/cl/transform_scan.h"
#include "contenders/bolt_calls.h"
#include "contenders/contenders.h"
#include "runtime/target.h"

// clang-format off
BOLT_FUNCTOR(Always, struct Always {
  unsigned value;
  unsigned operator()() const { return value; }
};);
BOLT_FUNCTOR(Digest, struct Digest {
  unsigned sum, least, greatest, parity;
};);
BOLT_FUNCTOR(JoinDigests, struct JoinDigests {
  Digest operator()(const Digest& a, const Digest& b) const {
    return {a.sum + b.sum, std::min(a.least, b.least), std::max(a.greatest, b.greatest),
            a.parity ^ b.parity};
  }
};);
BOLT_FUNCTOR(BySum, struct BySum {
  bool operator()(const Digest& a, const Digest& b) const { return a.sum < b.sum; }
};);
// clang-format on

namespace bench {
namespace {

namespace bc = bolt::cl;
using enum Column;

/// `at(column)` is an iterator over words, and `at(column, T())` one over `T`.
template <class Columns>
void add_calls(Contender& c, const std::shared_ptr<bc::control>& ctl, const Columns& at) {
  const Data data = c.memory->data();
  const auto n = static_cast<std::ptrdiff_t>(data.size());
  const bc::plus<Word> plus;
  const bc::square<Word> square;

  c.add("copy", [=] { bc::copy(*ctl, at(words), at(words) + n, at(out)); });
  c.add("fill", [=] { bc::fill(*ctl, at(out), at(out) + n, constant); });
  c.add("generate", [=] { bc::generate(*ctl, at(out), at(out) + n, Always{constant}); });
  c.add("transform", [=] { bc::transform(*ctl, at(words), at(words) + n, at(out), square); });
  c.add("transform_binary",
        [=] { bc::transform(*ctl, at(words), at(words) + n, at(other), at(out), plus); });
  c.add("transform_functor",
        [=] { bc::transform(*ctl, at(words), at(words) + n, at(other), at(out), Add()); });
  c.add("gather",
        [=] { bc::gather(*ctl, at(permutation), at(permutation) + n, at(words), at(out)); });
  c.add("gather_if", [=] {
    bc::gather_if(*ctl, at(permutation), at(permutation) + n, at(stencil), at(words), at(out));
  });
  c.add("scatter",
        [=] { bc::scatter(*ctl, at(indices), at(indices) + n, at(permutation), at(out)); });
  c.add("scatter_if", [=] {
    bc::scatter_if(*ctl, at(indices), at(indices) + n, at(permutation), at(stencil), at(out));
  });

  c.add("reduce", [=] { return bc::reduce(*ctl, at(words), at(words) + n); });
  c.add("reduce_functor", [=] { return bc::reduce(*ctl, at(words), at(words) + n, 0U, Add()); });
  c.add("transform_reduce",
        [=] { return bc::transform_reduce(*ctl, at(words), at(words) + n, square, 0U, plus); });
  c.add("inner_product",
        [=] { return bc::inner_product(*ctl, at(words), at(words) + n, at(other), 0U); });
  c.add("count", [=] { return bc::count(*ctl, at(words), at(words) + n, Data::words(0)); });
  c.add("count_if", [=] { return bc::count_if(*ctl, at(words), at(words) + n, IsOdd()); });
  c.add("min_element", [=] { return bc::min_element(*ctl, at(words), at(words) + n) - at(words); });
  c.add("max_element", [=] { return bc::max_element(*ctl, at(words), at(words) + n) - at(words); });

  c.add("inclusive_scan", [=] { bc::inclusive_scan(*ctl, at(words), at(words) + n, at(out)); });
  c.add("inclusive_scan_offset",
        [=] { bc::inclusive_scan(*ctl, at(words) + 1, at(words) + n, at(out) + 1); });
  c.add("inclusive_scan_in_place",
        [=] { bc::inclusive_scan(*ctl, at(out), at(out) + n, at(out)); });
  const auto deterministic = std::make_shared<bc::control>(*ctl);
  deterministic->setDeterministic(true);
  c.add("inclusive_scan_deterministic", [=] {
    bc::inclusive_scan(*deterministic, at(steps, float()), at(steps, float()) + n,
                       at(out, float()));
  });
  c.add("inclusive_scan_64bit", [=] {
    bc::inclusive_scan(*ctl, at(wide, Wide()), at(wide, Wide()) + n, at(wide_out, Wide()));
  });
  c.add("inclusive_scan_struct", [=] {
    const auto first = at(words, Digest());
    bc::inclusive_scan(*ctl, first, first + n / 4, at(out, Digest()), JoinDigests());
  });
  c.add("exclusive_scan",
        [=] { bc::exclusive_scan(*ctl, at(words), at(words) + n, at(out), constant); });
  c.add("transform_inclusive_scan", [=] {
    bc::transform_inclusive_scan(*ctl, at(words), at(words) + n, at(out), square, plus);
  });
  c.add("transform_exclusive_scan", [=] {
    bc::transform_exclusive_scan(*ctl, at(words), at(words) + n, at(out), square, constant, plus);
  });
  c.add("inclusive_scan_by_key",
        [=] { bc::inclusive_scan_by_key(*ctl, at(runs), at(runs) + n, at(words), at(out)); });
  c.add("exclusive_scan_by_key", [=] {
    bc::exclusive_scan_by_key(*ctl, at(runs), at(runs) + n, at(words), at(out), constant);
  });
  c.add("reduce_by_key", [=] {
    const auto ends =
        bc::reduce_by_key(*ctl, at(runs), at(runs) + n, at(words), at(out), at(second_out));
    return ends.first - at(out);
  });

  const auto add_sort = [&](const char* name, Column keys, auto type) {
    c.add(name, [=] { bc::sort(*ctl, at(keys, type), at(keys, type) + n); });
  };
  add_sort("sort", out, Word());
  add_sort("sort_float", out, float());
  add_sort("sort_64bit", wide_out, Wide());
  add_sort("sort_double", wide_out, double());
  add_sort("sort_8bit", out, std::uint8_t());
  add_sort("sort_16bit", out, std::int16_t());
  c.sort_every_distribution();
  c.add("sort_comparator", [=] { bc::sort(*ctl, at(out), at(out) + n, Before()); });
  c.add("sort_merging", [=] { bc::sort(*ctl, at(out), at(out) + n, BySign()); });
  c.add("sort_by_key", [=] { bc::sort_by_key(*ctl, at(out), at(out) + n, at(second_out)); });
  c.add("stable_sort", [=] { bc::stable_sort(*ctl, at(out), at(out) + n); });
  c.add("stable_sort_by_key",
        [=] { bc::stable_sort_by_key(*ctl, at(out), at(out) + n, at(second_out)); });
  c.add("merge", [=] {
    const auto middle = at(halves) + n / 2;
    bc::merge(*ctl, at(halves), middle, middle, at(halves) + n, at(out));
  });
  c.add("binary_search",
        [=] { return bc::binary_search(*ctl, at(halves), at(halves) + n / 2, data.needle()); });
}

std::shared_ptr<bc::control> control_in(bc::control::e_RunMode mode) {
  auto ctl = std::make_shared<bc::control>(bc::control::getDefault());
  ctl->setForceRunMode(mode);
  return ctl;
}

void report_scratch(Contender& contender, const std::shared_ptr<bc::control>& ctl) {
  contender.drain_scratch = [ctl] {
    const std::size_t bytes = ctl->totalBufferSize();
    ctl->freeBuffers();
    return bytes;
  };
}

void add_device_calls(Contender& contender, std::optional<bc::detail::Strategy> strategy) {
  const auto ctl = control_in(bc::control::OpenCL);
  bc::detail::Overrides overrides;
  overrides.strategy = strategy;
  bc::detail::set_overrides(*ctl, overrides);
  add_calls(contender, ctl, DeviceColumns(*contender.memory));
  add_standard_calls(contender, ctl);
  add_element_calls(contender, ctl);
  add_selection_calls(contender, ctl);
  add_sorted_calls(contender, ctl);
  add_segment_calls(contender, ctl);
  add_application_calls(contender, ctl);
  add_math_calls(contender, ctl);
  report_scratch(contender, ctl);
}

/// The calls that the standard library's contenders make too.
void add_host_calls(Contender& c, bc::control::e_RunMode mode) {
  const auto ctl = control_in(mode);
  const Pointers at(*c.memory);
  const auto n = static_cast<std::ptrdiff_t>(c.memory->data().size());
  add_calls(c, ctl, at);
  add_standard_calls(c, ctl);
  c.add("reduce_float", [=] {
    return static_cast<std::int64_t>(bc::reduce(*ctl, at(steps, float()), at(steps, float()) + n));
  });
  c.add("sort_structs",
        [=] { bc::sort(*ctl, at(out, Digest()), at(out, Digest()) + n / 4, BySum()); });
  report_scratch(c, ctl);
}

}  // namespace

void add_bolt(Contender& contender) { add_device_calls(contender, {}); }
void add_bolt_portable(Contender& contender) {
  add_device_calls(contender, bc::detail::Strategy::gpu);
}
void add_bolt_automatic(Contender& contender) { add_host_calls(contender, bc::control::Automatic); }
void add_bolt_multicore(Contender& contender) {
  add_host_calls(contender, bc::control::MultiCoreCpu);
}
void add_bolt_staged(Contender& contender) { add_host_calls(contender, bc::control::OpenCL); }

}  // namespace bench
