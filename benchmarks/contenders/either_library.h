// Lets one text call Thrust when nvcc compiles it, and Bolt otherwise.
#pragma once

#ifdef __CUDACC__

#include <thrust/binary_search.h>
#include <thrust/copy.h>
#include <thrust/count.h>
#include <thrust/extrema.h>
#include <thrust/gather.h>
#include <thrust/iterator/constant_iterator.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/transform_iterator.h>
#include <thrust/iterator/zip_iterator.h>
#include <thrust/partition.h>
#include <thrust/reduce.h>
#include <thrust/remove.h>
#include <thrust/scan.h>
#include <thrust/sort.h>
#include <thrust/transform.h>
#include <thrust/unique.h>

#include <cuda/std/functional>
#include <cuda/std/tuple>

// Older releases lack the successor of thrust::constant_iterator.
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"

#define BENCH_FUNCTOR(Type, ...) __VA_ARGS__
#define BENCH_CALLABLE __host__ __device__
#define BENCH_STD cuda::std

namespace bench {
namespace library = thrust;
}

#else

#include <functional>
#include <tuple>

#include "bolt/cl/algorithm.h"

#define BENCH_FUNCTOR(Type, ...) BOLT_FUNCTOR(Type, __VA_ARGS__)
#define BENCH_CALLABLE
#define BENCH_STD std

namespace bench {
namespace library = bolt::cl;
}

#endif
