// CUB and Thrust share a file because they share most kernels, and nvcc is slow.
#include <thrust/binary_search.h>
#include <thrust/copy.h>
#include <thrust/count.h>
#include <thrust/device_vector.h>
#include <thrust/execution_policy.h>
#include <thrust/extrema.h>
#include <thrust/fill.h>
#include <thrust/gather.h>
#include <thrust/generate.h>
#include <thrust/inner_product.h>
#include <thrust/merge.h>
#include <thrust/reduce.h>
#include <thrust/scan.h>
#include <thrust/scatter.h>
#include <thrust/sort.h>
#include <thrust/transform.h>
#include <thrust/transform_reduce.h>
#include <thrust/transform_scan.h>

#include <cub/device/device_merge.cuh>
#include <cub/device/device_merge_sort.cuh>
#include <cub/device/device_radix_sort.cuh>
#include <cub/device/device_reduce.cuh>
#include <cub/device/device_scan.cuh>
#include <cub/device/device_transform.cuh>

#include "contenders/contenders.h"
#include "contenders/cuda_calls.h"

namespace bench {
namespace {

struct OneIfOdd {
  __host__ __device__ Word operator()(Word a) const { return a % 2 == 1 ? 1 : 0; }
};
struct JoinSummaries {
  __host__ __device__ Summary operator()(const Summary& a, const Summary& b) const {
    return {a.sum + b.sum, b.least < a.least ? b.least : a.least,
            a.greatest < b.greatest ? b.greatest : a.greatest, a.parity ^ b.parity};
  }
};
struct Always {
  __host__ __device__ Word operator()() const { return constant; }
};

/// To nvcc a user's `a + b` is the same code as the built-in one, and these sorts are all stable.
void add_equivalent_calls(Contender& c) {
  c.calls["transform_functor"] = c.calls.at("transform_binary");
  c.calls["reduce_functor"] = c.calls.at("reduce");
  c.calls["stable_sort"] = c.calls.at("sort");
  c.calls["stable_sort_by_key"] = c.calls.at("sort_by_key");
}

/// CUB sorts up to about so many keys in one launch, which a `DoubleBuffer` would leave in the
/// spare column. Longer sorts make an even number of passes, and so end where they began.
constexpr int one_launch_keys = 1 << 13;

void add_cub_radix_sorts(const CubCalls& add, const Pointers& at, int n) {
  using cub::DeviceRadixSort, cub::DoubleBuffer;
  const auto add_sort = [&](const char* name, Column from, Column to, auto type) {
    add(name, [=](void* s, std::size_t& b) {
      if (n <= one_launch_keys)
        return DeviceRadixSort::SortKeys(s, b, at(from, type), at(to, type), n);
      DoubleBuffer<decltype(type)> keys(at(to, type), at(C::spare, type));
      return DeviceRadixSort::SortKeys(s, b, keys, n);
    });
  };
  add_sort("sort", C::words, C::out, Word());
  add_sort("sort_float", C::floats, C::out, float());
  add_sort("sort_64bit", C::wide, C::wide_out, Wide());
  for (const Distribution& each : distributions) add_sort(each.name, each.keys, C::out, Word());
  add("sort_by_key", [=](void* s, std::size_t& b) {
    if (n <= one_launch_keys) {
      return DeviceRadixSort::SortPairs(s, b, at(C::words), at(C::out), at(C::indices),
                                        at(C::second_out), n);
    }
    DoubleBuffer<Word> keys(at(C::out), at(C::spare));
    DoubleBuffer<Word> values(at(C::second_out), at(C::spare) + n);
    return DeviceRadixSort::SortPairs(s, b, keys, values, n);
  });
}

void add_cub_deterministic_scan([[maybe_unused]] Contender& c) {
#if CCCL_VERSION >= 3006000
  const Pointers at(*c.memory);
  const int n = static_cast<int>(c.memory->data().size());
  const auto needs = cached_with(cuda::execution::determinism::run_to_run);
  c.add("inclusive_scan_deterministic", [=] {
    check(cub::DeviceScan::InclusiveSum(at(C::steps, float()), at(C::out, float()), n, needs));
    check(cudaDeviceSynchronize());
  });
#endif
}

}  // namespace

void add_cub(Contender& c) {
  using cub::DeviceReduce, cub::DeviceScan, cub::DeviceTransform;
  using std::size_t;
  const Pointers at(*c.memory);
  const int n = static_cast<int>(c.memory->data().size());
  const CubCalls add(c);
  Word* const value = add.value();
  std::int64_t* const position = add.position();

  add("transform", [=](void* s, size_t& b) {
    return DeviceTransform::Transform(s, b, at(C::words), at(C::out), n, Square());
  });
  add("transform_binary", [=](void* s, size_t& b) {
    const auto inputs = cuda::std::make_tuple(at(C::words), at(C::other));
    return DeviceTransform::Transform(s, b, inputs, at(C::out), n, Add());
  });

  add("reduce",
      [=](void* s, size_t& b) { return DeviceReduce::Sum(s, b, at(C::words), value, n); });
  add("transform_reduce", [=](void* s, size_t& b) {
    return DeviceReduce::TransformReduce(s, b, at(C::words), value, n, Add(), Square(), 0U);
  });
  add("count_if", [=](void* s, size_t& b) {
    return DeviceReduce::TransformReduce(s, b, at(C::words), value, n, Add(), OneIfOdd(), 0U);
  });
  add.with_position("min_element", [=](void* s, size_t& b) {
    return DeviceReduce::ArgMin(s, b, at(C::words), value, position, n);
  });
  add.with_position("max_element", [=](void* s, size_t& b) {
    return DeviceReduce::ArgMax(s, b, at(C::words), value, position, n);
  });

  add("inclusive_scan", [=](void* s, size_t& b) {
    return DeviceScan::InclusiveSum(s, b, at(C::words), at(C::out), n);
  });
  add("inclusive_scan_offset", [=](void* s, size_t& b) {
    return DeviceScan::InclusiveSum(s, b, at(C::words) + 1, at(C::out) + 1, n - 1);
  });
  add("inclusive_scan_in_place", [=](void* s, size_t& b) {
    return DeviceScan::InclusiveSum(s, b, at(C::out), at(C::out), n);
  });
  add_cub_deterministic_scan(c);
  add("inclusive_scan_64bit", [=](void* s, size_t& b) {
    return DeviceScan::InclusiveSum(s, b, at(C::wide, Wide()), at(C::wide_out, Wide()), n);
  });
  add("inclusive_scan_struct", [=](void* s, size_t& b) {
    return DeviceScan::InclusiveScan(s, b, at(C::words, Summary()), at(C::out, Summary()),
                                     JoinSummaries(), n / 4);
  });
  add("exclusive_scan", [=](void* s, size_t& b) {
    return DeviceScan::ExclusiveScan(s, b, at(C::words), at(C::out), Add(), Word{constant}, n);
  });
  add("inclusive_scan_by_key", [=](void* s, size_t& b) {
    return DeviceScan::InclusiveSumByKey(s, b, at(C::runs), at(C::words), at(C::out), n);
  });
  add("exclusive_scan_by_key", [=](void* s, size_t& b) {
    return DeviceScan::ExclusiveScanByKey(s, b, at(C::runs), at(C::words), at(C::out), Add(),
                                          Word{constant}, n);
  });
  add("reduce_by_key", [=](void* s, size_t& b) {
    return DeviceReduce::ReduceByKey(s, b, at(C::runs), at(C::out), at(C::words), at(C::second_out),
                                     value, Add(), n);
  });

  add_cub_radix_sorts(add, at, n);
  add("sort_comparator", [=](void* s, size_t& b) {
    return cub::DeviceMergeSort::SortKeys(s, b, at(C::out), n, Before());
  });
  add("merge", [=](void* s, size_t& b) {
    return cub::DeviceMerge::MergeKeys(s, b, at(C::halves), n / 2, at(C::halves) + n / 2, n / 2,
                                       at(C::out));
  });

  add_cub_selection_calls(c);
  add_cub_segment_calls(c);
  add_cub_segment_work(c);
  add_equivalent_calls(c);
}

void add_thrust(Contender& c) {
  namespace t = thrust;
  const Pointers at(*c.memory);
  const Data data = c.memory->data();
  const std::size_t n = data.size();
  const auto on = cached_device();
  const auto in = [=] { return at(C::words); };
  const auto out = [=] { return at(C::out); };
  const auto map = [=] { return at(C::permutation); };
  const auto keys = [=] { return at(C::runs); };

  c.add("copy", [=] { t::copy(on, in(), in() + n, out()); });
  c.add("fill", [=] { t::fill(on, out(), out() + n, constant); });
  c.add("generate", [=] { t::generate(on, out(), out() + n, Always()); });
  c.add("transform", [=] { t::transform(on, in(), in() + n, out(), Square()); });
  c.add("transform_binary", [=] { t::transform(on, in(), in() + n, at(C::other), out(), Add()); });
  c.add("gather", [=] { t::gather(on, map(), map() + n, in(), out()); });
  c.add("gather_if", [=] { t::gather_if(on, map(), map() + n, at(C::stencil), in(), out()); });
  c.add("scatter", [=] { t::scatter(on, at(C::indices), at(C::indices) + n, map(), out()); });
  c.add("scatter_if", [=] {
    t::scatter_if(on, at(C::indices), at(C::indices) + n, map(), at(C::stencil), out());
  });

  c.add("reduce", [=] { return t::reduce(on, in(), in() + n); });
  c.add("transform_reduce",
        [=] { return t::transform_reduce(on, in(), in() + n, Square(), 0U, Add()); });
  c.add("inner_product", [=] { return t::inner_product(on, in(), in() + n, at(C::other), 0U); });
  c.add("count", [=] { return t::count(on, in(), in() + n, Data::words(0)); });
  c.add("count_if", [=] { return t::count_if(on, in(), in() + n, IsOdd()); });
  c.add("min_element", [=] { return t::min_element(on, in(), in() + n) - in(); });
  c.add("max_element", [=] { return t::max_element(on, in(), in() + n) - in(); });

  c.add("inclusive_scan", [=] { t::inclusive_scan(on, in(), in() + n, out()); });
  c.add("inclusive_scan_offset", [=] { t::inclusive_scan(on, in() + 1, in() + n, out() + 1); });
  c.add("inclusive_scan_in_place", [=] { t::inclusive_scan(on, out(), out() + n, out()); });
  c.add("inclusive_scan_64bit", [=] {
    t::inclusive_scan(on, at(C::wide, Wide()), at(C::wide, Wide()) + n, at(C::wide_out, Wide()));
  });
  c.add("inclusive_scan_struct", [=] {
    const Summary* first = at(C::words, Summary());
    t::inclusive_scan(on, first, first + n / 4, at(C::out, Summary()), JoinSummaries());
  });
  c.add("exclusive_scan", [=] { t::exclusive_scan(on, in(), in() + n, out(), constant); });
  c.add("transform_inclusive_scan",
        [=] { t::transform_inclusive_scan(on, in(), in() + n, out(), Square(), Add()); });
  c.add("transform_exclusive_scan",
        [=] { t::transform_exclusive_scan(on, in(), in() + n, out(), Square(), constant, Add()); });
  c.add("inclusive_scan_by_key",
        [=] { t::inclusive_scan_by_key(on, keys(), keys() + n, in(), out()); });
  c.add("exclusive_scan_by_key",
        [=] { t::exclusive_scan_by_key(on, keys(), keys() + n, in(), out(), constant); });
  c.add("reduce_by_key", [=] {
    return t::reduce_by_key(on, keys(), keys() + n, in(), out(), at(C::second_out)).first - out();
  });

  c.add("sort", [=] { t::sort(on, out(), out() + n); });
  c.add("sort_float", [=] { t::sort(on, at(C::out, float()), at(C::out, float()) + n); });
  c.add("sort_64bit", [=] { t::sort(on, at(C::wide_out, Wide()), at(C::wide_out, Wide()) + n); });
  c.add("sort_comparator", [=] { t::sort(on, out(), out() + n, Before()); });
  c.add("sort_by_key", [=] { t::sort_by_key(on, out(), out() + n, at(C::second_out)); });
  c.add("merge", [=] {
    Word* middle = at(C::halves) + n / 2;
    t::merge(on, at(C::halves), middle, middle, middle + n / 2, out());
  });
  c.add("binary_search",
        [=] { return t::binary_search(on, at(C::halves), at(C::halves) + n / 2, data.needle()); });

  add_thrust_element_calls(c);
  add_thrust_query_calls(c);
  add_thrust_selection_calls(c);
  add_thrust_sorted_calls(c);
  add_thrust_segment_work(c);
  add_thrust_application_passes(c);
  add_thrust_application_sorts(c);
  c.drain_scratch = [] { return device_cache().drain(); };
  c.end_calls_with([] { check(cudaDeviceSynchronize()); });
  add_equivalent_calls(c);
  c.sort_every_distribution();
}

// As Thrust's manual has it: copy to a device_vector, work there, and copy back.
void add_thrust_staged(Contender& c) {
  const Pointers at(*c.memory);
  const std::size_t n = c.memory->data().size();
  c.add("sort", [=] {
    thrust::device_vector<Word> keys(at(C::out), at(C::out) + n);
    thrust::sort(thrust::device, keys.data().get(), keys.data().get() + n);
    thrust::copy(keys.begin(), keys.end(), at(C::out));
  });
}

}  // namespace bench
