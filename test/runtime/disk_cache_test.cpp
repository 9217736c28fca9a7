// The disk cache of built programs.
#include "programs/disk_cache.h"

#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <filesystem>
#include <fstream>
#include <random>

#include "bolt/cl/transform.h"
#include "launchers/tuned_shapes.h"
#include "launchers/tuning.h"
#include "programs/translation_cache.h"
#include "runtime/environment.h"
#include "runtime/support.h"
#include "runtime/target.h"

namespace runtime_test {
namespace {

namespace fs = std::filesystem;
namespace frontend = bolt::cl::detail::frontend;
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
#ifndef _WIN32
  EXPECT_EQ(fs::status(folder).permissions(), fs::perms::owner_all);
#endif
}

TEST_F(DiskCacheTest, IgnoresAnEntryThatIsCutShortOrHasAnyBitFlipped) {
  cache.store("key", binary);
  const fs::path path = files_in(folder).at(0);
  const std::string whole = bolt::cl::fileToString(path.string());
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
  const std::string old_entry = bolt::cl::fileToString(old_path.string());
  fs::remove(old_path);
  cache.store("driver 2", "new");
  write(files_in(folder).at(0), old_entry);
  EXPECT_EQ(cache.load("driver 2"), std::nullopt);
}

// Windows cannot replace a file at once, so a reader there may miss, and then builds the program.
#ifndef _WIN32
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
#endif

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

TEST_F(DiskCacheTest, DoesWithoutAFolderThatIsUnusable) {
  cache.store("key", binary);
  const DiskCache under_a_file(files_in(folder).at(0) / "cache");
  under_a_file.store("key", binary);
  EXPECT_EQ(under_a_file.load("key"), std::nullopt);
}

// On Windows these bits are not what guards a folder.
#ifndef _WIN32
TEST_F(DiskCacheTest, DoesWithoutAFolderThatIsOpenToAll) {
  cache.store("key", binary);
  fs::permissions(folder, fs::perms::all);
  EXPECT_EQ(cache.load("key"), std::nullopt);
  cache.store("other", binary);
  EXPECT_EQ(files_in(folder).size(), 1U);
}

TEST_F(DiskCacheTest, IsItsUsersAlone) {
  cache.store("key", binary);
  EXPECT_EQ(fs::status(files_in(folder).at(0)).permissions(),
            fs::perms::owner_read | fs::perms::owner_write);
  fs::permissions(folder, fs::perms::group_write, fs::perm_options::add);
  EXPECT_EQ(cache.load("key"), std::nullopt);
  fs::permissions(folder, fs::perms::owner_all);
  EXPECT_EQ(cache.load("key"), binary);

  // Only the superuser can give a folder away, and could still read it.
  if (chown(folder.c_str(), geteuid() + 1, getegid()) == 0) {
    EXPECT_EQ(cache.load("key"), std::nullopt);
  }
}
#endif

TEST(DiskCacheFolder, ComesFromTheEnvironment) {
  const auto folder_with = [](const Variables& variables) {
    return bolt::cl::detail::parse_environment([&](const char* name) {
             return variables.contains(name) ? variables.at(name).c_str() : nullptr;
           })
        .cache_folder;
  };
#ifdef _WIN32
  EXPECT_EQ(folder_with({{"HOME", "/h"}, {"LOCALAPPDATA", "C:/a"}}), "C:/a/bolt");
#elif defined(__APPLE__)
  EXPECT_EQ(folder_with({{"HOME", "/h"}}), "/h/Library/Caches/bolt");
#else
  EXPECT_EQ(folder_with({{"HOME", "/h"}}), "/h/.cache/bolt");
  EXPECT_EQ(folder_with({{"HOME", "/h"}, {"XDG_CACHE_HOME", "/x"}}), "/x/bolt");
#endif
  EXPECT_EQ(folder_with({{"HOME", "/h"}, {"BOLT_CACHE_DIR", "/b"}}), "/b");
  EXPECT_EQ(folder_with({{"HOME", "/h"}, {"BOLT_CACHE_DIR", ""}}), "");
}

class TranslationCache : public DiskCacheTest {
 protected:
  TranslationCache() {
    fs::create_directories(folder / "first");
    unit.include_directories = {(folder / "first").string(), folder.string()};
    unit.sources = {{"k.cl", 1, "#include \"n.h\"\nkernel void k(global int* p) { *p = n + M; }"}};
    unit.macros = {{"M", "1000"}};
    write(folder / "n.h", "constexpr int n = 111;");
  }

  frontend::Translation cached() const {
    return bolt::cl::detail::translate_cached(unit, folder / "cache");
  }

  /// Whether `work` leaves the only entry alone. A new one would take its name, and break the link.
  bool is_served(const std::function<void()>& work) const {
    fs::create_hard_link(files_in(folder / "cache").at(0), folder / "link");
    work();
    const std::vector<fs::path> entries = files_in(folder / "cache");
    return entries.size() == 1 && fs::equivalent(entries[0], folder / "link");
  }

