// A C++ type as a run-time value, so that the device drivers need not be templates.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <string>
#include <type_traits>

#include "bolt/cl/clcode.h"
#include "bolt/cl/detail/compiler.h"
#include "bolt/cl/detail/shared/accessors.h"
#include "bolt/cl/detail/source/own_assignment.h"
#include "bolt/cl/detail/source/spelling.h"

namespace bolt::cl::detail {

class DeviceType {
 public:
  /// Each includes those before it.
  enum class Needs : std::uint8_t { nothing, device, work_item_ids };

  /// What the type's code shows.
  struct Facts {
    bool has_code : 1;
    /// False if not even a call's `cl_code` could define the type.
    bool can_have_code : 1;
    bool code_may_change : 1;
    /// Whether a const object of the type might change itself.
    bool mentions_mutable : 1;
    /// As `Code::is_unmarked`.
    bool is_unmarked : 1;
    Needs needs;
  };

  virtual std::string name() const = 0;
  /// For text in plain OpenCL C, which takes an enumeration without device code as its integer.
  virtual std::string plain_name() const { return name(); }
  virtual void add_code(CodeList& list) const = 0;
  virtual Facts facts() const;

  /// Unlike the address, never reused after a shared library is unloaded.
  std::uint32_t id() const;

  std::size_t size;
  std::size_t alignment;

 protected:
  constexpr DeviceType(std::size_t bytes, std::size_t aligned_to)
      : size(bytes), alignment(aligned_to) {}
  ~DeviceType() = default;

 private:
  mutable std::atomic<std::uint32_t> id_ = 0;
  mutable std::atomic<std::uint64_t> cached_facts_ = 0;
};

template <class T>
class StaticDeviceType final : public DeviceType {
 public:
  constexpr StaticDeviceType() : DeviceType(sizeof(T), alignof(T)) {}
  std::string name() const override { return TypeName<T>::get(); }
  std::string plain_name() const override {
    if constexpr (std::is_enum_v<T>) {
      if (!has_enumerators(host_type<T>())) return TypeName<std::underlying_type_t<T>>::get();
    }
    return name();
  }
  void add_code(CodeList& list) const override { add_code_of<T>(list); }
};

/// Hidden, here and wherever a header keeps what one copy of the library told it: shared libraries
/// may each contain a copy, and the loader would still merge their inline variables.
template <class T>
BOLT_DETAIL_HIDDEN const DeviceType& device_type() {
  static constinit StaticDeviceType<T> type;
  return type;
}

template <std::size_t Bytes>
using UnsignedOfSize = std::conditional_t<
    Bytes == 1, std::uint8_t,
    std::conditional_t<Bytes == 2, std::uint16_t,
                       std::conditional_t<Bytes == 4, std::uint32_t, std::uint64_t>>>;

/// A stand-in for items that are only moved. Types of one size then share their programs.
template <class T, class Word = UnsignedOfSize<alignof(T)>>
using MovedAs = std::conditional_t<
    !Bytewise<T> || has_own_assignment<T>, T,
    std::conditional_t<sizeof(T) == sizeof(Word), Word,
                       accessors::Words<Word, static_cast<int>(sizeof(T) / sizeof(Word))>>>;

template <class T>
const DeviceType& moved_type() {
  return device_type<MovedAs<T>>();
}

}  // namespace bolt::cl::detail
