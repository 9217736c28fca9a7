bolt_add_kernel_example(particles main.cpp 20000)
# The device fuses no multiply and add, so the host must not if brute force is to agree with it.
target_compile_options(particles PRIVATE -ffp-contract=off)
# It needs std::atomic_ref. A device without that must say so, and any other failure still counts.
if(BUILD_TESTING)
  set_tests_properties(particles_opencl PROPERTIES
    SKIP_REGULAR_EXPRESSION "particles: cannot translate .*promises no order of memory")
endif()
