# The only code that calls the operating system.
if(WIN32)
  set(family windows)
else()
  set(family posix)
endif()

target_sources(bolt PRIVATE ${family}/system.cpp)
target_sources(bolt_cxx PRIVATE ${family}/child.cpp)
target_sources(bolt_frontend PRIVATE ${family}/stack.cpp)
target_link_libraries(bolt_frontend PUBLIC Threads::Threads)
target_link_libraries(bolt PRIVATE ${CMAKE_DL_LIBS})
# <windows.h> has macros for many ordinary names, and scripts/hosts/compilers swaps the families.
set_source_files_properties(${family}/system.cpp ${family}/child.cpp ${family}/stack.cpp
  TARGET_DIRECTORY bolt bolt_cxx bolt_frontend PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
