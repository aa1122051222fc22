// The lanes of a warp can read each other's registers, so
// this sum needs no shared memory and no barrier.
__global__ void sum(int *in, int *total) {
  int v = in[blockIdx.x * blockDim.x + threadIdx.x];
  // Take v from the lane d above. The mask names all 32.
  for (int d = 16; d > 0; d /= 2)
    v += __shfl_down_sync(0xffffffff, v, d);
  if (threadIdx.x % 32 == 0)  // lane 0 has the warp's sum
    atomicAdd(total, v);
}

#include <stdio.h>
#define N 256

int main() {
  int *in, *total, want = 0;
  cudaMallocManaged(&in, N * sizeof(int));
  cudaMallocManaged(&total, sizeof(int));
  for (int i = 0; i < N; i++) want += in[i] = i % 10;
  *total = 0;

  sum<<<N / 64, 64>>>(in, total);
  cudaDeviceSynchronize();

  printf("sum %d, expected %d\n", *total, want);
  cudaFree(in);
  cudaFree(total);
}
