// The map engine: `out[i] = in[i]`. All the work is in the views.
#pragma once

#include "bolt/cl/detail/engines/base.h"
#include "bolt/cl/detail/host/streaming.h"

namespace bolt::cl::detail::engines {

template <class In, class Out>
void copy(const Request& request, Index count, const In& in, const Out& out,
          Work work = Work::streaming) {
  if (count == 0) return;
  Term in_term = detail::describe(in);
  Term out_term = detail::describe(out);
  if constexpr (std::is_same_v<typename In::item_type, typename Out::item_type>) {
    move_items_as(moved_type<typename In::item_type>(), in_term, out_term);
  }
  const Path path = choose_path(request, work, count, {&in_term, &out_term});
  if (path == Path::device) return on_device::copy(request, count, in_term, out_term);
  on_host::Mappings mapped;
  on_host::copy(on_host::Chunks::for_path(path, count), mapped(in), mapped(out));
}

}  // namespace bolt::cl::detail::engines
