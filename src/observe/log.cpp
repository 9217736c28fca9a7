#include "observe/log.h"

#include <algorithm>
#include <iostream>
#include <iterator>
#include <tuple>
#include <utility>

namespace bolt::cl {
namespace {

constinit thread_local log_records* captured_prints = nullptr;

std::string message_for(std::string_view call, const log_records& failures) {
  const std::uint64_t total = failures.total();
  return to_string(failures.kept.at(0)) + "; " + std::to_string(total) +
         (total == 1 ? " failure in " : " failures in ") + std::string(call);
}

}  // namespace

assertion_error::assertion_error(std::string_view call, log_records failures)
    : Error(CL_INVALID_VALUE, message_for(call, failures)),
      failures_(std::make_shared<const log_records>(std::move(failures))) {}

print_capture::print_capture() : outer_(std::exchange(captured_prints, &prints_)) {}

print_capture::~print_capture() { captured_prints = outer_; }

namespace detail {

std::size_t Log::claim(logging::Section section, std::uint64_t count) {
  const std::uint64_t before = sections_[section].total.fetch_add(count);
  const std::uint64_t room = capacity(section) - std::min<std::uint64_t>(before, capacity(section));
  return static_cast<std::size_t>(std::min(count, room));
}

void Log::add(logging::Section section, log_record record) {
  const std::scoped_lock lock(mutex_);
  sections_[section].kept.push_back(std::move(record));
}

void Log::end_kernel() {
  const std::scoped_lock lock(mutex_);
  for (Contents& contents : sections_) {
    std::ranges::stable_sort(contents.kept.begin() + contents.sorted, contents.kept.end(), {},
                             [](const log_record& record) {
                               const auto& [x, y, z] = record.item.global_id;
                               return std::tuple(z, y, x);
                             });
    contents.sorted = std::ssize(contents.kept);
  }
}

log_records Log::take(logging::Section section) {
  end_kernel();
  Contents& contents = sections_[section];
  contents.sorted = 0;
  const std::uint64_t dropped = contents.total.exchange(0) - contents.kept.size();
  return {std::exchange(contents.kept, {}), dropped};
}

void deliver_prints(log_records prints) {
  if (captured_prints != nullptr) {
    std::ranges::move(prints.kept, std::back_inserter(captured_prints->kept));
    captured_prints->dropped += prints.dropped;
  } else if (prints.total() > 0) {
    std::string text;
    for (const log_record& print : prints.kept) text += to_string(print) + '\n';
    if (prints.dropped > 0) text += std::to_string(prints.dropped) + " more prints were dropped\n";
    std::cout << text << std::flush;
  }
}

}  // namespace detail
}  // namespace bolt::cl
