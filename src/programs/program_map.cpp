#include "programs/program_map.h"

#include <cstdint>
#include <future>
#include <mutex>
#include <tuple>

#include "programs/driver_build.h"
#include "runtime/process.h"

namespace bolt::cl {

bool ProgramMapKeyComp::operator()(const ProgramMapKey& a, const ProgramMapKey& b) const {
  if (a.context() != b.context()) return std::less<>()(a.context(), b.context());
  return std::tie(a.device, a.compileOptions, a.kernelSource) <
         std::tie(b.device, b.compileOptions, b.kernelSource);
}

namespace detail {
namespace {

struct Cache {
  boost::mutex mutex;
  ProgramMap programs;
  std::map<ProgramMapKey, std::shared_future<::cl::Program>, ProgramMapKeyComp> builds;
  /// How many programs the library left in the map.
  std::size_t expected_size = 0;
  std::uint32_t generation = 0;
};

Cache& cache() { return immortal<Cache>(); }

/// The program may have the lock, even on this thread, and its entries then stay for now.
struct MapEntries : Belonging {
  void count_uses(const Device& device, ContextUses& uses) override {
    const std::unique_lock lock(cache().mutex, std::try_to_lock);
    if (!lock) return;
    for (const auto& [key, value] : cache().programs) {
      uses.handles += value.device.get() == &device;
      uses.objects += value.device.get() == &device;
    }
  }

  void let_go(const Device& device) override {
    const std::unique_lock lock(cache().mutex, std::try_to_lock);
    if (!lock) return;
    cache().expected_size -= std::erase_if(
        cache().programs, [&](const auto& entry) { return entry.second.device.get() == &device; });
  }
};

}  // namespace

ProgramMap& program_map() { return cache().programs; }

boost::mutex& program_map_mutex() { return cache().mutex; }

::cl::Program built_program(const Device& device, const std::string& options,
                            const std::string& opencl_c, const std::string& built_ins) {
  // A context may hold two devices of one name.
  const std::string handle = std::to_string(reinterpret_cast<std::uintptr_t>(device.handle()));
  const ProgramMapKey key{device.context, device.name + " #" + handle, options, opencl_c};
  Cache& shared = cache();
  device.belongings.get<MapEntries>();

  std::unique_lock lock(shared.mutex);
  if (const auto known = shared.programs.find(key); known != shared.programs.end()) {
    return known->second.program;
  }
  require_compiler();
  // A deferred future runs on the first thread that asks, and makes the others wait.
  const auto [entry, is_first] = shared.builds.try_emplace(key);
  if (is_first) {
    // NOLINTNEXTLINE(bugprone-exception-escape): the future keeps the exception
    entry->second = std::async(std::launch::deferred, [&] {
      return build_with_driver(device, key.compileOptions, key.kernelSource, built_ins);
    });
  }
  const std::shared_future<::cl::Program> program = entry->second;
  lock.unlock();
  program.wait();
  note_driver_use();
  lock.lock();

  if (is_first) shared.builds.erase(key);
  const ProgramMapValue value{program.get(), device.shared_from_this()};
  shared.expected_size += shared.programs.try_emplace(key, value).second ? 1 : 0;
  return program.get();
}

std::uint32_t program_map_generation() {
  Cache& shared = cache();
  const std::scoped_lock lock(shared.mutex);
  if (shared.expected_size != shared.programs.size()) {
    shared.expected_size = shared.programs.size();
    ++shared.generation;
  }
  return shared.generation;
}

}  // namespace detail
}  // namespace bolt::cl
