// What every engine uses, and what Bolt programs expect any algorithm header to bring.
//
// An engine takes views, has `choose_path` decide where they run, and runs them there. An algorithm
// is a composition of views handed to an engine.
#pragma once

#include "bolt/cl/bolt.h"
#include "bolt/cl/detail/describe.h"
#include "bolt/cl/detail/device_engines.h"
#include "bolt/cl/detail/dispatch.h"
#include "bolt/cl/detail/host/mappings.h"
#include "bolt/cl/device_vector.h"
#include "bolt/cl/distance.h"
#include "bolt/cl/function.h"
#include "bolt/cl/functional.h"
#include "bolt/cl/iterator/constant_iterator.h"
#include "bolt/cl/iterator/counting_iterator.h"
#include "bolt/cl/iterator/discard_iterator.h"
#include "bolt/cl/iterator/permutation_iterator.h"
#include "bolt/cl/iterator/reverse_iterator.h"
#include "bolt/cl/iterator/strided_iterator.h"
#include "bolt/cl/iterator/transform_iterator.h"
#include "bolt/cl/iterator/transform_output_iterator.h"
#include "bolt/cl/iterator/zip_iterator.h"
#include "bolt/cl/lambda.h"
#include "bolt/cl/pair.h"

namespace bolt::cl::detail::engines {

/// Gives `run` an output of one item, and returns that as the call's result.
template <class T, class Run>
T result_from_device(const Request& request, const Run& run) {
  T value{};
  detail::expect_result(request, value);
  Term out = detail::describe(Items<T*>{&value, {1, Access::write}});
  run(out);
  return detail::result(request, value);
}

}  // namespace bolt::cl::detail::engines
