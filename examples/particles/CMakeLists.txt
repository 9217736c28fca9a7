bolt_add_kernel_example(particles main.cpp 20000)
# The device fuses no multiply and add, so the host must not if brute force is to agree with it.
target_compile_options(particles PRIVATE -ffp-contract=off)
