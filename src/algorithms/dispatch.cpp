#include "bolt/cl/detail/dispatch.h"

#include <algorithm>
#include <boost/container/small_vector.hpp>
#include <string>

#include "algorithms/costs.h"
#include "algorithms/pieces.h"
#include "algorithms/terms.h"
#include "bolt/cl/detail/error.h"
#include "host/tasks.h"
#include "observe/span.h"
#include "programs/type_facts.h"
#include "runtime/target.h"

namespace bolt::cl::detail {
namespace {

/// A call that reads no memory has no transfers to pay for. Its functor's cost is unknown, and its
/// path must depend on nothing that changes, so that a floating-point total repeats.
constexpr Index computing_on_gpu_from = 1 << 20;

/// Timing a first chunk holds the other threads back, which only a short range can gain by.
constexpr Index measured_from = 1 << 11;
constexpr Index measured_below = 1 << 18;

/// Until the driver has started, the GPU is taken to be a large one.
constexpr std::size_t hoped_for_compute_units = 128;

struct Choice {
  Path path;
  std::string_view reason;
};

bool is_on_device(const Term* range) { return range->range.storage != nullptr; }

/// What a call's terms hold.
struct Survey {
  Terms terms;
  boost::container::small_vector<const Term*, 8> ranges;
  /// What one position takes in all the ranges.
  std::size_t bytes = 0;
  bool has_code = true;
  bool needs_device = false;

  Survey(const Request& request, Terms roots) : terms(roots) {
    for (const Term* root : roots) {
      for_each_term(*root, [&](const Term& term) {
        if (term.kind == Term::Kind::range) {
          ranges.push_back(&term);
          bytes += term.type->size;
        }
        const DeviceType::Facts facts = term.type->facts();
        has_code &= facts.has_code || (facts.can_have_code && !request.cl_code.empty());
        needs_device |= facts.needs != DeviceType::Needs::nothing;
      });
    }
  }

  bool has_device_data() const { return std::ranges::any_of(ranges, is_on_device); }

