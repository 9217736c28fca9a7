function(add_algorithm_test name)
  bolt_add_test(${name} ${ARGN})
  target_link_libraries(${name} PRIVATE test_support)
  bolt_unity(${name})
endfunction()

add_algorithm_test(streaming_tests map_test.cpp reduce_test.cpp scan_test.cpp look_back_test.cpp
  lanes_test.cpp commands_test.cpp char_test.cpp)
add_algorithm_test(sorting_tests
  radix_sort_test.cpp merge_test.cpp user_types_test.cpp char_test.cpp
  hybrid_sort_test.cpp short_sort_test.cpp large_functor_test.cpp)
add_algorithm_test(key_sort_tests key_sort_test.cpp)
add_algorithm_test(segment_work_tests segment_work_test.cpp)
add_algorithm_test(property_tests properties_test.cpp determinism_test.cpp)
add_algorithm_test(contract_tests
  contracts_test.cpp numeric_test.cpp outputs_test.cpp owning_items_test.cpp random_test.cpp
  ranges_test.cpp)
add_algorithm_test(interface_tests
  overloads_test.cpp iterators_test.cpp dispatch_test.cpp bad_input_test.cpp concurrency_test.cpp
  host_paths_test.cpp host_ranges_test.cpp host_sort_test.cpp)
add_algorithm_test(meaning_tests
  automatic_test.cpp cargo_test.cpp half_test.cpp matrix_test.cpp mixed_types_test.cpp)
add_algorithm_test(drop_in_tests
  adaptors_test.cpp elements_test.cpp sequential_test.cpp standard_views_test.cpp
  unrelated_items_test.cpp)
# These take the longest. They start first, so that no core is left with one of them at the end.
set_tests_properties(streaming_tests sorting_tests property_tests PROPERTIES COST 200)
set_tests_properties(contract_tests interface_tests meaning_tests PROPERTIES COST 100)
find_package(TBB CONFIG REQUIRED)
target_link_libraries(interface_tests PRIVATE TBB::tbb)
# For libstdc++'s <execution>.
target_link_libraries(drop_in_tests PRIVATE TBB::tbb)
target_compile_options(streaming_tests PRIVATE -fsigned-char)
target_compile_options(sorting_tests PRIVATE -funsigned-char)

# Needs a device with 9 GiB, so it runs only under `ctest -C Large -L large`.
add_executable(large_tests large_test.cpp long_sort_test.cpp)
bolt_strict_warnings(large_tests)
bolt_unity(large_tests)
target_link_libraries(large_tests PRIVATE test_support GTest::gtest_main)
target_compile_options(large_tests PRIVATE -O0)
add_test(NAME large_tests COMMAND large_tests CONFIGURATIONS Large)
set_tests_properties(large_tests PROPERTIES LABELS large)

# More types and iterator kinds than a CPU driver builds programs for in the everyday run's time.
# The target `wide_tests` builds a program for each, for a GPU.
set(BOLT_WIDE_KINDS
  "LongRanges,every_strategy,3000017,int,Device"
  "Bytes,every_strategy,100003,std::int8_t,Host"
  "Doubles,every_strategy,100003,double,Backwards"
  "Structs,every_strategy,100003,Triple,Deque"
  "Shorts,every_strategy,40009,short,EveryThird"
  "Longs,every_strategy,40009,long,Permuted"
  "SmallDevices,small_devices,40009,int,Device"
  "Heavy,every_local_memory,5003,Heavy384,Device"
  "Heavier,every_local_memory,1201,Heavy4096,Device"
  CACHE STRING "The arguments of each wide test")
add_custom_target(wide_tests)
foreach(kind IN LISTS BOLT_WIDE_KINDS)
  string(REGEX MATCH "^[A-Za-z]+" name ${kind})
  add_executable(wide_${name} EXCLUDE_FROM_ALL wide/wide_test.cpp)
  bolt_strict_warnings(wide_${name})
  target_link_libraries(wide_${name} PRIVATE test_support GTest::gtest_main)
  target_compile_definitions(wide_${name} PRIVATE WIDE_KIND=${kind})
  target_compile_options(wide_${name} PRIVATE -O0)
  add_dependencies(wide_tests wide_${name})
  add_test(NAME wide_${name} COMMAND wide_${name} --gtest_brief=1 CONFIGURATIONS Wide)
  set_tests_properties(wide_${name} PROPERTIES LABELS wide)
