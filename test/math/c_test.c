/* The C interface, from C, on a queue and buffers that the library did not make. */
#include "bolt/c/math.h"

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { length = 1003, vector_count = 7, batch = 9 };

static cl_context context;
static cl_command_queue queue;
static int failures;
static char last_error[512];

static void expect(int holds, const char* what) {
  if (holds) return;
  fprintf(stderr, "FAILED: %s (last error: %s)\n", what, last_error);
  ++failures;
}

static void remember(const char* message) {
  snprintf(last_error, sizeof last_error, "%s", message);
}

static void require(cl_int status) {
  if (status == CL_SUCCESS) return;
  fprintf(stderr, "OpenCL status %d\n", status);
  exit(EXIT_FAILURE);
}

/* On the first GPU, or else the first device. */
static void make_queue(void) {
  cl_platform_id platforms[16];
  cl_uint count = 0;
  require(clGetPlatformIDs(16, platforms, &count));
  cl_device_id device = NULL;
  for (cl_uint i = 0; i < 2 * count && device == NULL; ++i) {
    const cl_device_type type = i < count ? CL_DEVICE_TYPE_GPU : CL_DEVICE_TYPE_ALL;
    if (clGetDeviceIDs(platforms[i % count], type, 1, &device, NULL) != CL_SUCCESS) device = NULL;
  }
  cl_int status = CL_SUCCESS;
  context = clCreateContext(NULL, 1, &device, NULL, NULL, &status);
  require(status);
  queue = clCreateCommandQueue(context, device, 0, &status);
  require(status);
}

static cl_mem buffer_of(void* items, size_t bytes) {
  cl_int status = CL_SUCCESS;
  cl_mem buffer = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, bytes, items, &status);
  require(status);
  return buffer;
}

/* Powers of two, so that every formula is exact. */
static bolt_real items[batch][length];
static bolt_real found[length];
static cl_mem v[vector_count];

/* Reads the output, and gives it its first items again. */
static void take_output(void) {
  require(clEnqueueReadBuffer(queue, v[0], CL_TRUE, 0, sizeof found, found, 0, NULL, NULL));
  require(clEnqueueWriteBuffer(queue, v[0], CL_TRUE, 0, sizeof found, items[0], 0, NULL, NULL));
}

#define X(k) items[k][i]

