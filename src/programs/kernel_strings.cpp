// Bolt 1.x's names for the kernel source. Several algorithms share each engine's.
#include <initializer_list>

#include "bolt/cl/bolt.h"
#include "bolt/cl/detail/compiler.h"
#include "programs/library.h"

namespace bolt::cl {
namespace {

std::string joined(std::initializer_list<std::string_view> paths) {
  std::string text;
  for (const std::string_view path : paths) text += detail::library_file(path);
  return text;
}

std::string copy_source() { return joined({"kernels/device/copy.cl"}); }
std::string reduce_source() { return joined({"kernels/device/reduce.cl"}); }
std::string scan_source() { return joined({"kernels/device/scan.cl", "kernels/device/by_key.cl"}); }
std::string merge_sort_source() {
  return joined({"kernels/device/merge.cl", "kernels/device/merge_sort.cl",
                 "kernels/device/multiway_merge.cl"});
}
std::string radix_sort_source() {
  return joined({"kernels/device/radix_sort.cl", "kernels/device/radix_plan.cl"});
}

}  // namespace

// The priority has them ready before any static object of the user's. Two shared libraries that
// each contain Bolt share its exported names, and would both destroy an exported string.
#define BOLT_KERNEL_STRING(name, text)                                         \
  [[BOLT_DETAIL_PRIORITY(101)]] static const std::string name##_text = (text); \
  constinit const std::string& name##_kernels = name##_text;

BOLT_KERNEL_STRING(binary_search, joined({"kernels/device/search.cl"}))
BOLT_KERNEL_STRING(copy, copy_source())
BOLT_KERNEL_STRING(count, reduce_source())
BOLT_KERNEL_STRING(fill, copy_source())
BOLT_KERNEL_STRING(gather, copy_source())
BOLT_KERNEL_STRING(generate, copy_source())
BOLT_KERNEL_STRING(merge, joined({"kernels/device/merge.cl"}))
BOLT_KERNEL_STRING(min_element, reduce_source())
BOLT_KERNEL_STRING(reduce, reduce_source())
BOLT_KERNEL_STRING(reduce_by_key, scan_source())
BOLT_KERNEL_STRING(scan, scan_source())
BOLT_KERNEL_STRING(scan_by_key, scan_source())
BOLT_KERNEL_STRING(scatter, copy_source())
BOLT_KERNEL_STRING(sort, merge_sort_source())
BOLT_KERNEL_STRING(sort_by_key, merge_sort_source())
BOLT_KERNEL_STRING(sort_by_key_int, radix_sort_source())
BOLT_KERNEL_STRING(sort_by_key_uint, radix_sort_source())
BOLT_KERNEL_STRING(sort_common, radix_sort_source())
BOLT_KERNEL_STRING(sort_int, radix_sort_source())
BOLT_KERNEL_STRING(sort_uint, radix_sort_source())
BOLT_KERNEL_STRING(stablesort, merge_sort_source())
BOLT_KERNEL_STRING(stablesort_by_key, merge_sort_source())
BOLT_KERNEL_STRING(transform, copy_source())
BOLT_KERNEL_STRING(transform_reduce, reduce_source())
BOLT_KERNEL_STRING(transform_scan, scan_source())

}  // namespace bolt::cl
