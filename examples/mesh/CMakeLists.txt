bolt_add_kernel_example(mesh mesh.cpp)
