# Nothing installed names its own prefix, so the whole tree can be moved.
include(CMakePackageConfigHelpers)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/Bolt)
set(pkgconfig_dir ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
get_target_property(library_type bolt TYPE)

if(library_type STREQUAL SHARED_LIBRARY)
  file(RELATIVE_PATH bin_to_lib ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
  set_target_properties(bolt-info PROPERTIES INSTALL_RPATH ${own_folder}/${bin_to_lib})
  set(pc_requires "Requires: OpenCL\nRequires.private: libhwy-contrib libhwy tbb")
  set(pc_libs "\nLibs.private: -lboost_context")
else()
  set(pc_requires "Requires: OpenCL libhwy-contrib libhwy tbb")
  set(pc_libs " -lboost_context")
endif()

install(TARGETS bolt bolt_c EXPORT bolt-targets)
if(TARGET bolt_mpi)
  install(TARGETS bolt_mpi EXPORT bolt-mpi-targets)
  install(EXPORT bolt-mpi-targets NAMESPACE Bolt:: DESTINATION ${package_dir})
endif()
install(TARGETS bolt-cxx bolt-info)
install(DIRECTORY include/bolt TYPE INCLUDE)
# So that a program which puts only this folder on its include path finds Bolt 1.x's headers too.
install(DIRECTORY include/bolt/compat/bolt TYPE INCLUDE)
install(FILES LICENSE TYPE DOC)

# In lower case, these names answer to both find_package(Bolt) and find_package(BOLT). Asking for
# 1.x succeeds too, because programs written for it compile.
file(RELATIVE_PATH package_to_bin ${CMAKE_INSTALL_FULL_LIBDIR}/cmake/Bolt ${CMAKE_INSTALL_FULL_BINDIR})
configure_file(cmake/bolt-config.cmake.in bolt-config.cmake @ONLY)
write_basic_package_version_file(bolt-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(EXPORT bolt-targets NAMESPACE Bolt:: DESTINATION ${package_dir})
install(FILES ${PROJECT_BINARY_DIR}/bolt-config.cmake ${PROJECT_BINARY_DIR}/bolt-config-version.cmake
              cmake/FindHighway.cmake cmake/Step.cmake
        DESTINATION ${package_dir})

file(RELATIVE_PATH pc_to_include
     ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
file(RELATIVE_PATH pc_to_bin ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_BINDIR})
configure_file(cmake/bolt.pc.in bolt.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/bolt.pc DESTINATION ${pkgconfig_dir})
