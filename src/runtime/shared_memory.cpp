// OpenCL promises that a buffer made over a pointer from `clSVMAlloc` has that memory as its
// storage. So Bolt uses such a buffer like any other, and needs no function of OpenCL 2.0.
#include "runtime/shared_memory.h"

#include "bolt/cl/svm.h"
#include "runtime/allocation.h"
#include "runtime/query.h"
#include "runtime/target.h"

namespace bolt::cl {
namespace detail {
namespace {

// The headers name these only from OpenCL 2.0 on.
constexpr cl_device_info device_svm_capabilities = 0x1053;
constexpr cl_mem_info mem_uses_svm_pointer = 0x1109;

/// An older driver does not know the question.
template <class T, class Getter, class Object>
bool says_yes(Getter get, Object object, cl_uint name) {
  T answer = 0;
  const cl_int status = get(object, name, sizeof answer, &answer, nullptr);
  if (status != CL_INVALID_VALUE) check(status, "asking about shared virtual memory");
  return answer != 0;
}

}  // namespace

bool is_over_svm(const ::cl::Buffer& buffer) {
  return says_yes<cl_bool>(clGetMemObjectInfo, buffer(), mem_uses_svm_pointer);
}

::cl::Buffer buffer_over_svm(const control& ctl, void* memory, std::size_t bytes) {
  if (bytes == 0) return {};
  const Device& device = *target_of(ctl).device;
  if (!has_svm(ctl))
    throw Error(CL_INVALID_OPERATION, device.name + " has no shared virtual memory");
  ::cl::Buffer buffer;
  if (memory != nullptr)
    buffer = allocate(device, bytes, CL_MEM_READ_WRITE | CL_MEM_USE_HOST_PTR, memory);
  if (buffer() == nullptr || !is_over_svm(buffer)) {
    throw Error(
        CL_INVALID_HOST_PTR,
        "svm_vector needs a pointer that clSVMAlloc has returned for the control's context");
  }
  return buffer;
}

}  // namespace detail

bool has_svm(const control& ctl) {
  return detail::has_device(ctl) &&
         detail::says_yes<cl_bitfield>(clGetDeviceInfo, detail::device_id_of(ctl.getCommandQueue()),
                                       detail::device_svm_capabilities);
}

}  // namespace bolt::cl
