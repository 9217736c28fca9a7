// What the files of Bolt's calls share.
#pragma once

#include <array>
#include <cstddef>
#include <memory>

#include "bolt/cl/bolt.h"
#include "bolt/cl/control.h"
#include "bolt/cl/device_vector.h"
#include "harness/contender.h"

// clang-format off
BOLT_FUNCTOR(Add, struct Add {
  unsigned operator()(unsigned a, unsigned b) const { return a + b; }
};);
BOLT_FUNCTOR(Before, struct Before {
  bool operator()(unsigned a, unsigned b) const { return a < b; }
};);
// The order of `Before`, in a form that has no key and so takes the merge sort.
BOLT_FUNCTOR(BySign, struct BySign {
  bool operator()(unsigned a, unsigned b) const { return long{a} - long{b} < 0; }
};);
BOLT_FUNCTOR(IsOdd, struct IsOdd {
  bool operator()(unsigned a) const { return a % 2 == 1; }
};);
// clang-format on

namespace bench {

using SharedControl = std::shared_ptr<bolt::cl::control>;

/// The columns as `device_vector`s, each made once, outside the timed calls. `at(column)` is an
/// iterator over words, and `at(column, T())` one over `T`.
class DeviceColumns {
 public:
  explicit DeviceColumns(Memory& memory) : memory_(&memory) {}

  template <class T = Word>
  bolt::cl::device_vector<T>::iterator operator()(Column column, T /*type*/ = {}) const {
    using Vector = bolt::cl::device_vector<T>;
    // Timed calls come here, so it is as direct as the peers' way to their pointers.
    static const std::size_t type = type_count++;
    std::shared_ptr<void>& vector = vectors_->at(static_cast<std::size_t>(column)).at(type);
    if (!vector) {
      vector =
          std::make_shared<Vector>(cl::Buffer(static_cast<cl_mem>(memory_->handle(column)), true));
    }
    return static_cast<Vector*>(vector.get())->begin();
  }

 private:
  static constexpr std::size_t most_types = 16;
  using Vectors = std::array<std::array<std::shared_ptr<void>, most_types>, column_count>;

  static inline std::size_t type_count = 0;

  Memory* memory_;
  std::shared_ptr<Vectors> vectors_ = std::make_shared<Vectors>();
};

/// Those of standard_calls.h, on a device or on the host.
void add_standard_calls(Contender& c, const SharedControl& ctl);

// The calls that run only on an OpenCL device.
void add_element_calls(Contender& c, const SharedControl& ctl);
void add_selection_calls(Contender& c, const SharedControl& ctl);
void add_sorted_calls(Contender& c, const SharedControl& ctl);
void add_segment_calls(Contender& c, const SharedControl& ctl);
void add_application_calls(Contender& c, const SharedControl& ctl);
void add_math_calls(Contender& c, const SharedControl& ctl);

}  // namespace bench
