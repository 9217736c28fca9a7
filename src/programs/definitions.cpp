#include "programs/definitions.h"

#include <atomic>
#include <mutex>
#include <utility>

namespace bolt::cl::detail {
namespace {

constinit std::atomic<std::uint32_t> generation = 1;

std::mutex& dependencies_mutex() {
  static auto& mutex = *new std::mutex;
  return mutex;
}

}  // namespace

void note_new_code() { ++generation; }

std::uint32_t code_generation() { return generation; }

void Dependencies::add(Code code) {
  const std::scoped_lock lock(dependencies_mutex());
  const std::size_t before = list_.pieces.size();
  list_.add(std::move(code));
  if (list_.pieces.size() != before) ++generation;
}

void Dependencies::add_to(CodeList& list) const {
  const std::scoped_lock lock(dependencies_mutex());
  for (const Code& piece : list_.pieces) {
    list.add(piece);
    // Text that no macro captured may include a file.
    list.may_change |= piece.file.empty();
  }
}

}  // namespace bolt::cl::detail
