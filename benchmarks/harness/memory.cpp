#include "harness/memory.h"

#include <algorithm>
#include <utility>

#include "harness/columns.h"
#include "harness/parallel.h"

namespace bench {

void* Memory::handle(Column column) {
  std::shared_ptr<void>& kept = columns_[static_cast<std::size_t>(column)];
  if (!kept) {
    std::shared_ptr<void> made = allocate(data_.bytes(column));
    generate(column, made.get());
    kept = std::move(made);
  }
  return kept.get();
}

template <class Item>
void Memory::write_items(void* to, const Item& item) {
  using T = decltype(item(0));
  constexpr std::size_t piece = staging_bytes / sizeof(T);
  T* const staged = static_cast<T*>(staging());
  for (std::size_t first = 0; first < data_.size(); first += piece) {
    const std::size_t count = std::min(piece, data_.size() - first);
    parallel_sum(count, [&](std::size_t i) {
      staged[i] = item(first + i);
      return Wide{0};
    });
    upload(to, first * sizeof(T), count * sizeof(T));
  }
}

void Memory::generate(Column column, void* to) {
  if (column >= Column::out) return poison_bytes(to, data_.bytes(column));
  with_items(data_, column, [&](const auto& item) { write_items(to, item); });
}

}  // namespace bench
