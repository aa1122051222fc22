// Adds up the squares of the values.
__global__ void sum_squares(int *values, int *total) {
  int v = values[blockIdx.x * blockDim.x + threadIdx.x];
  atomicAdd(total, v * v);
}

#include <stdio.h>
#define N 128

int main() {
  int in[N], want = 0, *values, *total;
  for (int i = 0; i < N; i++) {
    in[i] = i % 10;
    want += in[i] * in[i];
  }
  cudaMalloc(&values, sizeof in);
  cudaMalloc(&total, sizeof(int));
  cudaMemcpy(values, in, sizeof in, cudaMemcpyHostToDevice);
  cudaMemset(total, 0, sizeof(int));

  sum_squares<<<N / 64, 64>>>(values, total);
  cudaDeviceSynchronize();

  printf("total %d, expected %d\n", *total, want);
  cudaFree(values);
  cudaFree(total);
}
