// No arithmetic at all: this is as fast as memory can go.
__global__ void copy(const float *in, float *out, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n)
    out[i] = in[i];
}

#include <stdio.h>
#define N (1 << 20)

int main() {
  float *in, *out, last = 1;
  cudaMalloc(&in, N * sizeof(float));
  cudaMalloc(&out, N * sizeof(float));
  cudaMemset(in, 0, N * sizeof(float));

  copy<<<N / 256, 256>>>(in, out, N);

  cudaMemcpy(&last, out + N - 1, sizeof(float),
             cudaMemcpyDeviceToHost);
  printf("copied %d floats; the last is %g\n", N, last);
  cudaFree(in);
  cudaFree(out);
}
