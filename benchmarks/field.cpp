#include "field.h"

#include <algorithm>
#include <array>
#include <iostream>
#include <stdexcept>
#include <string_view>

#include "contenders/contenders.h"
#include "harness/memories.h"

namespace bench {
namespace {

struct Library {
  std::string_view name;
  Field::MakeMemory make_memory;
  void (*add_calls)(Contender&);
  bool needs_cuda = false;
};

constexpr std::array libraries{
    Library{"bolt", make_opencl_memory, add_bolt},
    Library{"bolt-portable", make_opencl_memory, add_bolt_portable},
    Library{"boost", make_opencl_memory, add_boost_compute},
    Library{"cub", make_cuda_memory, add_cub, true},
    Library{"thrust", make_cuda_memory, add_thrust, true},
    Library{"cublas", make_cuda_memory, add_cublas, true},
    Library{"bolt-multicore", make_host_memory, add_bolt_multicore},
    Library{"bolt-automatic", make_host_memory, add_bolt_automatic},
    Library{"bolt-staged", make_host_memory, add_bolt_staged},
    Library{"thrust-staged", make_host_memory, add_thrust_staged, true},
    Library{"std", make_host_memory, add_std_serial},
    Library{"std-par", make_host_memory, add_std_parallel},
    Library{"vqsort", make_host_memory, add_vqsort},
    Library{"ips4o", make_host_memory, add_ips4o},
};

const Library& library_named(const std::string& name) {
  const auto* library = std::ranges::find(libraries, name, &Library::name);
  if (library == libraries.end()) {
    throw std::invalid_argument("unknown contender " + name + "; try --help");
  }
  return *library;
}

}  // namespace

std::vector<std::string> able_contenders(const std::vector<std::string>& names) {
  std::vector<std::string> able;
  for (const std::string& name : names) {
    if (library_named(name).needs_cuda && !has_cuda_device()) {
      std::cerr << "Skipping " << name << ": no CUDA device, or built without CUDA.\n";
    } else {
      able.push_back(name);
    }
  }
  if (able.empty()) throw std::invalid_argument("no contender can run");
  return able;
}

Field::Field(const std::vector<std::string>& names, const Data& data) : data_(data) {
  for (const std::string& name : names) {
    const Library& library = library_named(name);
    std::unique_ptr<Memory>& memory = memories_[library.make_memory];
    if (!memory) memory = library.make_memory(data);
    library.add_calls(contenders_.emplace_back(Contender{name, memory.get(), {}, {}}));
  }
}

std::vector<std::string> Field::devices() const {
  std::vector<std::string> lines;
  lines.reserve(memories_.size());
  for (const auto& [make, memory] : memories_) lines.push_back(memory->description());
  std::ranges::sort(lines);
  return lines;
}

}  // namespace bench
