#include "bolt/cl/detail/dispatch.h"

#include <algorithm>
#include <boost/container/small_vector.hpp>
#include <string>

#include "algorithms/pieces.h"
#include "algorithms/terms.h"
#include "bolt/cl/detail/error.h"
#include "observe/span.h"
#include "programs/type_facts.h"
#include "runtime/target.h"

namespace bolt::cl::detail {
namespace {

/// Below these counts, waking other threads or crossing the bus takes longer than it saves.
constexpr Index multicore_streaming_from = 1 << 16;
constexpr Index multicore_sorting_from = 1 << 13;
constexpr Index gpu_from = 1 << 20;

struct Choice {
  Path path;
  std::string_view reason;
};

bool is_on_device(const Term* range) { return range->range.storage != nullptr; }

/// What a call's terms hold.
struct Survey {
  Terms terms;
  boost::container::small_vector<const Term*, 8> ranges;
  bool has_code = true;
  bool needs_device = false;

  Survey(const Request& request, Terms roots) : terms(roots) {
    for (const Term* root : roots) {
      for_each_term(*root, [&](const Term& term) {
        if (term.kind == Term::Kind::range) ranges.push_back(&term);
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

bool device_can_take(const Request& request, Work work, Index count, const Survey& survey) {
  if (std::ranges::all_of(survey.ranges, is_on_device) && !survey.ranges.empty()) return true;
  if (!has_device(request.ctl)) return false;
  const bool may_divide = work == Work::streaming || work == Work::generating;
  return fits_at_once(target_of(request.ctl).memory, count, survey.terms) ||
         (may_divide && piece_length(request, count, survey.terms));
}

Choice choose_automatically(const Request& request, Work work, Index count, const Survey& survey) {
  const control& ctl = request.ctl;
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
    const bool pays = work == Work::sorting || (work == Work::streaming && survey.ranges.empty());
    if (pays && count >= gpu_from && ctl.getDefaultPathToRun() == control::OpenCL &&
        device_can_take(request, work, count, survey)) {
      return {Path::device, "the work outweighs the transfers"};
    }
  }
  if (work == Work::generating) return {Path::serial, "a generator may have state"};
  if (work == Work::searching ||
      count < (work == Work::sorting ? multicore_sorting_from : multicore_streaming_from)) {
    return {Path::serial, "there is little work"};
  }
  return {Path::multicore,
          survey.has_code ? "the data is on the host" : "a type has no device code"};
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
  constexpr std::array<std::string_view, 3> names{"serial", "multicore", "opencl"};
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
  if (choice.path == Path::multicore && survey.threads_would_collide()) {
    choice = {Path::serial, "threads would write to memory that others use"};
  }
  note_path(name_of(choice.path), static_cast<std::size_t>(count), choice.reason);
  return choice.path;
}

}  // namespace bolt::cl::detail
