bolt_add_kernel_example(lattice_boltzmann main.cpp 30)
# The device fuses no multiply and add, so the host must not if the two are to agree.
target_compile_options(lattice_boltzmann PRIVATE -ffp-contract=off)

if(BUILD_TESTING)
  add_test(NAME lattice_boltzmann_pictures_agree
           COMMAND ${CMAKE_COMMAND} -E compare_files opencl/flow.ppm multicore/flow.ppm)
  set_tests_properties(lattice_boltzmann_pictures_agree PROPERTIES
    FIXTURES_REQUIRED lattice_boltzmann)
endif()
