find_package(benchmark REQUIRED)

add_executable(bolt-runtime-benchmark launch_benchmark.cpp runtime_benchmark.cpp)
bolt_strict_warnings(bolt-runtime-benchmark)
target_include_directories(bolt-runtime-benchmark PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(bolt-runtime-benchmark PRIVATE Bolt::bolt benchmark::benchmark_main)