  frontend::Unit unit;
};

TEST_F(TranslationCache, ServesTheSameTextAndParameters) {
  const frontend::Translation fresh = cached();
  frontend::Translation again;
  EXPECT_TRUE(is_served([&] { again = cached(); }));
  EXPECT_EQ(again.opencl_c, fresh.opencl_c);
  const frontend::Parameter& parameter = again.kernels.at(0).parameters.at(0);
  EXPECT_EQ(parameter.kind, frontend::Parameter::Kind::buffer);
  EXPECT_EQ(parameter.type, "int");
}

TEST_F(TranslationCache, FollowsMacrosEditedFilesAndFilesThatHideThem) {
  std::string last = cached().opencl_c;
  const auto expect_change = [&] {
    const std::string next = cached().opencl_c;
    EXPECT_EQ(next, frontend::translate(unit).opencl_c);
    EXPECT_NE(std::exchange(last, next), next);
  };
  write(folder / "n.h", "constexpr int n = 222;");
  expect_change();
  write(folder / "first" / "n.h", "constexpr int n = 333;");
  expect_change();
  unit.macros[0].value = "2000";
  expect_change();
}

TEST_F(TranslationCache, RemembersAMissingNameUntilAFileSuppliesIt) {
  const auto missing = [&]() -> std::string {
    try {
      cached();
    } catch (const frontend::Error& error) {
      return error.unknown_name().value_or(frontend::Error::UnknownName{"?", {}}).name;
    }
    return "";
  };
  write(folder / "n.h", "");
  EXPECT_EQ(missing(), "n");
  EXPECT_TRUE(is_served([&] { EXPECT_EQ(missing(), "n"); }));
  write(folder / "n.h", "constexpr int n = 1;");
  EXPECT_EQ(missing(), "");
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
  in_new_process(
      {{"BOLT_CACHE_DIR", (folder / "cache").string()}, {"POCL_KERNEL_CACHE", "0"}}, [&] {
        const fs::path cached = bolt::cl::detail::environment().cache_folder;
        fs::create_directories(folder);
        write(folder / "factor.h", "constexpr int factor = 2;");
        EXPECT_EQ(run_from_file(folder), 2);
        const fs::path entry = std::ranges::max(files_in(cached), {}, [](const fs::path& path) {
          return !contains(bolt::cl::fileToString(path.string()), " translation ");
        });

        // A build from source would replace the file, and so break the link.
        fs::create_hard_link(entry, folder / "link");
        EXPECT_EQ(run_from_file(folder), 2);
        EXPECT_TRUE(fs::equivalent(entry, folder / "link"));

        fs::resize_file(entry, fs::file_size(entry) / 2);
        EXPECT_EQ(run_from_file(folder), 2);
        EXPECT_FALSE(fs::equivalent(entry, folder / "link"));

        write(folder / "factor.h", "constexpr int factor = 3;");
        EXPECT_EQ(run_from_file(folder), 3);
        fs::remove_all(folder);
      });
}

TEST_F(DiskCacheTest, HoldsTheTileShapesOfEachStrategy) {
  in_new_process({{"BOLT_CACHE_DIR", folder.string()}, {"BOLT_STRATEGY", "gpu"}}, [&] {
    using namespace bolt::cl::detail;
    const control first(control::getDefaultCommandQueue());
    const Tiling tiling = table_rows(*target_of(first).device).at(0).tiling;
    EXPECT_NE(policy_or_single(target_of(first), tiling, {4, 4}).tile(), 32 * 2);
    store_tuned_shapes(target_of(first), {{0, {32, 8, 3}}});

    control later(control::getDefaultCommandQueue());
    const TilePolicy policy = policy_or_single(target_of(later), tiling, {4, 4});
    EXPECT_EQ(policy.tile(), 32 * 2);
    EXPECT_EQ(policy.groups, 3 * target_of(later).compute_units);
    set_overrides(later, {Strategy::cpu, {}});
    EXPECT_TRUE(tuned_shapes(target_of(later)).empty());
    fs::remove_all(folder);
  });
}

TEST_F(DiskCacheTest, HoldsBinariesUnlessTheDriverKeepsItsOwn) {
  in_new_process(
      {{"BOLT_CACHE_DIR", (folder / "cache").string()}, {"POCL_KERNEL_CACHE", "1"}}, [&] {
        fs::create_directories(folder);
        write(folder / "factor.h", "constexpr int factor = 2;");
        EXPECT_EQ(run_from_file(folder), 2);
        const auto is_binary = [](const fs::path& path) {
          return !contains(bolt::cl::fileToString(path.string()), " translation ");
        };
        EXPECT_EQ(std::ranges::count_if(files_in(bolt::cl::detail::environment().cache_folder),
                                        is_binary),
                  bolt::cl::detail::target_of(control::getDefault()).device->is_pocl ? 0 : 1);
        fs::remove_all(folder);
      });
}

}  // namespace
}  // namespace runtime_test
