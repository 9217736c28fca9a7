bolt_add_test(library_tests library_test.cpp)
target_compile_definitions(library_tests PRIVATE KERNELS_FOLDER="${PROJECT_SOURCE_DIR}/kernels/device")
