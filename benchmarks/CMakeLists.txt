option(BOLT_BENCHMARK_CUDA "Compare with CUB and Thrust where nvcc is found" ON)
set(BOLT_BENCHMARK_CCCL "" CACHE PATH
  "A checkout of CCCL to take CUB and Thrust from, in place of the CUDA toolkit's")
set(BOLT_BENCHMARK_IPS4O "" CACHE PATH "A checkout of IPS4o, for the contender of that name")

# Their functors are all marked for the device.
set(BOLT_CXX OFF)

find_package(benchmark REQUIRED)
find_package(Highway MODULE REQUIRED)
find_package(TBB CONFIG REQUIRED)

set(groups elements queries selection sorted segments application)

add_executable(bolt-benchmark
  field.cpp
  main.cpp
  options.cpp
  cases/cases.cpp
  cases/core.cpp
  cases/host.cpp
  cases/math.cpp
  contenders/bolt.cpp
  contenders/bolt_application.cpp
  contenders/bolt_math.cpp
  contenders/bolt_standard.cpp
  contenders/boost_compute.cpp
  contenders/host_sorts.cpp
  contenders/std.cpp
  harness/host_memory.cpp
  harness/memory.cpp
  harness/opencl_memory.cpp
  harness/parallel.cpp
  harness/race.cpp
  harness/table.cpp)
foreach(group IN LISTS groups)
  target_sources(bolt-benchmark PRIVATE cases/${group}.cpp)
endforeach()
bolt_unity(bolt-benchmark)
bolt_strict_warnings(bolt-benchmark)
target_include_directories(bolt-benchmark PRIVATE . ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(bolt-benchmark PRIVATE Bolt::bolt benchmark::benchmark Highway::Highway TBB::tbb)
# Each of these takes long enough by itself.
set_source_files_properties(contenders/bolt.cpp contenders/bolt_application.cpp
  contenders/bolt_standard.cpp contenders/std.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
# Without this, libstdc++ takes no advantage of `unseq`.
set_source_files_properties(contenders/std.cpp PROPERTIES
  COMPILE_OPTIONS $<$<CXX_COMPILER_ID:GNU>:-fopenmp-simd>)
if(BOLT_BENCHMARK_IPS4O)
  if(NOT EXISTS ${BOLT_BENCHMARK_IPS4O}/include/ips4o.hpp)
    message(FATAL_ERROR "BOLT_BENCHMARK_IPS4O: ${BOLT_BENCHMARK_IPS4O} has no include/ips4o.hpp")
  endif()
  target_include_directories(bolt-benchmark SYSTEM PRIVATE ${BOLT_BENCHMARK_IPS4O}/include)
  target_link_libraries(bolt-benchmark PRIVATE atomic)
  # IPS4o has its parallel form only under _REENTRANT.
  set_source_files_properties(contenders/host_sorts.cpp PROPERTIES
    SKIP_UNITY_BUILD_INCLUSION ON COMPILE_DEFINITIONS "BENCH_WITH_IPS4O;_REENTRANT")
endif()
# The host code of these only starts kernels, and is by far the slowest here to optimise.
set_source_files_properties(contenders/boost_compute.cpp contenders/bolt_math.cpp PROPERTIES
  COMPILE_OPTIONS $<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:-O1>)
add_library(bolt_benchmark_calls OBJECT contenders/bolt_elements.cpp contenders/bolt_segments.cpp
  contenders/bolt_selection.cpp contenders/bolt_sorted.cpp)
bolt_strict_warnings(bolt_benchmark_calls)
bolt_unity(bolt_benchmark_calls)
target_include_directories(bolt_benchmark_calls PRIVATE .)
target_link_libraries(bolt_benchmark_calls PRIVATE Bolt::bolt)
target_compile_options(bolt_benchmark_calls PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:-O1>)
target_link_libraries(bolt-benchmark PRIVATE bolt_benchmark_calls)
# The program can be taken to another machine with its shared libraries beside it.
set_target_properties(bolt-benchmark PROPERTIES BUILD_RPATH $ORIGIN)

if(BOLT_BENCHMARK_CUDA)
  include(CheckLanguage)
  set(CMAKE_CUDA_ARCHITECTURES 90 CACHE STRING "The GPUs that CUB and Thrust are compiled for")
  check_language(CUDA)
endif()

if(BOLT_BENCHMARK_CUDA AND CMAKE_CUDA_COMPILER)
  enable_language(CUDA)
  add_library(bolt_benchmark_cuda STATIC
    contenders/cublas.cu contenders/cuda.cu contenders/cuda_application_sorts.cu
    contenders/cuda_segment_work.cu harness/cuda_memory.cu)
  foreach(group IN LISTS groups)
    target_sources(bolt_benchmark_cuda PRIVATE contenders/cuda_${group}.cu)
  endforeach()
  target_link_libraries(bolt_benchmark_cuda PRIVATE ${CMAKE_DL_LIBS})
  target_include_directories(bolt_benchmark_cuda PRIVATE .)
  if(BOLT_BENCHMARK_CCCL)
    foreach(part cub thrust libcudacxx/include)
      if(NOT IS_DIRECTORY ${BOLT_BENCHMARK_CCCL}/${part})
        message(FATAL_ERROR "BOLT_BENCHMARK_CCCL: ${BOLT_BENCHMARK_CCCL} has no folder ${part}")
      endif()
      target_include_directories(bolt_benchmark_cuda PRIVATE ${BOLT_BENCHMARK_CCCL}/${part})
    endforeach()
  endif()
  target_compile_features(bolt_benchmark_cuda PRIVATE cuda_std_17)
  # No size needs Thrust's second, 64-bit copy of each kernel.
  target_compile_definitions(bolt_benchmark_cuda PRIVATE THRUST_FORCE_32_BIT_OFFSET_TYPE)
  target_link_libraries(bolt-benchmark PRIVATE bolt_benchmark_cuda)
else()
  target_sources(bolt-benchmark PRIVATE contenders/no_cuda.cpp)
endif()

if(BUILD_TESTING)
  add_test(NAME benchmark_smoke
    COMMAND bolt-benchmark --log2_size=4,12 --rounds=2 "--benchmark_filter=/(fill|reduce|gather)/")
  add_test(NAME benchmark_application_smoke
    COMMAND bolt-benchmark --items=1001 --rounds=1 --contenders=bolt
      "--benchmark_filter=/(transform_edges|count_edges)/")
endif()
