#include "bolt/cl/detail/call/dispatch.h"

#include <algorithm>
#include <array>
#include <boost/container/small_vector.hpp>
#include <optional>
#include <string>
#include <vector>

#include "bolt/cl/detail/container/viewed_memory.h"
#include "bolt/cl/detail/error.h"
#include "dispatch/costs.h"
#include "dispatch/fallback.h"
#include "execution/footprint.h"
#include "execution/pieces.h"
#include "execution/rehearsal.h"
#include "execution/shift.h"
#include "execution/terms.h"
#include "host/tasks.h"
#include "observe/span.h"
#include "programs/type_facts.h"
#include "runtime/events.h"
#include "runtime/process.h"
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
  Motive motive = Motive::demand;
};

bool is_on_device(const Term* range) { return range->range.storage != nullptr; }

bool holds_view(const Term& term) {
  return detail::holds_view(term.value, term.type->size, term.type->alignment);
}

using Ranges = boost::container::small_vector<const Term*, 8>;

Ranges ranges_in(Terms roots) {
  Ranges ranges;
  for (const Term* root : roots) {
    for_each_term(*root, [&](const Term& term) {
      if (term.kind == Term::Kind::range) ranges.push_back(&term);
    });
  }
  return ranges;
}

bool any_overwrites_another(const Ranges& ranges) {
  return std::ranges::any_of(ranges, [&](const Term* written) {
    return std::ranges::any_of(ranges,
                               [&](const Term* read) { return may_overwrite(*written, *read); });
  });
}

/// What a call's terms hold.
struct Survey {
  Terms terms;
  Ranges ranges;
  /// What one position takes in all the ranges.
  std::size_t bytes = 0;
  /// Null if all have code.
  const DeviceType* type_without_code = nullptr;
  const Term* generator = nullptr;
  bool needs_device = false;

  Survey(const Request& request, Terms roots) : terms(roots), ranges(ranges_in(roots)) {
    for (const Term* range : ranges) bytes += range->type->size;
    for (const Term* root : roots) {
      for_each_term(*root, [&](const Term& term) {
        const DeviceType::Facts facts = term.type->facts();
        if (!facts.has_code && (!facts.can_have_code || request.cl_code.empty())) {
          type_without_code = term.type;
        }
        if (term.keeps_state != nullptr) generator = &term;
        needs_device |= facts.needs != DeviceType::Needs::nothing;
      });
    }
  }

  bool has_device_range() const { return std::ranges::any_of(ranges, is_on_device); }

  /// The variable for a call's result is none.
  bool has_host_range() const {
    return std::ranges::any_of(ranges, [](const Term* term) {
      return !is_on_device(term) && !term->range.use.result_offset;
    });
  }

  bool has_unfused_view() const {
    return std::ranges::any_of(
        ranges, [](const Term* term) { return term->range.scattered.is_unfused_view; });
  }

  bool has_view() const {
    bool found = false;
    for (const Term* root : terms) {
      for_each_term(*root, [&](const Term& term) {
        found = found || (term.kind == Term::Kind::value && holds_view(term));
      });
    }
    return found;
  }

  bool threads_would_collide() const {
    const auto writes_shared_words = [](const Term* term) {
      return term->range.use.access != Access::read && !term->range.scattered.items_are_separate;
    };
    return std::ranges::any_of(ranges, writes_shared_words) || any_overwrites_another(ranges);
  }
};

