// Each thread adds four samples, fetched with one wide load.
__global__ void add_fours(float *samples, float *out) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  float4 v = ((float4 *)samples)[i];
  out[i] = v.x + v.y + v.z + v.w;
}

#include <stdio.h>
#define N 512

int main() {
  // A recording holds its length, and then its samples.
  float *recording, *out;
  cudaMallocManaged(&recording, (1 + N) * sizeof(float));
  cudaMallocManaged(&out, N / 4 * sizeof(float));
  recording[0] = N;
  for (int i = 0; i < N; i++) recording[1 + i] = i;

  add_fours<<<N / 4 / 64, 64>>>(recording + 1, out);
  cudaDeviceSynchronize();

  printf("out[1] = %g, expected 22\n", out[1]);
  cudaFree(recording);
  cudaFree(out);
}
