
#include <stdio.h>
#include <stdlib.h>

// An argument sets the side, which is a multiple of 32.
int main(int argc, char **argv) {
  int n = argc > 1 ? atoi(argv[1]) : 512, wrong = 0;
  float *in, *out;
  cudaMallocManaged(&in, n * n * sizeof(float));
  cudaMallocManaged(&out, n * n * sizeof(float));
  for (int i = 0; i < n * n; i++) in[i] = i;

  dim3 grid(n / TILE, n / TILE), block(TILE, ROWS);
  transpose<<<grid, block>>>(in, out, n);
  cudaDeviceSynchronize();

  for (int i = 0; i < n * n; i++)
    wrong += out[i] != in[i % n * n + i / n];
  printf("out[1] = %g, %d wrong\n", out[1], wrong);
  cudaFree(in);
  cudaFree(out);
}
