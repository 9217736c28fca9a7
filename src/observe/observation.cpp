#include "bolt/cl/detail/call/observation.h"

#include <atomic>
#include <utility>

#include "observe/log.h"
#include "observe/span.h"

namespace bolt::cl::detail {
namespace {

constinit thread_local Role role;
constinit std::atomic<std::uint64_t> profiled_calls = 0;

}  // namespace

constinit thread_local bool logging::thread_logs = false;

Role run_as(Observation* observation, const work_item* item) {
  logging::thread_logs =
      observation != nullptr && (observation->debug_mode() & control::debug::Assert) != 0;
  return std::exchange(role, {observation, item});
}

Observation::Observation(const control& ctl, std::string_view name)
    : name_(name),
      debug_mode_(ctl.getDebugMode()),
      log_(debug_mode_ & control::debug::Assert ? std::make_unique<Log>() : nullptr),
      role_(this, nullptr) {
  if (!is_profiled(debug_mode_)) return;
  number_ = ++profiled_calls;
  span_ = std::make_unique<Span>(Subject{activity_kind::call, name}, debug_mode_);
}

Observation::~Observation() {
  if (log_) deliver_prints(log_->take(logging::prints));
}

void Observation::finish() {
  if (!log_) return;
  log_records failures = log_->take(logging::failures);
  if (failures.total() > 0) throw assertion_error(name_, std::move(failures));
}

Log& Observation::open_log() {
  if (!log_) log_ = std::make_unique<Log>();
  return *log_;
}

Observation* Observation::current() { return role.observation; }

void logging::add_to_log(Section section, const Site& site, std::initializer_list<Value> values) {
  Log& log = *role.observation->log();
  if (log.claim(section, 1) == 0) return;
  log.add(section, make_record(site, role.observation->name(),
                               role.item != nullptr ? *role.item : work_item(), values));
}

}  // namespace bolt::cl::detail
