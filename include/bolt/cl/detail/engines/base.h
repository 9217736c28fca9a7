// What every engine uses, and what Bolt programs expect any algorithm header to bring.
//
// An engine takes accessors, has `dispatch` run them on the device, or else runs them on the host.
// An algorithm is a composition of accessors handed to an engine.
//
// An engine's header declares its launcher in `on_device`, and the library defines it. A launcher
// stages its host ranges, runs, and waits. Its `count` is above zero unless it says otherwise.
#pragma once

#include "bolt/cl/bolt.h"
#include "bolt/cl/detail/accessors/cargo.h"
#include "bolt/cl/detail/accessors/describe.h"
#include "bolt/cl/detail/accessors/fused_views.h"
#include "bolt/cl/detail/call/dispatch.h"
#include "bolt/cl/detail/call/plain_lambda.h"
#include "bolt/cl/detail/call/publish.h"
#include "bolt/cl/detail/engines/options.h"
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
#include "bolt/cl/iterator/tabulate_output_iterator.h"
#include "bolt/cl/iterator/transform_input_output_iterator.h"
#include "bolt/cl/iterator/transform_iterator.h"
#include "bolt/cl/iterator/transform_output_iterator.h"
#include "bolt/cl/iterator/zip_iterator.h"
#include "bolt/cl/lambda.h"
#include "bolt/cl/pair.h"
#include "bolt/cl/zip_function.h"
