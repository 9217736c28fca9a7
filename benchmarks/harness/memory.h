// A place where the columns live: the host, an OpenCL device or a CUDA device.
#pragma once

#include <array>
#include <cstddef>
#include <memory>
#include <string>

#include "harness/data.h"

namespace bench {

/// Makes each column on its first use and keeps it for all cases and contenders. Every member
/// blocks, and none goes through a library that is being measured.
class Memory {
 public:
  /// Transfers go in pieces of this size through pinned memory, which is several times as fast.
  static constexpr std::size_t staging_bytes = std::size_t{64} << 20;
  static constexpr unsigned char poison_byte = 0xa5;
  static constexpr Word poison_word = poison_byte * Word{0x01010101};

  explicit Memory(const Data& data) : data_(data) {}
  Memory(const Memory&) = delete;
  Memory& operator=(const Memory&) = delete;
  virtual ~Memory() = default;

  virtual std::string description() const = 0;
  virtual bool is_device() const = 0;
  const Data& data() const { return data_; }

  /// A pointer, or on an OpenCL device a `cl_mem`.
  void* handle(Column column);

  void copy(Column from, Column to) { copy_bytes(handle(from), handle(to), data_.bytes(from)); }

  /// Wipes out an earlier contender's result.
  void poison(Column column) { poison_bytes(handle(column), data_.bytes(column)); }

  /// At most `staging_bytes` of the column, valid until the next use of this memory.
  template <class T>
  const T* read(Column column, std::size_t first, std::size_t count) {
    download(handle(column), first * sizeof(T), count * sizeof(T));
    return static_cast<const T*>(staging());
  }

 private:
  virtual std::shared_ptr<void> allocate(std::size_t bytes) = 0;
  virtual void* staging() = 0;
  virtual void upload(void* to, std::size_t offset, std::size_t bytes) = 0;
  virtual void download(void* from, std::size_t offset, std::size_t bytes) = 0;
  virtual void copy_bytes(void* from, void* to, std::size_t bytes) = 0;
  virtual void poison_bytes(void* to, std::size_t bytes) = 0;

  void generate(Column column, void* to);
  template <class Item>
  void write_items(void* to, const Item& item);

  Data data_;
  std::array<std::shared_ptr<void>, column_count> columns_;
};

/// For a memory whose handles are pointers: `at(column)` points to words, `at(column, T())` to `T`.
class Pointers {
 public:
  explicit Pointers(Memory& memory) : memory_(&memory) {}

  template <class T = Word>
  T* operator()(Column column, T /*type*/ = {}) const {
    return static_cast<T*>(memory_->handle(column));
  }

 private:
  Memory* memory_;
};

}  // namespace bench
