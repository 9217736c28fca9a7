#include "execution/rehearsal.h"

#include <algorithm>
#include <utility>

#include "bolt/cl/build_ahead.h"

namespace bolt::cl {
namespace {

constinit thread_local bool builds_ahead = false;
constinit thread_local detail::Rehearsal* rehearsal = nullptr;
/// Null once it has been forecast.
constinit thread_local const detail::DeviceStep* performed = nullptr;

}  // namespace

std::future<void> build_ahead(std::function<void()> calls) {
  return std::async(std::launch::async, [calls = std::move(calls)] {
    builds_ahead = true;
    calls();
  });
}

namespace detail {

bool only_builds() { return builds_ahead; }

void perform(DeviceStep step) {
  const auto forget = [](const DeviceStep* /*ended*/) { performed = nullptr; };
  const std::unique_ptr<const DeviceStep, decltype(forget)> scope(performed = &step);
  step({});
}

Rehearsal::Rehearsal(bool is_forecast) : is_forecast_(is_forecast) { rehearsal = this; }

Rehearsal::~Rehearsal() { rehearsal = nullptr; }

Rehearsal* Rehearsal::current() { return rehearsal; }

void Rehearsal::build_all(const Device& device, DeviceStep step, std::span<const Index> sizes) {
  // A tile counts as fitting until it is built. One that does not fit gives way to another.
  while (true) {
    Rehearsal all(false);
    for (const Index size : sizes) step({size});
    if (all.unbuilt_.empty()) return;
    build(device, all.unbuilt_);
  }
}

void Rehearsal::build_with_forecast(const Device& device, Kernels kernels) {
  if (const DeviceStep* step = std::exchange(performed, nullptr)) {
    Rehearsal forecast(true);
    try {
      (*step)({});
    } catch (const Uncertain&) {  // NOLINT(bugprone-empty-catch): the rest is built when it is due
    }
    kernels.insert(kernels.end(), forecast.unbuilt_.begin(), forecast.unbuilt_.end());
  }
  build(device, kernels);
}

void Rehearsal::names(const Program& program) {
  if (is_forecast_) return;
  for (const std::shared_ptr<Kernel>& kernel : program) needs(kernel);
}

void Rehearsal::needs(const std::shared_ptr<Kernel>& kernel) {
  if (!kernel->is_built && std::ranges::count(unbuilt_, kernel) == 0) unbuilt_.push_back(kernel);
}

void Rehearsal::reads(std::span<std::byte> to) const {
  if (is_forecast_) throw Uncertain();
  std::ranges::fill(to, std::byte{0});
}

}  // namespace detail
}  // namespace bolt::cl
