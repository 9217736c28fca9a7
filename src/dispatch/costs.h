// Estimates of how long work on host ranges takes, from which `Automatic` chooses.
//
// The rates are round figures for a current core, bus and GPU. They need only be good where two
// paths are close, and there the choice matters least.
#pragma once

#include <chrono>
#include <cstddef>

#include "bolt/cl/detail/call/dispatch.h"
#include "runtime/device.h"

namespace bolt::cl::detail {

using Nanoseconds = std::chrono::duration<double, std::nano>;

struct Job {
  /// `scanning` or one of the sorts.
  Work work;
  Index count;
  /// What one position takes in all the ranges.
  std::size_t bytes;
};

Nanoseconds time_on_host(const Job& job, int threads);

/// For a sort, with its transfers, on a device that has memory of its own.
Nanoseconds time_on_gpu(const Job& job, int threads, std::size_t compute_units, Strategy strategy);

/// Starting the OpenCL driver takes longer than most sorts. So it is put off until the time that a
/// GPU could have saved adds up to as much, which is never worse than twice the best choice.
bool repays_starting_driver(Nanoseconds saving);

}  // namespace bolt::cl::detail
