// Drivers' program binaries, kept between runs.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace bolt::cl::detail {

/// A folder of entries that many processes may use at once. It only saves time, so no fault of the
/// file system is an error: what cannot be read whole is missing, and what cannot be written is
/// dropped. Entries are code that will run, so a folder that another user can write to is not used.
class DiskCache {
 public:
  static constexpr std::uintmax_t default_limit_bytes = std::uintmax_t{256} << 20;

  explicit DiskCache(std::filesystem::path folder, std::uintmax_t limit_bytes = default_limit_bytes)
      : folder_(std::move(folder)), limit_bytes_(limit_bytes) {}

  /// What was stored under exactly this key, if it is undamaged.
  std::optional<std::string> load(std::string_view key) const;

  /// Past the limit, the entries that were used longest ago make room.
  void store(std::string_view key, std::string_view value) const;

 private:
  std::filesystem::path path_of(std::string_view key) const;
  void prune() const;

  std::filesystem::path folder_;
  std::uintmax_t limit_bytes_;
};

}  // namespace bolt::cl::detail
