#include <cooperative_groups.h>
#include <cuda_fp16.h>
#include <mma.h>
namespace cg = cooperative_groups;
using namespace nvcuda;
__global__ void softmax(float *out, const float *in, int N, int C) {
  extern __shared__ float partial[];
  const float *x = in + blockIdx.x * C;
  float sum = 0;
  for (int j = threadIdx.x; j < C; j += blockDim.x)
    sum += expf(x[j]);
  partial[threadIdx.x] = sum;
  for (int half = blockDim.x / 2; half > 0; half /= 2) {
    __syncthreads();
    if (threadIdx.x < half)
      partial[threadIdx.x] += partial[threadIdx.x + half];
  }
  __syncthreads();
  for (int j = threadIdx.x; j < C; j += blockDim.x)
    out[blockIdx.x * C + j] = expf(x[j]) / partial[0];
}
