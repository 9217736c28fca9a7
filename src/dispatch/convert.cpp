#include "bolt/cl/detail/container/conversion.h"
#include "bolt/cl/detail/engines/copy.h"

namespace bolt::cl::detail {

bool convert_on_device(const control& ctl, const DeviceStorage& from, const DeviceType& from_type,
                       DeviceStorage& to, const DeviceType& to_type) {
  if (from.queue()() == nullptr || from.queue()() != to.queue()()) return false;
  const auto count = static_cast<Index>(from.size());
  const auto all_of = [count](const DeviceStorage& storage, const DeviceType& type, Access access) {
    return Term{.kind = Term::Kind::range,
                .type = &type,
                .range = {.use = {count, access}, .storage = &storage}};
  };
  Term in = all_of(from, from_type, Access::read);
  Term out = all_of(to, to_type, Access::write);
  return enter(ctl, "device_vector", {}, [&](const Request& request) {
    return Path::device == dispatch(request, Work::streaming, count, {&in, &out}, [&](Sizes sized) {
             on_device::copy(request, sized(count), in, out);
           });
  });
}

}  // namespace bolt::cl::detail
