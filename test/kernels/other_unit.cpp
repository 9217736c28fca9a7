// Device code that the tests' own translation units do not see.
#include "kernels/shared.h"

// clang-format off
namespace shared::math {
BOLT_DEVICE_CODE(inline int secret() { return 7; })
BOLT_DEVICE_CODE(int promised(int v) { return digits(v, secret()); })
BOLT_DEVICE_CODE(int promised_to_the_host(int v) { return v + secret(); })
}  // namespace shared::math

BOLT_DEVICE_CODE(inline int overloaded_elsewhere(int) { return 1; })

namespace {
BOLT_DEVICE_CODE([[maybe_unused]] int rival(int other_name) { return other_name + 1; })
BOLT_KERNEL(rival_kernel, (bolt::cl::view<int> out) { out[0] = 1; })
}  // namespace

namespace elsewhere {
BOLT_KERNEL(scale, (bolt::cl::view<int> items, int by) { items[get_global_id(0)] *= by; })
}
// clang-format on
