// Links the libraries beside Bolt::bolt, and has each refuse a call.
#include <bolt/c/math.h>

#include <cmath>
#include <cstdlib>

#ifdef WITH_MPI
#include <bolt/mpi/communicator.h>
#endif

int main() {
  bolt_math_set_error_handler([](const char* /*message*/) {});
  int n = 0;
  if (!std::isnan(opencl_glsum(nullptr, &n))) return EXIT_FAILURE;
#ifdef WITH_MPI
  try {
    const bolt::mpi::communicator before_init(MPI_COMM_WORLD);
    return EXIT_FAILURE;
  } catch (const cl::Error& error) {
    if (error.err() != CL_INVALID_VALUE) return EXIT_FAILURE;
  }
#endif
  return EXIT_SUCCESS;
}
