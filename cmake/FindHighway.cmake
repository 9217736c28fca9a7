# Defines Highway::Highway, with VQSort. Ubuntu 22.04's Highway is too old to have a CMake package.
find_path(Highway_INCLUDE_DIR hwy/contrib/sort/vqsort.h)
find_library(Highway_LIBRARY hwy)
find_library(Highway_CONTRIB_LIBRARY hwy_contrib)

include(FindPackageHandleStandardArgs)
find_package_handle_standard_args(Highway
  REQUIRED_VARS Highway_LIBRARY Highway_CONTRIB_LIBRARY Highway_INCLUDE_DIR
  REASON_FAILURE_MESSAGE "On Debian or Ubuntu, install libhwy-dev.")

if(Highway_FOUND AND NOT TARGET Highway::Highway)
  add_library(Highway::Highway INTERFACE IMPORTED)
  target_include_directories(Highway::Highway INTERFACE ${Highway_INCLUDE_DIR})
  target_link_libraries(Highway::Highway INTERFACE ${Highway_CONTRIB_LIBRARY} ${Highway_LIBRARY})
endif()
