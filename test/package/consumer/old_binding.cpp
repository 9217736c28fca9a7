// The idioms of the old C++ binding. CL/cl.hpp comes before Bolt here.
// NOLINTNEXTLINE(bugprone-reserved-identifier): as old programs have it
#define __CL_ENABLE_EXCEPTIONS
#define CL_USE_DEPRECATED_OPENCL_1_1_APIS
#include <CL/cl.hpp>
// A comment keeps the formatter from reordering the two.
#include <bolt/cl/control.h>

void add_one_by_old_binding(const cl::Buffer& buffer, std::size_t count) {
  bolt::cl::control& ctl = bolt::cl::control::getDefault();
  cl::CommandQueue& queue = ctl.getCommandQueue();

  const char* text = "kernel void add_one(global int* x) { x[get_global_id(0)] += 1; }";
  const cl::Program::Sources sources(1, std::make_pair(text, strlen(text)));
  const cl::Program program(ctl.getContext(), sources);
  program.build({ctl.getDevice()});
  bolt::cl::V_OPENCL(program.getBuildInfo<CL_PROGRAM_BUILD_STATUS>(ctl.getDevice()), "building");

  cl::size_t<3> extent;
  extent[0] = count;
  cl::make_kernel<cl::Buffer> add_one(program, "add_one");
  add_one(cl::EnqueueArgs(queue, cl::NDRange(extent[0])), buffer);

  cl::Event done;
  queue.enqueueMarker(&done);
  bolt::cl::wait(ctl, done);
}
