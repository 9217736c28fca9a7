# Boost.Context, Highway and OpenCL for scripts/hosts/windows: only the parts that Bolt uses.
cmake_minimum_required(VERSION 3.22)
project(WindowsLibraries LANGUAGES CXX ASM)

# These headers are the same for every system.
foreach(folder boost CL)
  file(MAKE_DIRECTORY ${CMAKE_INSTALL_PREFIX}/include)
  file(CREATE_LINK /usr/include/${folder} ${CMAKE_INSTALL_PREFIX}/include/${folder} SYMBOLIC)
endforeach()

add_library(headers INTERFACE)
target_include_directories(headers INTERFACE ${CMAKE_INSTALL_PREFIX}/include)

file(GLOB switches ${CONTEXT}/asm/*_x86_64_ms_pe_gas.*)
set_source_files_properties(${switches} PROPERTIES LANGUAGE ASM COMPILE_OPTIONS -xassembler-with-cpp)
add_library(context STATIC ${switches} ${CONTEXT}/windows/stack_traits.cpp)
target_link_libraries(context PUBLIC headers)

install(TARGETS headers context EXPORT BoostConfig)
install(EXPORT BoostConfig NAMESPACE Boost:: DESTINATION lib/cmake/Boost)
file(WRITE ${PROJECT_BINARY_DIR}/BoostConfigVersion.cmake "set(PACKAGE_VERSION_COMPATIBLE TRUE)\n")
install(FILES ${PROJECT_BINARY_DIR}/BoostConfigVersion.cmake DESTINATION lib/cmake/Boost)

file(GLOB sorts ${HIGHWAY}/hwy/contrib/sort/vqsort*.cc)
add_library(hwy STATIC ${HIGHWAY}/hwy/aligned_allocator.cc ${HIGHWAY}/hwy/per_target.cc
  ${HIGHWAY}/hwy/targets.cc)
add_library(hwy_contrib STATIC ${sorts})
target_include_directories(hwy PUBLIC ${HIGHWAY})
target_link_libraries(hwy_contrib PRIVATE hwy)
# Its sorts for each further instruction set would take minutes to compile.
target_compile_definitions(hwy_contrib PRIVATE HWY_COMPILE_ONLY_STATIC)
install(TARGETS hwy hwy_contrib)
install(DIRECTORY ${HIGHWAY}/hwy TYPE INCLUDE FILES_MATCHING PATTERN *.h)

# MinGW's linker takes a DLL in place of its import library.
file(GLOB opencl /usr/lib/*/wine/x86_64-windows/opencl.dll)
install(FILES ${opencl} TYPE LIB RENAME libOpenCL.dll.a)
