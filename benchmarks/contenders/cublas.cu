// cuBLAS is loaded when it is asked for, so that the program also runs on machines that lack it.
#include <cublas_v2.h>
#include <dlfcn.h>

#include <cstdlib>
#include <string>

#include "contenders/contenders.h"
#include "harness/cuda_support.h"

namespace bench {
namespace {

template <class Function>
Function* load(const char* name) {
  const char* path = std::getenv("BOLT_BENCHMARK_CUBLAS");
  void* library = dlopen(path != nullptr ? path : "libcublas.so", RTLD_NOW);
  void* function = library != nullptr ? dlsym(library, name) : nullptr;
  if (function == nullptr) {
    throw std::runtime_error(std::string(dlerror()) +
                             "; BOLT_BENCHMARK_CUBLAS may name the library");
  }
  return reinterpret_cast<Function*>(function);
}

#define LOAD(name) load<decltype(name)>(#name)

void check_blas(cublasStatus_t status) {
  if (status != CUBLAS_STATUS_SUCCESS) {
    throw std::runtime_error("cuBLAS status " + std::to_string(status));
  }
}

}  // namespace

void add_cublas(Contender& c) {
  cublasHandle_t made = nullptr;
  check_blas(LOAD(cublasCreate_v2)(&made));
  const std::shared_ptr<cublasContext> handle(made, LOAD(cublasDestroy_v2));
  const auto n = static_cast<int>(c.memory->data().size());
  const auto v = [at = Pointers(*c.memory)](Column column) { return at(column, 0.0); };

  c.add("math_add2s2", [=, axpy = LOAD(cublasDaxpy_v2)] {
    const double s = math_scalar;
    check_blas(axpy(handle.get(), n, &s, v(real_column(1)), 1, v(Column::wide_out), 1));
    check(cudaDeviceSynchronize());
  });
  c.add("math_glsc2", [=, dot = LOAD(cublasDdot_v2)] {
    double sum = 0;
    check_blas(dot(handle.get(), n, v(real_column(0)), 1, v(real_column(1)), 1, &sum));
    return sum;
  });
}

}  // namespace bench
