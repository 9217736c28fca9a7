#include "dispatch/costs.h"

#include <algorithm>
#include <atomic>
#include <cmath>

#include "host/tasks.h"

namespace bolt::cl::detail {
namespace {

using namespace std::chrono_literals;

constexpr Nanoseconds driver_start = 500ms;
/// The commands and waits of one sort.
constexpr Nanoseconds device_latency = 200us;

/// A core copies this many bytes a nanosecond, and the bus moves at most that many.
constexpr double core_bandwidth = 6;
constexpr double bus_bandwidth = 15;
/// A compute unit sorts this many times as fast as a core, under the `nvidia` strategy.
constexpr double compute_unit_speed = 2;

struct HostWork {
  Nanoseconds serial;
  /// The same work when it is divided, and how often the threads must then meet.
  Nanoseconds divided;
  double rounds;
  /// What more threads do not shorten.
  Nanoseconds fixed{};
};

HostWork host_work(const Job& job, int threads) {
  const auto count = static_cast<double>(job.count);
  const auto bytes = static_cast<double>(job.bytes);
  if (job.work == Work::scanning) {
    // A divided scan first adds up each chunk.
    const Nanoseconds serial(count * std::max(0.35, bytes / 40));
    return {serial, 1.3 * serial, 2};
  }
  if (job.work == Work::radix_sorting) {
    const Nanoseconds serial(count * std::log2(count) * bytes / 16);
    // The threads first partition the keys together, which is bound by memory.
    return {serial, serial, 2 * std::log2(threads), Nanoseconds(0.1 * count * bytes)};
  }
  const Nanoseconds serial(count * std::log2(count) * (1.2 + bytes / 32));
  return {serial, 1.1 * serial, 4};
}

}  // namespace

Nanoseconds time_on_host(const Job& job, int threads) {
  const HostWork work = host_work(job, threads);
  if (threads == 1) return work.fixed + work.serial;
  return work.fixed + work.divided / threads + work.rounds * on_host::time_to_share(threads);
}

Nanoseconds time_on_gpu(const Job& job, int threads, std::size_t compute_units, Strategy strategy) {
  const double bandwidth = std::min(core_bandwidth * threads, bus_bandwidth);
  const Nanoseconds transfers(2 * static_cast<double>(job.count) * static_cast<double>(job.bytes) /
                              bandwidth);
  const double speed = static_cast<double>(compute_units) * compute_unit_speed /
                       (strategy == Strategy::nvidia ? 1 : 2);
  return device_latency + transfers + host_work(job, 1).serial / speed;
}

bool repays_starting_driver(Nanoseconds saving) {
  static constinit std::atomic<double> forgone = 0;
  return (forgone += saving.count()) >= driver_start.count();
}

}  // namespace bolt::cl::detail
