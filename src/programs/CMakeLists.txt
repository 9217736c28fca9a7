include(${PROJECT_SOURCE_DIR}/cmake/Digest.cmake)
include(${PROJECT_SOURCE_DIR}/cmake/Embed.cmake)

target_compile_definitions(bolt PRIVATE BOLT_VERSION="${PROJECT_VERSION}")

file(GLOB_RECURSE frontend_files CONFIGURE_DEPENDS ../frontend/*)
bolt_digest(bolt frontend_digest.inc
  ${frontend_files} ${CMAKE_CURRENT_SOURCE_DIR}/translation_cache.cpp)

file(GLOB_RECURSE library_files CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}
  ${PROJECT_SOURCE_DIR}/kernels/* ${PROJECT_SOURCE_DIR}/include/bolt/cl/detail/shared/*)
bolt_embed(bolt library_files.inc ${library_files})

# It opens the front end's namespace, whose names the other files have too.
set_source_files_properties(translation_cache.cpp TARGET_DIRECTORY bolt PROPERTIES
  SKIP_UNITY_BUILD_INCLUSION ON)
