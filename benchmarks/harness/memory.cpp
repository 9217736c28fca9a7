#include "harness/memory.h"

#include <algorithm>
#include <utility>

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
  const std::size_t count = std::min(data_.size(), staging_bytes / sizeof(T));
  T* const staged = static_cast<T*>(staging());
  for (std::size_t first = 0; first < data_.size(); first += count) {
    parallel_sum(count, [&](std::size_t i) {
      staged[i] = item(first + i);
      return Wide{0};
    });
    upload(to, first * sizeof(T), count * sizeof(T));
  }
}

void Memory::generate(Column column, void* to) {
  const auto write = [&](const auto& item) { write_items(to, item); };
  // NOLINTBEGIN(readability-avoid-return-with-void-value): keeps the table one line a column
  // clang-format off
  switch (column) {
    case Column::words:      return write([](std::size_t i) { return Data::words(i); });
    case Column::other:       return write([](std::size_t i) { return Data::other(i); });
    case Column::floats:      return write([](std::size_t i) { return Data::floats(i); });
    case Column::wide:        return write([](std::size_t i) { return Data::wide(i); });
    case Column::indices:       return write([](std::size_t i) { return Data::indices(i); });
    case Column::runs:        return write([](std::size_t i) { return Data::runs(i); });
    case Column::permutation: return write([&](std::size_t i) { return data_.permutation(i); });
    case Column::stencil:     return write([&](std::size_t i) { return data_.stencil(i); });
    case Column::halves:      return write([&](std::size_t i) { return data_.halves(i); });
    case Column::out:
    case Column::second_out:
    case Column::wide_out:    return poison_bytes(to, data_.bytes(column));
  }
  // clang-format on
  // NOLINTEND(readability-avoid-return-with-void-value)
}

}  // namespace bench
