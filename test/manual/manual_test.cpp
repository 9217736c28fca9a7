// Each block of code in the docs, with the variables that it takes for granted. It only has to
// compile.
#include <bolt/c/math.h>
#include <bolt/cl/algorithm.h>
#include <bolt/cl/math.h>

#include <span>
#include <vector>

// NOLINTBEGIN(misc-unused-parameters,readability-non-const-parameter): the blocks use them

using bolt::cl::control;
using Ints = bolt::cl::device_vector<int>;
using Floats = bolt::cl::device_vector<float>;
using Doubles = bolt::cl::device_vector<double>;
using Readings = std::vector<float>;

void use(const auto& /*anything*/) {}
void all_reduce_in_place(std::span<double> sums);
BOLT_KERNEL(one_step, (bolt::cl::view<float> cells) { cells[0] = 1; })
BOLT_KERNEL(
    next_step, (bolt::cl::view<const float> now, bolt::cl::view<float> next) { next[0] = now[0]; })

#include "README_1_top.inc"
// Its `main`.
#include "README_1.inc"

#include "tutorial_1_top.inc"
void tutorial_1() {
#include "tutorial_1.inc"
}

#include "tutorial_2_top.inc"
void tutorial_2(Readings& readings) {
#include "tutorial_2.inc"
}

void tutorial_3(Readings& readings) {
#include "tutorial_3.inc"
}

#include "tutorial_4_top.inc"
void tutorial_4(Floats& v) {
#include "tutorial_4.inc"
}

#include "algorithms_1_top.inc"
void algorithms_1() {
#include "algorithms_1.inc"
}

void execution_1() {
#include "execution_1.inc"
}

#include "control_1_top.inc"
void control_1(Ints& v) {
#include "control_1.inc"
}

#include "contributing_1_top.inc"
auto contributing_1(Ints& v) { return bolt::cl::count_changes(v.begin(), v.end()); }

void debugging_1(control& ctl, Floats& v) {
#include "debugging_1.inc"
}

void debugging_2(control& ctl, decltype(one_step) step, Floats& cells) {
#include "debugging_2.inc"
}

void debugging_3(std::vector<int>& items) {
#include "debugging_3.inc"
}

void debugging_4(control& ctl) {
#include "debugging_4.inc"
}

#include "device-vector_1_top.inc"
void device_vector_1(std::vector<int>& host) {
#include "device-vector_1.inc"
}

#include "device-vector_2_top.inc"
void device_vector_2(Floats& weights, std::vector<unsigned>& keys, Floats& out) {
#include "device-vector_2.inc"
}

void dialect_1(std::vector<std::pair<int, float>>& pairs) {
#include "dialect_1.inc"
}

#include "dialect_3_top.inc"
void dialect_3(float3 normal) {
#include "dialect_3.inc"
}

void elements_1() {
#include "elements_1.inc"
}

#include "plain-cpp_1_top.inc"

void plain_cpp_2(Ints& indices, Floats& sums, Floats& weights) {
#include "plain-cpp_2.inc"
}

void functors_1(Floats& x, Floats& y) {
#include "functors_1.inc"
}

#include "functors_2_top.inc"

#include "functors_3_top.inc"
void functors_3(std::vector<shapes::Circle>& circles, Floats& areas) {
#include "functors_3.inc"
}

#include "functors_4_top.inc"

#include "functors_5_top.inc"
void functors_5(Floats& in, Floats& out) {
#include "functors_5.inc"
}

void functors_6() {
#include "functors_6.inc"
}

#include "functors_7_top.inc"

void iterators_1() {
#include "iterators_1.inc"
}

void iterators_2(Ints& a, Ints& b) {
#include "iterators_2.inc"
}

void iterators_3(Floats& v) {
#include "iterators_3.inc"
}

#include "atomics_1_top.inc"
void atomics_1(bolt::cl::view<float> sums, bolt::cl::view<int> arrivals, int leaves) {
#include "atomics_1.inc"
}

#include "random_1_top.inc"
void random_1(Floats& ends) {
#include "random_1.inc"
}

#include "sub-groups_1_top.inc"

#include "kernels_1_top.inc"
void kernels_1(Floats& x, Floats& y) {
#include "kernels_1.inc"
}

void kernels_2(int steps, decltype(next_step) step, std::size_t cells, Floats& now, Floats& next) {
#include "kernels_2.inc"
}

#include "kernels_3_top.inc"

#include "kernels_4_top.inc"
void kernels_4() {
#include "kernels_4.inc"
}

void kernels_5(bolt::cl::schema_buffer<Mesh>& mesh, bool (*by_height)(Point, Point)) {
#include "kernels_5.inc"
}

void kernels_6(bolt::cl::schema_buffer<Mesh>& mesh) {
#include "kernels_6.inc"
}

using bolt::cl::local_view;  // NOLINT(misc-unused-using-decls): the included code uses it.
void kernels_7() {
#include "kernels_7.inc"
}

void math_1(control& ctl, std::size_t n) {
#include "math_1.inc"
}

namespace math = bolt::cl::math;  // NOLINT(misc-unused-alias-decls): the included code uses it.
void math_2(std::vector<int>& entries, Doubles& u) {
#include "math_2.inc"
}

void math_3(Doubles& a, Doubles& b) {
#include "math_3.inc"
}

void math_4(cl_command_queue queue, cl_mem x, cl_mem p, cl_mem r, bolt_real alpha, int n) {
#include "math_4.inc"
}

#ifdef WITH_MPI
#include "mpi_1_top.inc"
void mpi_1(int argc, char** argv, Doubles& r, Ints& keys) {
#include "mpi_1.inc"
}
#endif

void no_wait_1(control& ctl, Doubles& x, Doubles& y) {
#include "no-wait_1.inc"
}

void order_1() {
#include "order_1.inc"
}

void order_2() {
#include "order_2.inc"
}

void queries_1() {
#include "queries_1.inc"
}

#include "ranges_1_top.inc"
void ranges_1() {
#include "ranges_1.inc"
}

void ranges_2() {
#include "ranges_2.inc"
}

void selection_1() {
#include "selection_1.inc"
}

void totals_1() {
#include "totals_1.inc"
}

void totals_2() {
#include "totals_2.inc"
}

void totals_3() {
#include "totals_3.inc"
}

#include "totals_4_top.inc"
void totals_4() {
#include "totals_4.inc"
}

void totals_5() {
#include "totals_5.inc"
}

// NOLINTEND(misc-unused-parameters,readability-non-const-parameter)
