#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>
#include <stdexcept>

#include "bolt/statisticalTimer.h"

namespace bolt {
namespace {

using Clock = std::chrono::steady_clock;

/// The mean of `term` over `samples`; 0 if there are none.
template <class Term>
double mean_of(const std::vector<double>& samples, Term term) {
  if (samples.empty()) return 0;
  return std::transform_reduce(samples.begin(), samples.end(), 0.0, std::plus(), term) /
         static_cast<double>(samples.size());
}

}  // namespace

statTimer& statTimer::getInstance() {
  static auto& instance = *new statTimer;
  return instance;
}

void statTimer::Reserve(std::size_t nEvents, std::size_t nSamples) {
  Clear();
  events_.resize(nEvents);
  for (Event& event : events_) event.samples.reserve(nSamples);
}

std::size_t statTimer::getUniqueID(const std::string& label, unsigned group) {
  return getUniqueID(std::wstring(label.begin(), label.end()), group);
}

std::size_t statTimer::getUniqueID(const std::wstring& label, unsigned group) {
  for (std::size_t id = 0; id < labelled_; ++id) {
    if (events_[id].label == label && events_[id].group == group) return id;
  }
  if (labelled_ == events_.size()) events_.emplace_back();
  events_[labelled_].label = label;
  events_[labelled_].group = group;
  return labelled_++;
}

void statTimer::Start(std::size_t id) {
  Event& event = events_.at(id);
  event.started = Clock::now();
}

void statTimer::Stop(std::size_t id) {
  const auto now = Clock::now();
  const auto started = events_.at(id).started;
  if (!started) throw std::logic_error("statTimer: Stop of an event that was never started");
  AddSample(id, std::chrono::duration<double, std::nano>(now - *started).count());
}

void statTimer::AddSample(std::size_t id, double ticks) { events_.at(id).samples.push_back(ticks); }

void statTimer::Clear() {
  events_.clear();
  labelled_ = 0;
}

void statTimer::Reset() {
  for (Event& event : events_) {
    event.started.reset();
    event.samples.clear();
  }
}

double statTimer::getMean(std::size_t id) const {
  return mean_of(events_.at(id).samples, std::identity());
}

double statTimer::getVariance(std::size_t id) const {
  const double mean = getMean(id);
  return mean_of(events_[id].samples, [mean](double x) { return (x - mean) * (x - mean); });
}

double statTimer::getStdDev(std::size_t id) const { return std::sqrt(getVariance(id)); }

double statTimer::getAverageTime(std::size_t id) const { return to_time(getMean(id)); }

double statTimer::getMinimumTime(std::size_t id) const {
  const auto& samples = events_.at(id).samples;
  return samples.empty() ? 0 : to_time(std::ranges::min(samples));
}

std::size_t statTimer::pruneOutliers(std::size_t id, double multiple) {
  const double mean = getMean(id);
  const double reach = multiple * getStdDev(id);
  return std::erase_if(events_[id].samples, [=](double x) { return std::abs(x - mean) > reach; });
}

std::size_t statTimer::pruneOutliers(double multiple) {
  std::size_t pruned = 0;
  for (std::size_t id = 0; id < events_.size(); ++id) pruned += pruneOutliers(id, multiple);
  return pruned;
}

template <class Char>
std::basic_ostream<Char>& statTimer::print(std::basic_ostream<Char>& out) const {
  for (std::size_t id = 0; id < labelled_; ++id) {
    const Event& event = events_[id];
    for (const wchar_t c : event.label) out << static_cast<Char>(c);
    out << '[' << event.group << "]: " << event.samples.size() << " samples, mean "
        << getAverageTime(id) << ", minimum " << getMinimumTime(id) << ", deviation "
        << to_time(getStdDev(id)) << (in_seconds_ ? " s\n" : " ns\n");
  }
  return out;
}

std::ostream& operator<<(std::ostream& out, const statTimer& timer) { return timer.print(out); }

std::wostream& operator<<(std::wostream& out, const statTimer& timer) { return timer.print(out); }

}  // namespace bolt
