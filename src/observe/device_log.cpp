#include "observe/device_log.h"

#include <algorithm>
#include <cstring>
#include <vector>

#include "bolt/cl/detail/error.h"

namespace bolt::cl::detail {
namespace {

constexpr std::array sections{logging::failures, logging::prints};

logging::Section section_of(const frontend::LogSite& site) {
  return site.condition.empty() ? logging::prints : logging::failures;
}

std::size_t record_bytes(const frontend::LogSite& site) {
  constexpr std::size_t alignment = alignof(logging::Stamp);
  std::size_t bytes = sizeof(logging::Stamp);
  for (const frontend::LogSite::Value& value : site.values) bytes += value.bytes;
  return (bytes + alignment - 1) / alignment * alignment;
}

[[noreturn]] void throw_overwritten(std::string_view kernel) {
  throw Error(CL_INVALID_OPERATION,
              std::string(kernel) + " wrote outside its buffers, over the log of its asserts");
}

}  // namespace

DeviceLog::DeviceLog(std::span<const frontend::LogSite> sites) : sites_(sites) {
  for (const frontend::LogSite& site : sites) {
    std::uint64_t& longest = header_.sections[section_of(site)].record_bytes;
    longest = std::max<std::uint64_t>(longest, record_bytes(site));
  }
  for (const logging::Section section : sections) {
    logging::Slots& slots = header_.sections[section];
    slots.capacity = static_cast<std::uint32_t>(Log::capacity(section));
    slots.offset = buffer_bytes_;
    buffer_bytes_ += slots.capacity * slots.record_bytes;
  }
}

void DeviceLog::collect(const Read& read, std::string_view kernel, Log& log) const {
  logging::Header after{};
  read(0, std::as_writable_bytes(std::span(&after, 1)));
  for (const logging::Section section : sections) {
    const logging::Slots& slots = header_.sections[section];
    const logging::Slots& counts = after.sections[section];
    if (counts.offset != slots.offset) throw_overwritten(kernel);
    const std::size_t kept =
        log.claim(section, std::uint64_t{counts.total_high} << 32 | counts.total_low);
    std::vector<std::byte> records(kept * slots.record_bytes);
    if (!records.empty()) read(slots.offset, records);
    for (std::size_t at = 0; at < records.size(); at += slots.record_bytes) {
      log.add(section, decode(std::span(records).subspan(at, slots.record_bytes), kernel));
    }
  }
  log.end_kernel();
}

log_record DeviceLog::decode(std::span<const std::byte> record, std::string_view kernel) const {
  logging::Stamp stamp{};
  std::memcpy(&stamp, record.data(), sizeof stamp);
  if (stamp.site >= sites_.size() || record_bytes(sites_[stamp.site]) > record.size()) {
    throw_overwritten(kernel);
  }
  const auto id_at = [&](std::size_t first) {
    std::array<std::size_t, 3> id{};
    std::copy_n(stamp.ids + first, id.size(), id.begin());
    return id;
  };
  const work_item item{id_at(0), id_at(3), id_at(6)};

  const frontend::LogSite& site = sites_[stamp.site];
  std::vector<logging::Value> values;
  const std::byte* next = record.data() + sizeof stamp;
  for (const frontend::LogSite::Value& value : site.values) {
    values.push_back({{value.element, value.count, value.is_array}, next});
    next += value.bytes;
  }
  return make_record({site.line, site.file, site.condition, site.expressions}, kernel, item,
                     values);
}

}  // namespace bolt::cl::detail
