// What the files of Bolt's calls share.
#pragma once

#include <map>
#include <memory>
#include <typeindex>
#include <utility>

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
    std::shared_ptr<void>& vector = (*vectors_)[{column, typeid(T)}];
    if (!vector) {
      vector =
          std::make_shared<Vector>(cl::Buffer(static_cast<cl_mem>(memory_->handle(column)), true));
    }
    return static_cast<Vector*>(vector.get())->begin();
  }

 private:
  using Vectors = std::map<std::pair<Column, std::type_index>, std::shared_ptr<void>>;

  Memory* memory_;
  std::shared_ptr<Vectors> vectors_ = std::make_shared<Vectors>();
};

// The groups that run only on an OpenCL device.
void add_element_calls(Contender& c, const SharedControl& ctl);
void add_query_calls(Contender& c, const SharedControl& ctl);
void add_selection_calls(Contender& c, const SharedControl& ctl);
void add_sorted_calls(Contender& c, const SharedControl& ctl);
void add_segment_calls(Contender& c, const SharedControl& ctl);
void add_application_calls(Contender& c, const SharedControl& ctl);
void add_math_calls(Contender& c, const SharedControl& ctl);

}  // namespace bench