  bool threads_would_collide() const {
    return std::ranges::any_of(ranges, [&](const Term* written) {
      const Range& range = written->range;
      if (range.use.access != Access::read && !range.scattered.items_are_separate) return true;
      return std::ranges::any_of(ranges,
                                 [&](const Term* read) { return may_overwrite(*written, *read); });
    });
  }
};

void check_bounds(const Request& request, const Range& range) {
  if (range.storage == nullptr) return;
  const auto size = static_cast<Index>(range.storage->size());
  if (range.first >= 0 && range.use.count >= 0 && range.use.count <= size - range.first) return;
  refuse(request, std::string(range.use.access == Access::read ? "an input" : "an output") +
                      " device_vector is too short: the call needs " +
                      std::to_string(range.use.count) + " items from position " +
                      std::to_string(range.first) + ", and its size is " + std::to_string(size));
}

bool is_sort(Work work) { return work == Work::sorting || work == Work::radix_sorting; }

bool is_streaming(Work work) {
  return work == Work::streaming || work == Work::streaming_at_once || work == Work::shifting;
}

bool device_can_take(const Request& request, Work work, Index count, const Survey& survey) {
  if (std::ranges::all_of(survey.ranges, is_on_device) && !survey.ranges.empty()) return true;
  if (!has_device(request.ctl)) return false;
  const bool may_divide =
      !is_sort(work) && work != Work::searching && work != Work::streaming_at_once;
  return fits_at_once(target_of(request.ctl).memory, count, survey.terms) ||
         (may_divide && piece_length(request, count, survey.terms));
}

bool has_gpu(const control& ctl) {
  return ctl.getDefaultPathToRun() == control::OpenCL && has_device(ctl);
}

bool sorts_sooner_on_gpu(const control& ctl, const Job& job) {
  const int threads = on_host::thread_count();
  const Nanoseconds on_host = std::min(time_on_host(job, 1), time_on_host(job, threads));
  const Nanoseconds at_best = time_on_gpu(job, threads, hoped_for_compute_units, Strategy::nvidia);
  if (at_best >= on_host) return false;
  if (!has_started_driver(ctl) && !repays_starting_driver(on_host - at_best)) return false;
  if (!has_gpu(ctl)) return false;
  // A sort is bound by memory, so a device with no faster memory than the host's gains nothing.
  const Target target = target_of(ctl);
  return !target.memory.is_the_hosts &&
         time_on_gpu(job, threads, target.device->compute_units, target.strategy) < on_host;
}

bool finishes_sooner_on_gpu(const control& ctl, const Job& job) {
  if (is_sort(job.work)) return sorts_sooner_on_gpu(ctl, job);
  return is_streaming(job.work) && job.bytes == 0 && job.count >= computing_on_gpu_from &&
         has_gpu(ctl);
}

Choice choose_on_host(const Job& job, std::string_view reason) {
  constexpr Choice little_work{Path::serial, "there is little work"};
  if (job.work == Work::generating) return {Path::serial, "a generator may have state"};
  if (job.work == Work::searching) return little_work;
  if (is_streaming(job.work)) {
    if (job.count < measured_from) return little_work;
    return {job.count < measured_below ? Path::measured : Path::multicore, reason};
  }
  const bool pays = time_on_host(job, on_host::thread_count()) < time_on_host(job, 1);
  return pays ? Choice{Path::multicore, reason} : little_work;
}

Choice choose_automatically(const Request& request, Work work, Index count, const Survey& survey) {
  const control& ctl = request.ctl;
  const Job job{work, count, survey.bytes};
  if (survey.has_code) {
    if (survey.needs_device || uses_work_item_functions(request.cl_code)) {
      return {Path::device, "the functor runs only there"};
    }
    if (survey.has_device_data() && device_can_take(request, work, count, survey)) {
      return {Path::device, "the data is there"};
    }
    if (ctl.getUseHost() == control::NoUseHost && device_can_take(request, work, count, survey)) {
      return {Path::device, "the control says NoUseHost"};
    }
    if (finishes_sooner_on_gpu(ctl, job) && device_can_take(request, work, count, survey)) {
      return {Path::device, "the work outweighs the transfers"};
    }
  }
  return choose_on_host(job,
                        survey.has_code ? "the data is on the host" : "a type has no device code");
}

Choice choose(const Request& request, Work work, Index count, const Survey& survey) {
  constexpr std::string_view forced = "the run mode says so";
  switch (request.ctl.getForceRunMode()) {
    case control::SerialCpu:
      return {Path::serial, forced};
    case control::MultiCoreCpu:
      return {Path::multicore, forced};
    case control::OpenCL:
      return {Path::device, forced};
    case control::Automatic:
      break;
  }
  return choose_automatically(request, work, count, survey);
}

std::string_view name_of(Path path) {
  constexpr std::array<std::string_view, 4> names{"serial", "multicore", "multicore", "opencl"};
  return names.at(static_cast<std::size_t>(path));
}

}  // namespace

void refuse(const Request& request, std::string_view problem) {
  throw Error(CL_INVALID_VALUE,
              "bolt::cl::" + std::string(request.algorithm) + ": " + std::string(problem));
}

Path choose_path(const Request& request, Work work, Index count,
                 std::initializer_list<const Term*> terms) {
  const Survey survey(request, terms);
  for (const Term* term : survey.ranges) check_bounds(request, term->range);

  Choice choice = choose(request, work, count, survey);
  if ((choice.path == Path::multicore || choice.path == Path::measured) &&
      (work == Work::shifting || survey.threads_would_collide())) {
    choice = {Path::serial, "threads would write to memory that others use"};
  }
  note_path(name_of(choice.path), static_cast<std::size_t>(count), choice.reason);
  return choice.path;
}

}  // namespace bolt::cl::detail
