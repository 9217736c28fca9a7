// The live profiles.
#include <algorithm>
#include <atomic>
#include <fstream>
#include <map>
#include <mutex>

#include "bolt/cl/detail/error.h"
#include "observe/reports.h"
#include "observe/span.h"

namespace bolt::cl {
namespace {

struct Recording {
  activity::clock::time_point since = activity::clock::now();
  std::vector<activity> activities;
};

struct Recordings {
  std::mutex mutex;
  std::map<const profile*, Recording> of;
};

Recordings& recordings() {
  static auto& instance = *new Recordings;
  return instance;
}

constinit std::atomic<int> live_profiles = 0;

}  // namespace

bool detail::is_recording() { return live_profiles.load(std::memory_order_relaxed) > 0; }

void detail::record(const activity& ended) {
  const std::scoped_lock lock(recordings().mutex);
  for (auto& [owner, recording] : recordings().of) {
    if (ended.queued >= recording.since) recording.activities.push_back(ended);
  }
}

profile::profile() {
  const std::scoped_lock lock(recordings().mutex);
  recordings().of.try_emplace(this);
  ++live_profiles;
}

profile::~profile() {
  const std::scoped_lock lock(recordings().mutex);
  recordings().of.erase(this);
  --live_profiles;
}

std::vector<activity> profile::activities() const {
  std::unique_lock lock(recordings().mutex);
  std::vector<activity> all = recordings().of.at(this).activities;
  lock.unlock();
  std::ranges::stable_sort(all, {}, &activity::queued);
  return all;
}

std::string profile::summary() const { return detail::summary_table(activities()); }

void profile::write_trace(const std::filesystem::path& file) const {
  if (!(std::ofstream(file) << detail::chrome_trace(activities()) << std::flush)) {
    throw detail::Error(CL_INVALID_OPERATION, "cannot write the trace to " + file.string());
  }
}

}  // namespace bolt::cl
