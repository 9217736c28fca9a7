// Plain OpenCL C, as a user would have it.
#include "offset.clh"

#define MIRROR(i) \
  (get_local_size(0) - 1 - (i))

typedef struct {
  int low, high;
} Limits;

__kernel void reverse_groups(__global const int* in, __global int* out, __local int* tile,
                             Limits limits, uint shift) {
  tile[get_local_id(0)] = clamp(in[get_global_id(0)], limits.low, limits.high);
  barrier(CLK_LOCAL_MEM_FENCE);
  out[get_global_id(0)] = (tile[MIRROR(get_local_id(0))] << shift) + OFFSET;
}

__kernel void spread(__constant float* in, __global float4* out) { out[0] = (float4)(in[0]); }
