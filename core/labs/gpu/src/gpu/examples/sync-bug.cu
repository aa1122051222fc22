// Replaces every value with its square.
__global__ void square(int *values, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n)
    values[i] *= values[i];
}

#include <stdio.h>
#define N 200

int main() {
  // Both the host and the GPU can use managed memory.
  int *values, want = 0, total = 0;
  cudaMallocManaged(&values, N * sizeof(int));
  for (int i = 0; i < N; i++) {
    values[i] = i;
    want += i * i;
  }

  square<<<(N + 63) / 64, 64>>>(values, N);

  for (int i = 0; i < N; i++)
    total += values[i];
  printf("total %d, expected %d\n", total, want);
  cudaFree(values);
}
