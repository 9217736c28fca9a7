target_sources(bolt PRIVATE
  call.cpp
  check_indices.cpp
  copy.cpp
  costs.cpp
  deferral.cpp
  dispatch.cpp
  fallback.cpp
  find.cpp
  held_views.cpp
  histogram.cpp
  least.cpp
  math_checks.cpp
  merge.cpp
  merge_sort.cpp
  pieces.cpp
  hybrid_sort.cpp
  look_back.cpp
  radix_sort.cpp
  reduce.cpp
  routes.cpp
  scan.cpp
  search.cpp
  segmented_reduce.cpp
  segmented_sort.cpp
  select.cpp
  sets.cpp
  sort.cpp
  staging.cpp
  terms.cpp
  tuning.cpp)

# For the headers in kernels/ that the drivers share with the kernels.
target_include_directories(bolt PRIVATE ${PROJECT_SOURCE_DIR})
