bolt_add_test(library_tests library_test.cpp translated.cpp)
target_compile_definitions(library_tests PRIVATE KERNELS_FOLDER="${PROJECT_SOURCE_DIR}/kernels/device")

add_executable(main_kernels main_kernels.cpp translated.cpp)
bolt_strict_warnings(main_kernels)
target_include_directories(main_kernels
  PRIVATE ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/test)
target_link_libraries(main_kernels PRIVATE Bolt::bolt)
target_compile_options(main_kernels PRIVATE -O0)