endforeach()

add_executable(wide_matrix EXCLUDE_FROM_ALL wide/matrix_test.cpp)
bolt_strict_warnings(wide_matrix)
target_link_libraries(wide_matrix PRIVATE test_support GTest::gtest_main)
target_compile_options(wide_matrix PRIVATE -O0)
add_dependencies(wide_tests wide_matrix)
add_test(NAME wide_matrix COMMAND wide_matrix --gtest_brief=1 CONFIGURATIONS Wide)
set_tests_properties(wide_matrix PROPERTIES LABELS wide)

foreach(set RANGE 1 4)
  add_library(header_set_${set} OBJECT headers_test.cpp)
  bolt_strict_warnings(header_set_${set})
  target_link_libraries(header_set_${set} PRIVATE Bolt::bolt)
  target_compile_options(header_set_${set} PRIVATE -O0)
  target_compile_definitions(header_set_${set} PRIVATE HEADER_SET=${set})
endforeach()

add_library(misuse_test OBJECT misuse_test.cpp)
bolt_strict_warnings(misuse_test)
target_link_libraries(misuse_test PRIVATE Bolt::bolt)
bolt_syntax_command(compile misuse_test misuse_test.cpp)
add_test(NAME misuse_test COMMAND ${CMAKE_COMMAND} "-DCOMMAND=${compile};-DMISUSE"
  -P ${CMAKE_CURRENT_SOURCE_DIR}/misuse_test.cmake)

add_library(lifetime_user OBJECT lifetime_module.cpp)
bolt_strict_warnings(lifetime_user)
set_target_properties(lifetime_user PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_link_libraries(lifetime_user PUBLIC Bolt::bolt)

add_executable(static_object_test static_object_test.cpp)
bolt_strict_warnings(static_object_test)
target_link_libraries(static_object_test PRIVATE lifetime_user)
add_test(NAME static_object_test COMMAND static_object_test)
set_tests_properties(static_object_test PROPERTIES TIMEOUT 120)

# For the headers in kernels/ that the drivers' own headers include.
foreach(program sorting_tests key_sort_tests large_tests)
  target_include_directories(${program} PRIVATE ${PROJECT_SOURCE_DIR})
endforeach()

# The rest are about how ELF's loader treats several copies of the library.
if(WIN32 OR APPLE)
  return()
endif()
add_library(lifetime_module MODULE)
target_link_libraries(lifetime_module PRIVATE lifetime_user)
# With a static Bolt, each of these has a copy of it.
add_library(symbolic_module MODULE)
target_link_options(symbolic_module PRIVATE LINKER:-Bsymbolic)
add_library(first_library SHARED)
add_library(second_library SHARED)
foreach(library symbolic_module first_library second_library)
  target_link_libraries(${library} PRIVATE lifetime_user)
endforeach()
add_executable(module_test module_test.cpp)
bolt_strict_warnings(module_test)
target_link_libraries(module_test PRIVATE ${CMAKE_DL_LIBS})
add_test(NAME module_test COMMAND module_test
  $<TARGET_FILE:lifetime_module> $<TARGET_FILE:lifetime_module> $<TARGET_FILE:symbolic_module>)

add_executable(two_libraries_test static_object_test.cpp)
target_link_options(two_libraries_test PRIVATE LINKER:--no-as-needed)
target_link_libraries(two_libraries_test PRIVATE first_library second_library)
add_test(NAME two_libraries_test COMMAND two_libraries_test)
set_tests_properties(module_test two_libraries_test PROPERTIES TIMEOUT 120)

add_test(NAME shared_cache_test
  COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/shared_cache_test ${CMAKE_CROSSCOMPILING_EMULATOR} $<TARGET_FILE:static_object_test>)
