#define N 32
#define T 16  // a tile is T x T

// A block loads each tile once, then uses it T times:
// a thread makes 2 * N / T global loads, not 2 * N.
__global__ void multiply(float *a, float *b, float *c) {
  __shared__ float sa[T][T], sb[T][T];
  int x = threadIdx.x, y = threadIdx.y;
  int row = blockIdx.y * T + y, col = blockIdx.x * T + x;
  float sum = 0;
  for (int base = 0; base < N; base += T) {
    sa[y][x] = a[row * N + base + x];
    sb[y][x] = b[(base + y) * N + col];
    __syncthreads();  // the tiles are complete
    for (int k = 0; k < T; k++)
      sum += sa[y][k] * sb[k][x];
    __syncthreads();  // nobody needs them any more
  }
  c[row * N + col] = sum;
}

#include <stdio.h>

int main() {
  float *a, *b, *c;
  cudaMallocManaged(&a, N * N * sizeof(float));
  cudaMallocManaged(&b, N * N * sizeof(float));
  cudaMallocManaged(&c, N * N * sizeof(float));
  for (int i = 0; i < N * N; i++) a[i] = i % 7, b[i] = i % 5;

  multiply<<<dim3(N / T, N / T), dim3(T, T)>>>(a, b, c);
  cudaDeviceSynchronize();

  float want = 0;  // row 3, column 20
  for (int k = 0; k < N; k++)
    want += a[3 * N + k] * b[k * N + 20];
  printf("c[3][20] = %g, expected %g\n", c[3 * N + 20], want);
  cudaFree(a); cudaFree(b); cudaFree(c);
}
