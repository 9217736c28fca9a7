include(${PROJECT_SOURCE_DIR}/cmake/Digest.cmake)
include(${PROJECT_SOURCE_DIR}/cmake/Embed.cmake)

target_sources(bolt PRIVATE
  blocks.cpp
  builder.cpp
  code.cpp
  compile_options.cpp
  declarations.cpp
  definitions.cpp
  device_type.cpp
  disk_cache.cpp
  driver_build.cpp
  function.cpp
  get_kernels.cpp
  host_text.cpp
  kernel_strings.cpp
  lambda.cpp
  library.cpp
  memo.cpp
  missing_code.cpp
  program.cpp
  program_map.cpp
  reached_blocks.cpp
  scopes.cpp
  source_lines.cpp
  sources.cpp
  translation.cpp
  translation_cache.cpp
  type_names.cpp)

target_compile_definitions(bolt PRIVATE BOLT_VERSION="${PROJECT_VERSION}")

file(GLOB_RECURSE frontend_files CONFIGURE_DEPENDS ../frontend/*)
bolt_digest(bolt frontend_digest.inc
  ${frontend_files} ${CMAKE_CURRENT_SOURCE_DIR}/translation_cache.cpp)

# In order: each may use those before it.
set(shared include/bolt/cl/detail/shared)
bolt_embed(bolt library_files.inc
  kernels/namespaces.cl
  ${shared}/functors.h
  ${shared}/pair.h
  ${shared}/views.h
  ${shared}/zipped.h
  ${shared}/either.h
  ${shared}/batches.h
  ${shared}/elements.h
  ${shared}/shuffling.h
  ${shared}/adjacent.h
  ${shared}/visits.h
  ${shared}/checked_indices.h
  ${shared}/orders.h
  ${shared}/segments.h
  ${shared}/serial.h
  ${shared}/merge_path.h
  ${shared}/bounds.h
  ${shared}/set_path.h
  ${shared}/queries.h
  ${shared}/selection.h
  ${shared}/bins.h
  ${shared}/projection.h
  kernels/plans.h
  kernels/radix_order.h
  ${shared}/index_bounds.h
  kernels/device_views.cl
  kernels/packets.cl
  kernels/zipped_packets.cl
  kernels/element_packets.cl
  kernels/tiles.cl
  ${shared}/group_scan.h
  kernels/group.cl
  kernels/warp.cl
  kernels/warp_rows.cl
  kernels/look_back.cl
  kernels/prefetch.cl
  kernels/copy.cl
  kernels/reduce.cl
  kernels/scan.cl
  kernels/scan_nvidia.cl
  kernels/scan_runs_nvidia.cl
  kernels/radix_sort.cl
  kernels/radix_count.cl
  kernels/radix_ranks.cl
  kernels/radix_lone_tile.cl
  kernels/radix_sort_nvidia.cl
  kernels/merge.cl
  kernels/merge_sort.cl
  kernels/merge_sort_ways.cl
  kernels/radix_settle.cl
  kernels/sets.cl
  kernels/find.cl
  kernels/select.cl
  kernels/select_nvidia.cl
  kernels/partition.cl
  kernels/segmented_reduce.cl
  kernels/segmented_sort.cl
  kernels/histogram.cl
  kernels/search.cl)

# These follow, in programs whose own code may use them.
bolt_embed(bolt kernel_author_files.inc
  ${shared}/half.h
  ${shared}/vec.h
  kernels/view.cl
  kernels/work_items.cl
  ${shared}/atomics.h
  ${shared}/collectives.h
  ${shared}/philox.h
  ${shared}/schema_place.h)

# It opens the front end's namespace, whose names the other files have too.
set_source_files_properties(translation_cache.cpp TARGET_DIRECTORY bolt PROPERTIES
  SKIP_UNITY_BUILD_INCLUSION ON)
