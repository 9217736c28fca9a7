# Bolt as its users meet it: installed, then found by other builds; and the bolt-info program.
find_package(PkgConfig REQUIRED)

add_test(NAME package_test
  COMMAND ${CMAKE_COMMAND}
    -DBOLT_BUILD=${PROJECT_BINARY_DIR} -DCONFIG=$<CONFIG> -DLIBDIR=${CMAKE_INSTALL_LIBDIR}
    -DWORK=${CMAKE_CURRENT_BINARY_DIR}/work -DGENERATOR=${CMAKE_GENERATOR}
    -DCXX=${CMAKE_CXX_COMPILER} -DCXX_FLAGS=${CMAKE_CXX_FLAGS} -DLINKER_FLAGS=${CMAKE_EXE_LINKER_FLAGS}
    -DPKG_CONFIG=${PKG_CONFIG_EXECUTABLE}
    -P ${CMAKE_CURRENT_SOURCE_DIR}/package_test.cmake)

# Never built here; it gives clang-tidy the consumer's compile commands.
add_library(package_consumer OBJECT EXCLUDE_FROM_ALL
  consumer/companions.cpp consumer/main.cpp consumer/old_binding.cpp consumer/plain_lambda.cpp)
target_link_libraries(package_consumer PRIVATE Bolt::bolt Bolt::c)
bolt_strict_warnings(package_consumer)

# An empty library under the name of NVIDIA's driver.
file(CONFIGURE OUTPUT empty.cpp CONTENT "")
add_library(unlisted_driver SHARED ${CMAKE_CURRENT_BINARY_DIR}/empty.cpp)
set_target_properties(unlisted_driver PROPERTIES
  OUTPUT_NAME nvidia-opencl SOVERSION 1 LIBRARY_OUTPUT_DIRECTORY unlisted_driver)

add_test(NAME bolt_info_test
  COMMAND ${CMAKE_COMMAND}
    -DBOLT_INFO=$<TARGET_FILE:bolt-info> -DDRIVER_DIR=$<TARGET_FILE_DIR:unlisted_driver>
    -DWORK=${CMAKE_CURRENT_BINARY_DIR}/bolt_info
    -P ${CMAKE_CURRENT_SOURCE_DIR}/bolt_info_test.cmake)
