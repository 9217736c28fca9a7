#include "observe/reports.h"

#include <algorithm>
#include <array>
#include <boost/property_tree/json_parser.hpp>
#include <iomanip>
#include <locale>
#include <map>
#include <sstream>
#include <string_view>
#include <utility>
#include <vector>

namespace bolt::cl::detail {
namespace {

std::ostringstream text_stream(int decimals) {
  std::ostringstream stream;
  stream.imbue(std::locale::classic());
  stream << std::fixed << std::setprecision(decimals);
  return stream;
}

double microseconds(std::chrono::nanoseconds time) {
  return std::chrono::duration<double, std::micro>(time).count();
}

std::string_view name_of(activity_kind kind) {
  constexpr std::array<std::string_view, 6> names{"call", "path",   "build",
                                                  "copy", "kernel", "method"};
  return names.at(static_cast<std::size_t>(kind));
}

bool is_choice(activity_kind kind) {
  return kind == activity_kind::path || kind == activity_kind::method;
}

std::string with_reason(const activity& choice) {
  return choice.name + ", because " + choice.reason;
}

/// The activities of one kind and name.
struct Row {
  activity_kind kind = activity_kind::call;
  std::string name;
  std::size_t count = 0;
  std::size_t bytes = 0;
  std::chrono::nanoseconds time{};
};

std::vector<Row> rows_of(std::span<const activity> activities) {
  std::vector<Row> rows;
  std::map<std::pair<activity_kind, std::string>, std::size_t> places;
  for (const activity& each : activities) {
    const std::string name =
        is_choice(each.kind) ? each.call + ": " + with_reason(each) : each.name;
    const auto [place, is_new] = places.try_emplace({each.kind, name}, rows.size());
    if (is_new) rows.push_back({each.kind, name});
    Row& row = rows[place->second];
    ++row.count;
    row.bytes += each.bytes;
    row.time += each.duration();
  }
  std::ranges::stable_sort(rows, {}, [](const Row& row) { return std::pair(row.kind, -row.time); });
  return rows;
}

/// Right-aligned, or blank if the figure says nothing.
void write_cell(std::ostream& table, const auto& figure, bool is_shown = true) {
  table << ' ' << std::setw(12);
  is_shown ? table << figure : table << "";
}

std::string json_string(std::string_view text) {
  return '"' + boost::property_tree::json_parser::create_escapes(std::string(text)) + '"';
}

/// Perfetto draws each as a group of tracks, one track for each thread.
enum class Process : std::uint8_t { host = 1, device };

void write_process_name(std::ostream& trace, Process process, std::string_view name) {
  trace << R"({"ph":"M","name":"process_name","pid":)" << static_cast<int>(process)
        << R"(,"args":{"name":)" << json_string(name) << "}}";
}

void write_event(std::ostream& trace, const activity& each, activity::clock::time_point origin) {
  trace << R"({"name":)" << json_string(each.name) << R"(,"cat":)"
        << json_string(name_of(each.kind)) << R"(,"pid":)"
        << static_cast<int>(each.device_times ? Process::device : Process::host) << R"(,"tid":)"
        << each.thread << R"(,"ts":)" << microseconds(each.started - origin);
  if (is_choice(each.kind)) {
    trace << R"(,"ph":"i","args":{"reason":)" << json_string(each.reason) << R"(,"items":)"
          << each.items;
  } else {
    trace << R"(,"ph":"X","dur":)" << microseconds(each.duration()) << R"(,"args":{"bytes":)"
          << each.bytes;
  }
  if (each.device_times) {
    trace << R"(,"queued_us":)" << microseconds(each.queued - origin) << R"(,"submitted_us":)"
          << microseconds(each.submitted - origin);
  }
  trace << R"(,"call":)" << json_string(each.call) << R"(,"call_number":)" << each.call_number
        << "}}";
}

}  // namespace

std::string one_line(const activity& ended) {
  std::ostringstream line = text_stream(1);
  if (is_choice(ended.kind)) {
    line << ended.call << " of " << ended.items << " items: " << with_reason(ended);
  } else {
    line << ended.name << " took " << microseconds(ended.duration()) << " us";
    if (ended.device_times) line << " on the device";
    if (ended.bytes > 0) line << ", " << ended.bytes << " bytes";
  }
  return line.str();
}

std::string summary_table(std::span<const activity> activities) {
  std::ostringstream table = text_stream(1);
  table << "kind  ";
  for (const char* heading : {"count", "total us", "mean us", "bytes", "GB/s"}) {
    write_cell(table, heading);
  }
  table << "  name\n";
  for (const Row& row : rows_of(activities)) {
    const double time = microseconds(row.time);
    const bool is_timed = !is_choice(row.kind);
    const bool has_rate = row.kind != activity_kind::build && row.bytes > 0 && time > 0;
    table << std::left << std::setw(6) << name_of(row.kind) << std::right;
    write_cell(table, row.count);
    write_cell(table, time, is_timed);
    write_cell(table, time / static_cast<double>(row.count), is_timed);
    write_cell(table, row.bytes, row.bytes > 0);
    write_cell(table, has_rate ? static_cast<double>(row.bytes) / time / 1e3 : 0, has_rate);
    table << "  " << row.name << '\n';
  }
  return table.str();
}

std::string chrome_trace(std::span<const activity> activities) {
  std::ostringstream trace = text_stream(3);
  trace << R"({"displayTimeUnit":"ns","traceEvents":[)" << '\n';
  write_process_name(trace, Process::host, "host");
  write_process_name(trace << ",\n", Process::device, "device");
  for (const activity& each : activities) {
    write_event(trace << ",\n", each, activities.front().queued);
  }
  trace << "\n]}\n";
  return trace.str();
}

}  // namespace bolt::cl::detail
