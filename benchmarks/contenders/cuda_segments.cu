#include <cub/device/device_histogram.cuh>
#include <cub/device/device_run_length_encode.cuh>
#include <cub/device/device_segmented_reduce.cuh>
#include <cub/device/device_segmented_sort.cuh>

#include "contenders/cuda_calls.h"

namespace bench {

void add_cub_segment_calls(Contender& c) {
  using std::size_t;
  const Pointers at(*c.memory);
  const Data data = c.memory->data();
  const int n = static_cast<int>(data.size());
  const CubCalls add(c);
  Word* const count = add.value();

  for (const Segmentation& each : segmentations) {
    const int segments = static_cast<int>(data.segment_count(each.offsets));
    add(each.reduce, [=](void* s, size_t& b) {
      const int* offsets = at(each.offsets, int());
      return cub::DeviceSegmentedReduce::Sum(s, b, at(C::words), at(C::out), segments, offsets,
                                             offsets + 1);
    });
    add(each.sort, [=](void* s, size_t& b) {
      const int* offsets = at(each.offsets, int());
      return cub::DeviceSegmentedSort::SortKeys(s, b, at(C::words), at(C::out), n, segments,
                                                offsets, offsets + 1);
    });
  }
  const int bins = n < histogram_bins ? n : histogram_bins;
  add("histogram", [=](void* s, size_t& b) {
    return cub::DeviceHistogram::HistogramEven(s, b, at(C::small_keys), at(C::out), bins + 1, 0U,
                                               65536U, n);
  });
  add("run_length_encode", [=](void* s, size_t& b) {
    return cub::DeviceRunLengthEncode::Encode(s, b, at(C::runs), at(C::out), at(C::second_out),
                                              count, n);
  });
}

}  // namespace bench
