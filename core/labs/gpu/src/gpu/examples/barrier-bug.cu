// Each block finds the largest of its 64 values.
__global__ void largest(int *in, int *out) {
  __shared__ int s[64];
  int t = threadIdx.x;
  s[t] = in[blockIdx.x * 64 + t];
  __syncthreads();
  for (int d = 32; d > 0; d /= 2) {
    if (t < d) {
      s[t] = max(s[t], s[t + d]);
      __syncthreads();
    }
  }
  if (t == 0) out[blockIdx.x] = s[0];
}

#include <stdio.h>

int main() {
  int *in, *out;
  cudaMallocManaged(&in, 128 * sizeof(int));
  cudaMallocManaged(&out, 2 * sizeof(int));
  for (int i = 0; i < 128; i++) in[i] = i * 37 % 128;

  largest<<<2, 64>>>(in, out);
  cudaDeviceSynchronize();

  printf("largest %d, expected 127\n", max(out[0], out[1]));
  cudaFree(in);
  cudaFree(out);
}
