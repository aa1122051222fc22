// Counts the marks of 60 or more.
__global__ void count_passes(int *marks, int n, int *count) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n && marks[i] >= 60)
    *count += 1;
}

#include <stdio.h>
#define N 250

int main() {
  int *marks, *count, want = 0;
  cudaMallocManaged(&marks, N * sizeof(int));
  cudaMallocManaged(&count, sizeof(int));
  for (int i = 0; i < N; i++) {
    marks[i] = 40 + i * 7 % 61;
    want += marks[i] >= 60;
  }
  *count = 0;

  count_passes<<<(N + 63) / 64, 64>>>(marks, N, count);
  cudaDeviceSynchronize();

  printf("%d passed, expected %d\n", *count, want);
  cudaFree(marks);
  cudaFree(count);
}
