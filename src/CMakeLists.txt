find_package(OpenCL 1.2 REQUIRED)
find_package(Boost 1.74 CONFIG REQUIRED COMPONENTS context)
find_package(Highway MODULE REQUIRED)
find_package(TBB CONFIG REQUIRED)
find_package(Threads REQUIRED)

# The library gives no lambda of its own to the device.
set(BOLT_CXX OFF)

add_library(bolt)
add_library(Bolt::bolt ALIAS bolt)
bolt_strict_warnings(bolt)
bolt_unity(bolt 15)
set_target_properties(bolt PROPERTIES
  BOLT_IS_LIBRARY ON
  POSITION_INDEPENDENT_CODE ON
  VERSION ${PROJECT_VERSION}
  SOVERSION ${PROJECT_VERSION_MAJOR}
  WINDOWS_EXPORT_ALL_SYMBOLS ON)
target_compile_features(bolt PUBLIC cxx_std_20)

# bolt/compat holds the headers of Bolt 1.x, and CL/cl.hpp, which only Bolt's users should see.
target_include_directories(bolt
  PUBLIC
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include/bolt/compat>
    $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>
    $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}/bolt/compat>
  PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(bolt
  PUBLIC OpenCL::OpenCL Boost::headers Threads::Threads
  PRIVATE Boost::context Highway::Highway TBB::tbb)

# Threads, the driver and the registry of device code outlive any dlclose of a program's module.
target_link_options(bolt PUBLIC "$<$<PLATFORM_ID:Linux,FreeBSD>:LINKER:-z,nodelete>")
# The macros need the standard's preprocessor, and the templates more sections than an object has.
target_compile_options(bolt PUBLIC "$<$<COMPILE_LANG_AND_ID:CXX,MSVC>:/Zc:preprocessor;/bigobj>")
target_compile_definitions(bolt PUBLIC $<$<BOOL:${MSVC}>:NOMINMAX>)
if(MINGW)
  target_compile_options(bolt PUBLIC $<$<COMPILE_LANG_AND_ID:CXX,GNU>:-Wa,-mbig-obj>)
endif()

add_subdirectory(frontend)
add_subdirectory(cxx)
add_subdirectory(system)
target_sources(bolt PRIVATE $<TARGET_OBJECTS:bolt_frontend>)

foreach(folder observe host runtime support programs execution launchers dispatch user_kernels)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  target_sources(bolt PRIVATE ${sources})
endforeach()
add_subdirectory(programs)

# For the headers in kernels/ that the launchers share with the kernels.
target_include_directories(bolt PRIVATE ${PROJECT_SOURCE_DIR})
# These see a user's floats as integers.
set(number_sorts host/number_sort.cpp host/partition_keys.cpp)
set_source_files_properties(${number_sorts} PROPERTIES
  SKIP_UNITY_BUILD_INCLUSION ON
  COMPILE_OPTIONS $<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:-fno-strict-aliasing>)
# Their loops must be vectorised at -O2 too. With Highway 1.0.3, g++ would copy a table to the stack
# for each vector, and once it does not, its sanitizer takes that table for a dead local.
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  set_property(SOURCE ${number_sorts} APPEND PROPERTY COMPILE_OPTIONS
    -fvect-cost-model=dynamic -fmerge-all-constants -fno-sanitize-address-use-after-scope)
  # On Windows it spills wide vectors as if it had aligned the stack for them.
  set_property(SOURCE ${number_sorts} APPEND PROPERTY COMPILE_OPTIONS
    $<$<BOOL:${MINGW}>:-Wa,-muse-unaligned-vector-move>)
endif()
# Boost's stacks bring <windows.h>, which has macros for many ordinary names.
set_source_files_properties(user_kernels/fiber.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION "${WIN32}")
# Without these, Boost 1.74's JSON header prints a note about its own use of Boost.Bind, and names
# a class that libc++ has dropped.
set_source_files_properties(observe/reports.cpp
  PROPERTIES COMPILE_DEFINITIONS "BOOST_BIND_GLOBAL_PLACEHOLDERS;BOOST_NO_CXX98_FUNCTION_BASE=")

# bolt_companion(target name): a library beside Bolt::bolt that programs link as Bolt::name.
function(bolt_companion target name)
  add_library(Bolt::${name} ALIAS ${target})
  bolt_strict_warnings(${target})
  set_target_properties(${target} PROPERTIES
    EXPORT_NAME ${name}
    POSITION_INDEPENDENT_CODE ON
    VERSION ${PROJECT_VERSION}
    SOVERSION ${PROJECT_VERSION_MAJOR}
    INSTALL_RPATH ${own_folder}
    WINDOWS_EXPORT_ALL_SYMBOLS ON)
  target_include_directories(${target} PUBLIC
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
    $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
endfunction()

add_subdirectory(c)
if(MPI_CXX_FOUND)
  add_subdirectory(mpi)
endif()
