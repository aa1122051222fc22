// y = a * x + y. Each thread does one turn of the loop.
__global__ void daxpy(int n, double a, double *x, double *y) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n)  // the last block has threads to spare
    y[i] = a * x[i] + y[i];
}

// The same in C: here the loop supplies i.
void daxpy_loop(int n, double a, double *x, double *y) {
  for (int i = 0; i < n; i++)
    y[i] = a * x[i] + y[i];
}

#include <stdio.h>
#define N 200

int main() {
  double x[N], y[N], result[N], *d_x, *d_y;
  for (int i = 0; i < N; i++) { x[i] = i; y[i] = 1; }

  // The GPU has its own memory: copy in, launch, copy out.
  cudaMalloc(&d_x, sizeof x);
  cudaMalloc(&d_y, sizeof y);
  cudaMemcpy(d_x, x, sizeof x, cudaMemcpyHostToDevice);
  cudaMemcpy(d_y, y, sizeof y, cudaMemcpyHostToDevice);
  int blocks = (N + 63) / 64;  // round up
  daxpy<<<blocks, 64>>>(N, 2.0, d_x, d_y);
  cudaMemcpy(result, d_y, sizeof y, cudaMemcpyDeviceToHost);

  daxpy_loop(N, 2.0, x, y);
  int wrong = 0;
  for (int i = 0; i < N; i++) wrong += result[i] != y[i];
  printf("y[%d] = %g, %d wrong\n", N - 1, result[N - 1], wrong);
  cudaFree(d_x);
  cudaFree(d_y);
}
