// The disk cache of built programs.
#include "programs/disk_cache.h"

#include <chrono>
#include <filesystem>
#include <fstream>
#include <random>

#include "bolt/cl/transform.h"
#include "runtime/environment.h"
#include "runtime/support.h"

namespace runtime_test {
namespace {

namespace fs = std::filesystem;
using bolt::cl::detail::DiskCache;

std::vector<fs::path> files_in(const fs::path& folder) {
  return {fs::directory_iterator(folder), fs::directory_iterator()};
}

void write(const fs::path& path, const std::string& bytes) {
  std::ofstream(path, std::ios::binary) << bytes;
}

class DiskCacheTest : public testing::Test {
 protected:
  ~DiskCacheTest() override { fs::remove_all(folder); }

  fs::path folder = fs::temp_directory_path() / std::to_string(std::random_device()());
  DiskCache cache{folder};
  std::string binary = std::string("bi\0\nary", 7);
};

TEST_F(DiskCacheTest, GivesBackWhatWasStoredUnderTheSameKey) {
  EXPECT_EQ(cache.load("key"), std::nullopt);
  cache.store("key", binary);
  EXPECT_EQ(DiskCache(folder).load("key"), binary);
  EXPECT_EQ(cache.load("key2"), std::nullopt);
  EXPECT_EQ(fs::status(folder).permissions(), fs::perms::owner_all);
}

TEST_F(DiskCacheTest, IgnoresAnEntryThatIsCutShortOrHasAnyBitFlipped) {
  cache.store("key", binary);
  const fs::path path = files_in(folder).at(0);
  const std::string whole = bolt::cl::fileToString(path);
  for (std::size_t i = 0; i < whole.size(); ++i) {
    write(path, whole.substr(0, i));
    EXPECT_EQ(cache.load("key"), std::nullopt) << "cut at " << i;
    for (int bit = 0; bit < 8; ++bit) {
      std::string flipped = whole;
      flipped[i] = static_cast<char>(flipped[i] ^ (1 << bit));
      write(path, flipped);
      EXPECT_EQ(cache.load("key"), std::nullopt) << "byte " << i << ", bit " << bit;
    }
  }
  cache.store("key", binary);
  EXPECT_EQ(cache.load("key"), binary);
}

TEST_F(DiskCacheTest, IgnoresAnEntryOfAnotherKeyUnderThisName) {
  cache.store("driver 1", "old");
  const fs::path old_path = files_in(folder).at(0);
  const std::string old_entry = bolt::cl::fileToString(old_path);
  fs::remove(old_path);
  cache.store("driver 2", "new");
  write(files_in(folder).at(0), old_entry);
  EXPECT_EQ(cache.load("driver 2"), std::nullopt);
}

TEST_F(DiskCacheTest, ReadersNeverMissAnEntryThatIsBeingReplaced) {
  const std::string large(20'000, 'x');
  cache.store("key", large);
  in_threads(16, [&](std::size_t /*thread*/) {
    for (int i = 0; i < 5; ++i) {
      cache.store("key", large);
      EXPECT_EQ(cache.load("key"), large);
    }
  });
  EXPECT_EQ(files_in(folder).size(), 1U);
}

TEST_F(DiskCacheTest, DropsTheLeastRecentlyUsedAndOnlyItsOwnFiles) {
  const DiskCache small(folder, 2500);
  const std::string value(1000, 'x');
  small.store("used", value);
  small.store("idle", value);
  write(folder / "notes.txt", value + value + value);
  for (const fs::path& path : files_in(folder)) {
    fs::last_write_time(path, fs::file_time_type::clock::now() - std::chrono::hours(1));
  }
  ASSERT_EQ(small.load("used"), value);
  small.store("new", value);
  EXPECT_EQ(small.load("idle"), std::nullopt);
  EXPECT_EQ(small.load("used"), value);
  EXPECT_EQ(small.load("new"), value);
  EXPECT_TRUE(fs::exists(folder / "notes.txt"));
}

TEST_F(DiskCacheTest, DoesWithoutAFolderThatIsUnusableOrOpenToAll) {
  cache.store("key", binary);
  const DiskCache under_a_file(files_in(folder).at(0) / "cache");
  under_a_file.store("key", binary);
  EXPECT_EQ(under_a_file.load("key"), std::nullopt);

  fs::permissions(folder, fs::perms::all);
  EXPECT_EQ(cache.load("key"), std::nullopt);
  cache.store("other", binary);
  EXPECT_EQ(files_in(folder).size(), 1U);
}

TEST(DiskCacheFolder, ComesFromTheEnvironment) {
  const auto folder_with = [](const Variables& variables) {
    return bolt::cl::detail::parse_environment([&](const char* name) {
             return variables.contains(name) ? variables.at(name).c_str() : nullptr;
           })
        .cache_folder;
  };
  EXPECT_EQ(folder_with({{"HOME", "/h"}}), "/h/.cache/bolt");
  EXPECT_EQ(folder_with({{"HOME", "/h"}, {"XDG_CACHE_HOME", "/x"}}), "/x/bolt");
  EXPECT_EQ(folder_with({{"HOME", "/h"}, {"BOLT_CACHE_DIR", "/b"}}), "/b");
  EXPECT_EQ(folder_with({{"HOME", "/h"}, {"BOLT_CACHE_DIR", ""}}), "");
}

/// Runs a functor from the file "factor.h" as a new process would, and gives its result for 1.
int run_from_file(const fs::path& folder) {
  bolt::cl::programMap.clear();
  control ctl;
  ctl.setForceRunMode(control::OpenCL);
  ctl.setCompileOptions("-I " + folder.string());
  const bolt::cl::function<int(int)> scale("scale", "int scale(int x) { return factor * x; }");
  int value = 1;
  bolt::cl::transform(ctl, &value, &value + 1, &value, scale, "#include \"factor.h\"");
  return value;
}

TEST_F(DiskCacheTest, ServesBuildsUntilAnEntryIsDamagedOrAnIncludedFileChanges) {
  in_new_process({{"BOLT_CACHE_DIR", folder / "cache"}}, [&] {
    const fs::path cached = bolt::cl::detail::environment().cache_folder;
    fs::create_directories(folder);
    write(folder / "factor.h", "constexpr int factor = 2;");
    EXPECT_EQ(run_from_file(folder), 2);
    const fs::path entry = files_in(cached).at(0);

    // A build from source would replace the file, and so break the link.
    fs::create_hard_link(entry, folder / "link");
    EXPECT_EQ(run_from_file(folder), 2);
    EXPECT_EQ(fs::hard_link_count(entry), 2U);

    fs::resize_file(entry, fs::file_size(entry) / 2);
    EXPECT_EQ(run_from_file(folder), 2);
    EXPECT_EQ(fs::hard_link_count(entry), 1U);

    write(folder / "factor.h", "constexpr int factor = 3;");
    EXPECT_EQ(run_from_file(folder), 3);
    fs::remove_all(folder);
  });
}

}  // namespace
}  // namespace runtime_test
