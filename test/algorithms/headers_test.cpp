// What each header brings with it; this file only has to compile. A name can be checked only the
// first time it arrives, so the file is built once for each HEADER_SET.

// NOLINTBEGIN(misc-unused-using-decls): a using-declaration fails unless its name is declared
#if HEADER_SET == 1
#include "bolt/cl/transform_reduce.h"
using bolt::cl::reduce, bolt::cl::transform, bolt::cl::transform_reduce;
#elif HEADER_SET == 2
#include "bolt/cl/inner_product.h"
using bolt::cl::inner_product, bolt::cl::reduce, bolt::cl::transform;
#elif HEADER_SET == 3
#include "bolt/cl/transform_scan.h"
using bolt::cl::transform, bolt::cl::transform_exclusive_scan, bolt::cl::transform_inclusive_scan;
#else
#include "bolt/cl/max_element.h"
using bolt::cl::max_element;
#endif

namespace from_any_algorithm_header {
using ::fmod, ::log, ::memcpy, ::printf, ::rand, ::sqrt, ::strcmp;
using bolt::cl::constant_iterator, bolt::cl::counting_iterator, bolt::cl::permutation_iterator,
    bolt::cl::transform_iterator;
using bolt::cl::control, bolt::cl::device_vector, bolt::cl::distance, bolt::cl::plus;
using boost::lock_guard;
using std::accumulate, std::back_inserter, std::cout, std::is_same, std::map, std::sort,
    std::string, std::vector;
}  // namespace from_any_algorithm_header

BOLT_FUNCTOR(Empty, struct Empty{};);

#if HEADER_SET == 1
#include "bolt/cl/sort.h"
using bolt::cl::copy, bolt::cl::sort, bolt::cl::stable_sort;
#include "bolt/cl/reduce_by_key.h"
using bolt::cl::exclusive_scan, bolt::cl::inclusive_scan, bolt::cl::pair, bolt::cl::reduce_by_key;
#elif HEADER_SET == 2
#include "bolt/cl/sort_by_key.h"
using bolt::cl::copy, bolt::cl::sort_by_key, bolt::cl::stable_sort_by_key;
#elif HEADER_SET == 3
#include "bolt/cl/stablesort.h"
using bolt::cl::copy, bolt::cl::sort, bolt::cl::stable_sort;
#else
#include "bolt/cl/stablesort_by_key.h"
using bolt::cl::copy, bolt::cl::sort_by_key, bolt::cl::stable_sort_by_key;
#include "bolt/cl/iterator/addressof.h"
#include "bolt/cl/iterator/facade_iterator_category.h"
#include "bolt/cl/iterator/iterator_adaptor.h"
#endif
// NOLINTEND(misc-unused-using-decls)
