// Turns degrees Celsius into degrees Fahrenheit.
__global__ void convert(float *c, float *f, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i > n) return;
  float degrees = c[i];
  f[i] = degrees * 1.8f + 32;
}

#include <stdio.h>
#define N 101

int main() {
  float c[N], f[N], *d_c, *d_f;
  for (int i = 0; i < N; i++) c[i] = i;
  cudaMalloc(&d_c, sizeof c);
  cudaMalloc(&d_f, sizeof f);
  cudaMemcpy(d_c, c, sizeof c, cudaMemcpyHostToDevice);

  convert<<<(N + 63) / 64, 64>>>(d_c, d_f, N);

  cudaMemcpy(f, d_f, sizeof f, cudaMemcpyDeviceToHost);
  printf("water boils at %.0f F, expected 212\n", f[100]);
  cudaFree(d_c);
  cudaFree(d_f);
}