/* The last item lies past `n`, and must stay. */
#define EXPECT_OUTPUT(call, formula)                                        \
  do {                                                                      \
    call;                                                                   \
    take_output();                                                          \
    int is_right = found[length - 1] == items[0][length - 1];               \
    for (int i = 0; i < length - 1; ++i) is_right &= found[i] == (formula); \
    expect(is_right, #call);                                                \
  } while (0)

#define EXPECT_SUM(sum, term)                             \
  do {                                                    \
    bolt_real total = 0;                                  \
    for (int i = 0; i < length - 1; ++i) total += (term); \
    expect((sum) == total, #sum);                         \
  } while (0)

#define EXPECT_REFUSAL(call, cause)                   \
  do {                                                \
    last_error[0] = 0;                                \
    EXPECT_OUTPUT(call, X(0));                        \
    expect(strstr(last_error, cause) != NULL, cause); \
  } while (0)

static int n = length - 1;
static bolt_real s = 3;

static void test_formulas(void) {
  bolt_real t = 5;
  EXPECT_OUTPUT(opencl_copy(v[0], v[1], &n), X(1));
  EXPECT_OUTPUT(opencl_rzero(v[0], &n), 0);
  EXPECT_OUTPUT(opencl_rone(v[0], &n), 1);
  EXPECT_OUTPUT(opencl_cfill(v[0], &s, &n), s);
  EXPECT_OUTPUT(opencl_cmult(v[0], &s, &n), s * X(0));
  EXPECT_OUTPUT(opencl_cmult2(v[0], v[1], &s, &n), s * X(1));
  EXPECT_OUTPUT(opencl_cadd(v[0], &s, &n), X(0) + s);
  EXPECT_OUTPUT(opencl_cadd2(v[0], v[1], &s, &n), X(1) + s);
  EXPECT_OUTPUT(opencl_add2(v[0], v[1], &n), X(0) + X(1));
  EXPECT_OUTPUT(opencl_add3(v[0], v[1], v[2], &n), X(1) + X(2));
  EXPECT_OUTPUT(opencl_sub2(v[0], v[1], &n), X(0) - X(1));
  EXPECT_OUTPUT(opencl_sub3(v[0], v[1], v[2], &n), X(1) - X(2));
  EXPECT_OUTPUT(opencl_add2s1(v[0], v[1], &s, &n), s * X(0) + X(1));
  EXPECT_OUTPUT(opencl_add2s2(v[0], v[1], &s, &n), X(0) + s * X(1));
  EXPECT_OUTPUT(opencl_addsqr2s2(v[0], v[1], &s, &n), X(0) + s * X(1) * X(1));
  EXPECT_OUTPUT(opencl_add3s2(v[0], v[1], v[2], &s, &t, &n), s * X(1) + t * X(2));
  EXPECT_OUTPUT(opencl_invcol1(v[0], &n), 1 / X(0));
  EXPECT_OUTPUT(opencl_invcol2(v[0], v[1], &n), X(0) / X(1));
  EXPECT_OUTPUT(opencl_col2(v[0], v[1], &n), X(0) * X(1));
  EXPECT_OUTPUT(opencl_col3(v[0], v[1], v[2], &n), X(1) * X(2));
  EXPECT_OUTPUT(opencl_addcol3(v[0], v[1], v[2], &n), X(0) + X(1) * X(2));
  EXPECT_OUTPUT(opencl_subcol3(v[0], v[1], v[2], &n), X(0) - X(1) * X(2));
  EXPECT_OUTPUT(opencl_addcol4(v[0], v[1], v[2], v[3], &n), X(0) + X(1) * X(2) * X(3));
  EXPECT_OUTPUT(opencl_vdot3(v[0], v[1], v[2], v[3], v[4], v[5], v[6], &n),
                X(1) * X(4) + X(2) * X(5) + X(3) * X(6));
  EXPECT_SUM(opencl_glsum(v[1], &n), X(1));
  EXPECT_SUM(opencl_glsc2(v[1], v[2], &n), X(1) * X(2));
  EXPECT_SUM(opencl_glsc3(v[1], v[2], v[3], &n), X(1) * X(2) * X(3));
}

static void test_masks(void) {
  int entries[] = {2, 1, 7};
  cl_mem mask = buffer_of(entries, sizeof entries);
  int m = 2;
  EXPECT_OUTPUT(opencl_masked_copy(v[0], v[1], mask, &n, &m), i == 0 || i == 6 ? X(1) : X(0));
  EXPECT_OUTPUT(opencl_cfill_mask(v[0], &s, &n, mask, &m), i < 2 ? s : X(0));
  int six = 6;
  EXPECT_REFUSAL(opencl_masked_copy(v[0], v[1], mask, &six, &m), "mask entry 7 is out of range");
  clReleaseMemObject(mask);
}

static void test_many(void) {
  static bolt_real packed[batch][length - 1];
  bolt_real factors[batch] = {2, 0, 0, 0, 0, 0, 0, 0, 3};
  for (int k = 0; k < batch; ++k) memcpy(packed[k], items[k], sizeof packed[k]);
  cl_mem block = buffer_of(packed, sizeof packed);
  cl_mem alpha = buffer_of(factors, sizeof factors);
  int j = batch;
  EXPECT_OUTPUT(opencl_add2s2_many(v[0], block, alpha, &j, &n), 3 * X(0) + 3 * X(8));
  bolt_real h[batch];
  opencl_glsc3_many(h, v[1], block, v[2], &j, &n);
  for (int k = 0; k < batch; ++k) EXPECT_SUM(h[k], X(1) * X(k) * X(2));
  clReleaseMemObject(block);
  clReleaseMemObject(alpha);
}

static void test_lengths(void) {
  int none = 0;
  int negative = -1;
  int too_many = length + 1;
  EXPECT_OUTPUT(opencl_add2(v[0], NULL, &none), X(0));
  expect(opencl_glsum(NULL, &none) == 0, "the sum of nothing");
  EXPECT_REFUSAL(opencl_rzero(v[0], &negative), "negative");
  EXPECT_REFUSAL(opencl_add2(v[0], v[1], &too_many), "a buffer has 1003 items");
  int one = 1;
  EXPECT_REFUSAL(opencl_add2s2_many(v[0], v[1], v[0], &one, &n), "overlaps");
  expect(isnan(opencl_glsum(v[0], &too_many)), "a sum that fails is NaN");
}

int main(void) {
  make_queue();
  for (int k = 0; k < batch; ++k) {
    for (int i = 0; i < length; ++i) X(k) = (bolt_real)(1 << (i / (k + 1) + k) % 4);
  }
  for (int k = 0; k < vector_count; ++k) v[k] = buffer_of(items[k], sizeof items[k]);

  bolt_math_set_error_handler(remember);
  EXPECT_REFUSAL(opencl_rone(v[0], &n), "there is no queue");
  bolt_math_set_queue(queue);
  test_formulas();
  test_masks();
  test_many();
  test_lengths();
  bolt_math_set_queue(NULL);
  return failures == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
