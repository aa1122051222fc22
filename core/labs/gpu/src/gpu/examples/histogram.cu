#define BINS 8

// A block counts in shared memory, where atomics are cheap,
// then adds to each global bin just once.
__global__ void histogram(int *in, int n, int *bins) {
  __shared__ int mine[BINS];
  int t = threadIdx.x;
  if (t < BINS) mine[t] = 0;
  __syncthreads();
  int step = gridDim.x * blockDim.x;
  for (int i = blockIdx.x * blockDim.x + t; i < n; i += step)
    atomicAdd(&mine[in[i]], 1);  // lanes may share a bin
  __syncthreads();
  if (t < BINS) atomicAdd(&bins[t], mine[t]);
}

#include <stdio.h>
#define N 1000

int main() {
  int *in, *bins, want[BINS] = {0};
  cudaMallocManaged(&in, N * sizeof(int));
  cudaMallocManaged(&bins, sizeof want);
  for (int b = 0; b < BINS; b++) bins[b] = 0;
  for (int i = 0; i < N; i++) {
    in[i] = i % 4 + i % 5;
    want[in[i]]++;
  }

  histogram<<<4, 64>>>(in, N, bins);
  cudaDeviceSynchronize();

  for (int b = 0; b < BINS; b++)
    printf("bin %d: %3d, expected %3d\n", b, bins[b], want[b]);
  cudaFree(in);
  cudaFree(bins);
}
