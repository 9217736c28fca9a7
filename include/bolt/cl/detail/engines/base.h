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
#include "bolt/cl/iterator/permutation_iterator.h"
#include "bolt/cl/iterator/transform_iterator.h"
#include "bolt/cl/iterator/zip_iterator.h"
#include "bolt/cl/lambda.h"
#include "bolt/cl/pair.h"
