// Scans and top-k over segments, expanding, joining and exact sums. Apart from cuda_segments.cu,
// because nvcc is slow.
#include <thrust/binary_search.h>
#include <thrust/for_each.h>
#include <thrust/gather.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/transform_iterator.h>
#include <thrust/iterator/zip_iterator.h>
#include <thrust/scan.h>
#include <thrust/scatter.h>
#include <thrust/sort.h>

#include <cuda/functional>
#include <cuda/version>
#if CCCL_VERSION >= 3006000
#include <cub/device/device_batched_topk.cuh>
#include <cub/device/device_reduce.cuh>
#include <cub/device/device_segmented_scan.cuh>
#include <cub/device/device_topk.cuh>
#endif

#include "contenders/cuda_calls.h"

namespace bench {
namespace {

const thrust::counting_iterator<int> numbers(0);

/// A temporary array from the cache.
class Numbers {
 public:
  explicit Numbers(int count)
      : start_(reinterpret_cast<int*>(device_cache().allocate((count + 1) * sizeof(int)))) {}
  Numbers(const Numbers&) = delete;
  ~Numbers() { device_cache().deallocate(reinterpret_cast<char*>(start_), 0); }

  int* get() const { return start_; }

 private:
  int* start_;
};

struct CountOfWord {
  __host__ __device__ int operator()(Word word) const { return word % items_per_count; }
};

struct RunLength {
  const int* firsts;
  const int* lasts;
  __host__ __device__ int operator()(int i) const { return lasts[i] - firsts[i]; }
};

struct StorePair {
  const int* segments;
  const int* offsets;
  const int* firsts;
  Word* a_positions;
  Word* b_positions;
  __device__ void operator()(int i) const {
    const int segment = segments[i];
    a_positions[i] = segment;
    b_positions[i] = firsts[segment] + i - offsets[segment];
  }
};

/// The usual way to a load-balanced search: offsets by a scan, a mark at each segment's start, and
/// a running maximum. It calls `use(total, offsets, segment of each item)`, and returns the total.
template <class Counts, class Use>
int with_segments(Counts counts, int segments, Use use) {
  const Numbers offsets(segments);
  check(cudaMemsetAsync(offsets.get(), 0, sizeof(int)));
  thrust::inclusive_scan(cached_device(), counts, counts + segments, offsets.get() + 1);
  int total = 0;
  check(cudaMemcpy(&total, offsets.get() + segments, sizeof total, cudaMemcpyDeviceToHost));

  const Numbers marks(total);
  check(cudaMemsetAsync(marks.get(), 0, total * sizeof(int)));
  thrust::scatter_if(cached_device(), numbers, numbers + segments, offsets.get(), counts,
                     marks.get());
  thrust::inclusive_scan(cached_device(), marks.get(), marks.get() + total, marks.get(),
                         cuda::maximum<>());
  use(total, offsets.get(), marks.get());
  return total;
}

#if CCCL_VERSION >= 3006000
struct EvenOffset {
  int count;
  __host__ __device__ int operator()(int s) const {
    return cuda::std::min<long>(long{s} * even_length, count);
  }
};

struct EvenLength {
  EvenOffset offset;
  __host__ __device__ int operator()(int s) const { return offset(s + 1) - offset(s); }
};

struct Row {
  Word* first;
  std::size_t length;
  __host__ __device__ Word* operator()(int s) const { return first + s * length; }
};

struct SortRow {
  __device__ void operator()(Word* row) const {
    for (std::size_t i = 1; i < least_of_segment; ++i) {
      for (std::size_t j = i; j > 0 && row[j] < row[j - 1]; --j)
        cuda::std::swap(row[j], row[j - 1]);
    }
  }
};

/// CUB's top-k leaves its items unsorted, so a sort follows.
void add_top_k_calls(const CubCalls& add, const Pointers& at, int n) {
  namespace ex = cuda::execution;
  const int k = std::min<int>(least_of_all, n);
  add("top_k_by_key", [=](void* s, std::size_t& b) {
    const cudaError_t status = cub::DeviceTopK::MinPairs(
        s, b, at(C::words), at(C::out), at(C::indices), at(C::second_out), n, k,
        ex::require(ex::determinism::not_guaranteed, ex::output_ordering::unsorted));
    const auto pairs = thrust::make_zip_iterator(at(C::out), at(C::second_out));
    if (s != nullptr) thrust::sort(cached_device(), pairs, pairs + k);
    return status;
  });

  const std::int64_t segments = (n + even_length - 1) / even_length;
  add("segmented_top_k", [=](void* s, std::size_t& b) {
    const auto rows = thrust::make_transform_iterator(numbers, Row{at(C::words), even_length});
    const auto least = thrust::make_transform_iterator(numbers, Row{at(C::out), least_of_segment});
    const cuda::args::deferred_sequence lengths{
        thrust::make_transform_iterator(numbers, EvenLength{{n}}),
        cuda::args::bounds<0, int{even_length}>()};
    const cudaError_t status = cub::DeviceBatchedTopK::MinKeys(
        s, b, rows, least, lengths, cuda::args::constant<int{least_of_segment}>{}, segments,
        cuda::std::execution::env{ex::require(ex::determinism::not_guaranteed,
                                              ex::tie_break::unspecified,
                                              ex::output_ordering::unsorted)});
    if (s != nullptr) thrust::for_each_n(cached_device(), least, segments, SortRow());
    return status;
  });
}
#endif

}  // namespace

void add_cub_segment_work([[maybe_unused]] Contender& c) {
#if CCCL_VERSION >= 3006000
  const Pointers at(*c.memory);
  const Data data = c.memory->data();
  const int n = static_cast<int>(data.size());
  const CubCalls add(c);
  const auto add_scan = [&](const char* name, std::size_t segments, auto offsets) {
    add(name, [=](void* s, std::size_t& b) {
      return cub::DeviceSegmentedScan::InclusiveSegmentedSum(s, b, at(C::words), at(C::out),
                                                             offsets(), offsets() + 1, segments);
    });
  };
  for (const Segmentation& each : segmentations)
    add_scan(each.scan, data.segment_count(each.offsets), [=] { return at(each.offsets, int()); });
  add_scan("segmented_scan_even", (n + even_length - 1) / even_length,
           [=] { return thrust::make_transform_iterator(numbers, EvenOffset{n}); });
  add_top_k_calls(add, at, n);

  const auto anywhere = cached_with(cuda::execution::determinism::gpu_to_gpu);
  const auto sum = [=](auto* items) {
    auto* const total = reinterpret_cast<decltype(items)>(add.position());
    check(cub::DeviceReduce::Sum(items, total, n, anywhere));
    check(cudaDeviceSynchronize());
    return *total;
  };
  c.add("reproducible_sum", [=] { return cuda::std::bit_cast<Word>(sum(at(C::floats, 0.0F))); });
  c.add("reproducible_sum_doubles", [=] { return static_cast<Wide>(sum(at(C::reals, 0.0))); });
#endif
}

void add_thrust_segment_work(Contender& c) {
  const Pointers at(*c.memory);
  const int n = static_cast<int>(c.memory->data().size());
  c.add("expand", [=] {
    const auto counts = thrust::make_transform_iterator(at(C::words), CountOfWord());
    return with_segments(counts, n / items_per_count, [&](int total, int*, int* segments) {
      thrust::gather(cached_device(), segments, segments + total, at(C::indices), at(C::out));
    });
  });
  c.add("inner_join", [=] {
    const int half = n / 2;
    const Word* const a = at(C::multisets);
    const Word* const b = a + half;
    const Numbers firsts(half);
    const Numbers lasts(half);
    thrust::lower_bound(cached_device(), b, b + half, a, a + half, firsts.get());
    thrust::upper_bound(cached_device(), b, b + half, a, a + half, lasts.get());
    const auto counts =
        thrust::make_transform_iterator(numbers, RunLength{firsts.get(), lasts.get()});
    return with_segments(counts, half, [&](int total, int* offsets, int* segments) {
      thrust::for_each_n(cached_device(), numbers, total,
                         StorePair{segments, offsets, firsts.get(), at(C::out), at(C::second_out)});
    });
  });
}

}  // namespace bench
