__global__ void sum(int *in, int *out) {
  __shared__ int s[64];
  int t = threadIdx.x;
  s[t] = in[blockIdx.x * 64 + t];
  __syncthreads();
  for (int d = 1; d < 64; d *= 2) {
    if (t % (2 * d) == 0)
      s[t] += s[t + d];
    __syncthreads();
  }
  if (t == 0) out[blockIdx.x] = s[0];
}
// Each round adds pairs, so 64 values take 6 rounds. But the
// working threads lie far apart, and leave most lanes idle.

#include <stdio.h>
#define BLOCKS 16

int main() {
  int *in, *out, want = 0, total = 0;
  cudaMallocManaged(&in, BLOCKS * 64 * sizeof(int));
  cudaMallocManaged(&out, BLOCKS * sizeof(int));
  for (int i = 0; i < BLOCKS * 64; i++) want += in[i] = i % 10;

  sum<<<BLOCKS, 64>>>(in, out);
  cudaDeviceSynchronize();

  // Blocks cannot wait for each other, so the host finishes.
  for (int b = 0; b < BLOCKS; b++) total += out[b];
  printf("sum %d, expected %d\n", total, want);
  cudaFree(in);
  cudaFree(out);
}