void check_bounds(const Request& request, const Range& range) {
  // A view has checked its own.
  if (range.storage == nullptr || range.viewed) return;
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

bool may_divide(Work work) {
  return !is_sort(work) && work != Work::searching && work != Work::streaming_at_once;
}

bool device_can_take(const Request& request, Work work, Index count, const Survey& survey) {
  if (std::ranges::all_of(survey.ranges, is_on_device) && !survey.ranges.empty()) return true;
  if (!has_device(request.ctl)) return false;
  return fits_at_once(target_of(request.ctl).memory, count, survey.terms) ||
         (may_divide(work) && piece_length(request, count, survey.terms));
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

bool finishes_sooner_on_gpu(const Request& request, const Job& job, const Survey& survey) try {
  const bool gains = is_sort(job.work)
                         ? sorts_sooner_on_gpu(request.ctl, job)
                         : is_streaming(job.work) && job.bytes == 0 &&
                               job.count >= computing_on_gpu_from && has_gpu(request.ctl);
  return gains && device_can_take(request, job.work, job.count, survey);
} catch (const ::cl::Error&) {
  // A driver that cannot start is no reason to fail a call that the host can run.
  return false;
}

bool runs_only_on_device(const Request& request, const Survey& survey) {
  return survey.needs_device || uses_work_item_functions(request.cl_code);
}

/// A generator that works from the item's index has no meaning on the host to compare with.
bool generator_keeps_state(const Request& request, const Survey& survey) {
  const Term* generator = survey.generator;
  if (generator == nullptr || survey.type_without_code != nullptr ||
      runs_only_on_device(request, survey)) {
    return false;
  }
  // A trial call must leave no trace, neither in the log nor through a view.
  const bool may_try = !holds_view(*generator) && !has_unmarked_code(request, {generator});
  if (!may_try && generator->type->facts().mentions_mutable) return true;
  const RunningAs unobserved(nullptr, nullptr);
  return generator->keeps_state(generator->value, may_try);
}

Path host_path(const Job& job) {
  if (job.work == Work::generating || job.work == Work::searching) return Path::serial;
  if (is_streaming(job.work)) {
    if (job.count < measured_from) return Path::serial;
    return job.count < measured_below ? Path::measured : Path::multicore;
  }
  const bool pays = time_on_host(job, on_host::thread_count()) < time_on_host(job, 1);
  return pays ? Path::multicore : Path::serial;
}

Choice choose_for_host_data(const Request& request, const Job& job, const Survey& survey) {
  if (survey.type_without_code == nullptr && finishes_sooner_on_gpu(request, job, survey)) {
    return {Path::device, "the work outweighs the transfers", Motive::speed};
  }
  const Path path = host_path(job);
  if (job.work == Work::generating) return {path, "the data is on the host"};
  if (path == Path::serial) return {path, "there is little work"};
  const bool gpu_might_gain = is_sort(job.work) || job.bytes == 0;
  if (survey.type_without_code != nullptr && gpu_might_gain) {
    return {path, lack_of_code(*survey.type_without_code)};
  }
  return {path, "the data is on the host"};
}

/// On a CPU device the same cores would run the call, and the host's paths need no program, no
/// launch and no copy. Whatever else the call asks of the device keeps it there.
bool gains_nothing_from_device(const Request& request, const Survey& survey) {
  if (request.deferral != nullptr || !request.cl_code.empty() || !has_device(request.ctl)) {
    return false;
  }
  const Target target = target_of(request.ctl);
  const auto is_at_hand = [&](const Term* term) {
    const DeviceStorage* storage = term->range.storage;
    return storage == nullptr ||
           (storage->queue()() == target.queue() && storage->is_host_memory());
  };
  return target.strategy == Strategy::cpu && std::ranges::all_of(survey.ranges, is_at_hand) &&
         request.ctl.getCompileOptions().empty() && !survey.has_view();
}

Choice choose_automatically(const Request& request, const Job& job, const Survey& survey) {
  if (survey.type_without_code == nullptr && runs_only_on_device(request, survey)) {
    return {Path::device, "the functor runs only there"};
  }
  if (is_exiting()) return {host_path(job), "the process is exiting"};
  const bool has_device_data = survey.has_device_range() || survey.has_view();
  const bool shuns_host = request.ctl.getUseHost() == control::NoUseHost;
  if (!has_device_data && !shuns_host) return choose_for_host_data(request, job, survey);

  if (survey.type_without_code != nullptr) {
    const std::string_view cause = lack_of_code(*survey.type_without_code);
    if (has_device_data) announce_fallback(request, cause);
    return {host_path(job), cause};
  }
  if (!shuns_host && gains_nothing_from_device(request, survey)) {
    return {host_path(job), "the device is the host's own cores"};
  }
  if (survey.generator != nullptr && holds_view(*survey.generator)) {
    return {Path::serial, "the generator may keep state in its view"};
  }
  if (generator_keeps_state(request, survey)) return {Path::serial, "the generator keeps state"};
  if (!device_can_take(request, job.work, job.count, survey)) {
    return {host_path(job), has_device(request.ctl) ? "the host ranges do not fit the device"
                                                    : "there is no device"};
  }
  return {Path::device, has_device_data ? "the data is there" : "the control says NoUseHost",
          shuns_host && !has_unmarked_code(request, survey.terms) ? Motive::demand
                                                                  : Motive::device_data};
}

Choice choose(const Request& request, const Job& job, const Survey& survey) {
  constexpr std::string_view forced = "the run mode says so";
  constexpr std::string_view unfused = "a view of std::ranges cannot become part of the kernel";
  switch (request.ctl.getForceRunMode()) {
    case control::SerialCpu:
      return {Path::serial, forced};
    case control::MultiCoreCpu:
      return {Path::multicore, forced};
    case control::OpenCL:
      if (survey.has_unfused_view()) {
        refuse(request, std::string(unfused) +
                            "; use another algorithm for that step, or the Automatic run mode");
      }
      if (generator_keeps_state(request, survey)) {
        refuse(request,
               "the generator " + survey.generator->type->name() +
                   " keeps state between calls, which work-items cannot share; use tabulate, or "
                   "the Automatic run mode");
      }
      return {Path::device, forced};
    case control::Automatic:
      break;
  }
  if (survey.has_unfused_view()) {
    announce_fallback(request, unfused);
    return {host_path(job), unfused};
  }
  return choose_automatically(request, job, survey);
}

/// What keeps a call that would take `path` to one thread.
std::optional<std::string_view> why_one_thread(Work work, const Survey& survey, Path path) {
  if (path == Path::serial) return std::nullopt;
  if (work == Work::generating) return "a generator is called in order";
  if (work == Work::shifting || survey.threads_would_collide()) {
    return "threads would write to memory that others use";
  }
  return std::nullopt;
}

/// No range on the device can be longer.
Index longest_call(const control& ctl, const Survey& survey) {
  std::size_t narrowest = 0;
  for (const Term* range : survey.ranges) {
    if (is_on_device(range) && (narrowest == 0 || range->type->size < narrowest))
      narrowest = range->type->size;
  }
  if (narrowest == 0) return 2 * too_many_work_items;
  return static_cast<Index>(target_of(ctl).memory.max_allocation_bytes / narrowest);
}

/// Tries lengths that grow by a quarter, as no launcher changes course twice within so little.
void build_for_any_length(const Request& request, Work work, const Survey& survey,
                          DeviceStep step) {
  if (request.ctl.getForceRunMode() != control::OpenCL && !has_device(request.ctl)) return;
  std::vector<Index> counts;
  Motive motive = Motive::demand;
  const auto grown = [](Index count) { return count + count / 4 + 1; };
  for (Index count = 1, longest = longest_call(request.ctl, survey); count <= longest;
       count = grown(count)) {
    const Choice choice = choose(request, {work, count, survey.bytes}, survey);
    if (choice.path != Path::device || !device_can_take(request, work, count, survey)) continue;
    motive = choice.motive;
    counts.push_back(count);
    // Of a call in pieces, only the last piece has a length that matters.
    if (const auto piece =
            may_divide(work) ? piece_length(request, count, survey.terms) : std::nullopt) {
      for (Index last = 1; last <= *piece; last = grown(last))
        counts.push_back((count / *piece + 1) * *piece + last);
      break;
    }
  }
  if (counts.empty()) return;
  attempt(request, motive, work, survey.terms, [&](Sizes /*own*/) {
    Rehearsal::build_all(*target_of(request.ctl).device, step, counts);
  });
}

std::string_view name_of(Path path) {
  constexpr std::array<std::string_view, 4> names{"serial", "multicore", "multicore", "opencl"};
  return names.at(static_cast<std::size_t>(path));
}

}  // namespace

bool may_overwrite_input(std::initializer_list<const Term*> terms) {
  return any_overwrites_another(ranges_in(terms));
}

Path dispatch(const Request& request, Work work, Index count,
              std::initializer_list<const Term*> terms, DeviceStep on_device) {
  const Survey survey(request, terms);
  for (const Term* term : survey.ranges) check_bounds(request, term->range);
  if (only_builds()) {
    build_for_any_length(request, work, survey, on_device);
    return Path::device;
  }
  const Job job{work, count, survey.bytes};
  const auto items = static_cast<std::size_t>(count);

  if (events_of_call != nullptr && survey.has_host_range()) await_events_of_call();
  Choice choice = choose(request, job, survey);
  if (choice.path == Path::device) {
    auto obstacle = known_obstacle(request, choice.motive, terms);
    if (!obstacle) {
      note_path(name_of(choice.path), items, choice.reason);
      obstacle = attempt(request, choice.motive, work, terms, on_device);
    }
    if (!obstacle) return Path::device;
    choice = {host_path(job), *obstacle};
  }

  await_events_of_call();
  if (const auto why = why_one_thread(work, survey, choice.path)) {
    note_path(name_of(Path::serial), items,
              std::string(choice.reason).append("; on one thread, since ").append(*why));
    return Path::serial;
  }
  note_path(name_of(choice.path), items, choice.reason);
  return choice.path;
}

}  // namespace bolt::cl::detail
