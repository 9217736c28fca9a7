// An entry is a line with a checksum of the rest, a line with the key's length, the key, and the
// value.
#include "programs/disk_cache.h"

#include <algorithm>
#include <boost/crc.hpp>
#include <fstream>
#include <functional>
#include <random>
#include <sstream>
#include <vector>

#include "system/system.h"

namespace bolt::cl::detail {
namespace {

namespace fs = std::filesystem;

/// The folder may hold other files too.
constexpr std::u8string_view prefix = u8"bolt-program-";

std::string checksum_line(std::string_view bytes) {
  boost::crc_32_type crc;
  crc.process_bytes(bytes.data(), bytes.size());
  return std::to_string(crc.checksum()) + "\n";
}

std::string heading(std::string_view key) {
  return std::to_string(key.size()).append("\n").append(key);
}

}  // namespace

fs::path DiskCache::path_of(std::string_view key) const {
  return (folder_ / prefix).concat(std::to_string(std::hash<std::string_view>()(key)));
}

std::optional<std::string> DiskCache::load(std::string_view key) const {
  if (!os::is_private(folder_)) return std::nullopt;
  const fs::path path = path_of(key);
  std::error_code ignored;
  if (fs::file_size(path, ignored) > limit_bytes_) return std::nullopt;
  std::ostringstream file;
  file << std::ifstream(path, std::ios::binary).rdbuf();

  const std::string_view entry = file.view();
  const std::string_view body = entry.substr(entry.find('\n') + 1);
  const std::string expected = heading(key);
  if (!entry.starts_with(checksum_line(body)) || !body.starts_with(expected)) return std::nullopt;

  fs::last_write_time(path, fs::file_time_type::clock::now(), ignored);
  return std::string(body.substr(expected.size()));
}

void DiskCache::store(std::string_view key, std::string_view value) const {
  std::error_code ignored;
  if (fs::create_directories(folder_, ignored))
    fs::permissions(folder_, fs::perms::owner_all, ignored);
  if (!os::is_private(folder_)) return;

  // Renaming is atomic, so a reader sees no entry or a whole one.
  const fs::path path = path_of(key);
  const fs::path partial =
      fs::path(path).concat(".").concat(std::to_string(std::random_device()()));
  const std::string body = heading(key).append(value);
  std::ofstream file(partial, std::ios::binary);
  fs::permissions(partial, fs::perms::owner_read | fs::perms::owner_write, ignored);
  file << checksum_line(body) << body;
  file.close();
  if (file) fs::rename(partial, path, ignored);
  fs::remove(partial, ignored);
  prune();
}

void DiskCache::prune() const {
  struct Entry {
    fs::file_time_type used;
    std::uintmax_t bytes;
    fs::path path;
  };
  std::vector<Entry> entries;
  std::error_code error;
  for (fs::directory_iterator file(folder_, error), end; !error && file != end;
       file.increment(error)) {
    if (!file->path().filename().u8string().starts_with(prefix)) continue;
    std::error_code gone;
    Entry entry{file->last_write_time(gone), file->file_size(gone), file->path()};
    if (!gone) entries.push_back(std::move(entry));
  }
  std::ranges::sort(entries, std::greater(), &Entry::used);
  for (std::uintmax_t total = 0; const Entry& entry : entries) {
    total += entry.bytes;
    if (total > limit_bytes_) fs::remove(entry.path, error);
  }
}

}  // namespace bolt::cl::detail
