// Adds two vectors, one element a thread.
__global__ void add(int *a, int *b, int *c, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n)
    c[i] = a[i] + b[i];
}

#include <stdio.h>
#define N 128

int main() {
  int a[N], b[N], c[N], *d_a, *d_b, *d_c;
  for (int i = 0; i < N; i++) { a[i] = i; b[i] = 2 * i; }
  cudaMalloc(&d_a, sizeof a);
  cudaMalloc(&d_b, sizeof b);
  cudaMalloc(&d_c, sizeof c);
  cudaMemcpy(d_a, a, sizeof a, cudaMemcpyHostToDevice);
  cudaMemcpy(d_b, b, sizeof b, cudaMemcpyHostToDevice);

  add<<<N / 64, 64>>>(d_a, b, d_c, N);

  cudaMemcpy(c, d_c, sizeof c, cudaMemcpyDeviceToHost);
  printf("c[10] = %d, expected 30\n", c[10]);
  cudaFree(d_a); cudaFree(d_b); cudaFree(d_c);
}
