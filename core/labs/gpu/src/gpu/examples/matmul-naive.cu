#define N 32

// One thread for each element of c = a * b. It reads a row
// and a column from global memory: 2 * N loads.
__global__ void multiply(float *a, float *b, float *c) {
  int row = blockIdx.y * blockDim.y + threadIdx.y;
  int col = blockIdx.x * blockDim.x + threadIdx.x;
  float sum = 0;
  for (int k = 0; k < N; k++)
    sum += a[row * N + k] * b[k * N + col];
  c[row * N + col] = sum;
}

#include <stdio.h>

int main() {
  float *a, *b, *c;
  cudaMallocManaged(&a, N * N * sizeof(float));
  cudaMallocManaged(&b, N * N * sizeof(float));
  cudaMallocManaged(&c, N * N * sizeof(float));
  for (int i = 0; i < N * N; i++) a[i] = i % 7, b[i] = i % 5;

  multiply<<<dim3(N / 16, N / 16), dim3(16, 16)>>>(a, b, c);
  cudaDeviceSynchronize();

  float want = 0;  // row 3, column 20
  for (int k = 0; k < N; k++)
    want += a[3 * N + k] * b[k * N + 20];
  printf("c[3][20] = %g, expected %g\n", c[3 * N + 20], want);
  cudaFree(a); cudaFree(b); cudaFree(c);
}
