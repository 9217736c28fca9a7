/* The vector math for C and Fortran, with the signatures of Neko 0.8.99. Link Bolt::c.
 *
 * Each `void*` is a `cl_mem` of the queue's context, of which the first `*n` items are used. The
 * sums, `rzero` and `rone` wait; the rest only enqueue. docs/math.md gives the formulas. */
#pragma once

/* Bolt::c defines this as the type that it was built for. */
#ifndef BOLT_C_REAL
#define BOLT_C_REAL double
#endif

/* Behind `cl_command_queue`. Including CL/cl.h would settle the program's OpenCL version. */
struct _cl_command_queue; /* NOLINT(bugprone-reserved-identifier): OpenCL's name */

#ifdef __cplusplus
extern "C" {
#endif

typedef BOLT_C_REAL bolt_real; /* NOLINT(modernize-use-using): C */

/* The queue of all later calls, from any thread. Null lets go of the queue and the scratch. */
void bolt_math_set_queue(struct _cl_command_queue* queue);

/* A call that fails writes nothing, and passes the cause to `handler`. If that returns, so does the
 * call, and a sum is NaN. Without a handler the cause is printed and the program aborts. */
void bolt_math_set_error_handler(void (*handler)(const char* message));

void opencl_copy(void* a, void* b, int* n);
void opencl_rzero(void* a, int* n);
void opencl_rone(void* a, int* n);
void opencl_cfill(void* a, bolt_real* s, int* n);
void opencl_cmult(void* a, bolt_real* s, int* n);
void opencl_cmult2(void* a, void* b, bolt_real* s, int* n);
void opencl_cadd(void* a, bolt_real* s, int* n);
void opencl_cadd2(void* a, void* b, bolt_real* s, int* n);
void opencl_add2(void* a, void* b, int* n);
void opencl_add3(void* a, void* b, void* c, int* n);
void opencl_sub2(void* a, void* b, int* n);
void opencl_sub3(void* a, void* b, void* c, int* n);
void opencl_add2s1(void* a, void* b, bolt_real* s, int* n);
void opencl_add2s2(void* a, void* b, bolt_real* s, int* n);
void opencl_addsqr2s2(void* a, void* b, bolt_real* s, int* n);
void opencl_add3s2(void* a, void* b, void* c, bolt_real* s1, bolt_real* s2, int* n);
void opencl_invcol1(void* a, int* n);
void opencl_invcol2(void* a, void* b, int* n);
void opencl_col2(void* a, void* b, int* n);
void opencl_col3(void* a, void* b, void* c, int* n);
void opencl_addcol3(void* a, void* b, void* c, int* n);
void opencl_subcol3(void* a, void* b, void* c, int* n);
void opencl_addcol4(void* a, void* b, void* c, void* d, int* n);
void opencl_vdot3(void* dot, void* u1, void* u2, void* u3, void* v1, void* v2, void* v3, int* n);

/* `mask` holds `int`s: the count `*m`, then as many positions, from 1. */
void opencl_masked_copy(void* a, void* b, void* mask, int* n, int* m);
/* `mask` holds `*m` positions, from 1. */
void opencl_cfill_mask(void* a, bolt_real* s, int* n, void* mask, int* m);

/* `p` holds `*j` vectors back to back. */
void opencl_add2s2_many(void* x, void* p, void* alpha, int* j, int* n);

/* The sums are this process's. `h` is on the host. */
bolt_real opencl_glsum(void* a, int* n);
bolt_real opencl_glsc2(void* a, void* b, int* n);
bolt_real opencl_glsc3(void* a, void* b, void* c, int* n);
void opencl_glsc3_many(bolt_real* h, void* w, void* v, void* mult, int* j, int* n);

#ifdef __cplusplus
}
#endif
