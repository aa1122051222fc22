
#include <stdio.h>
#include <stdlib.h>

// An argument sets the size: 22 sums 2^22 values.
int main(int argc, char **argv) {
  int n = 1 << (argc > 1 ? atoi(argv[1]) : 18);
  int blocks = BLOCKS(n), *in, *out, want = 0, total = 0;
  cudaMallocManaged(&in, n * sizeof(int));
  cudaMallocManaged(&out, blocks * sizeof(int));
  for (int i = 0; i < n; i++) want += in[i] = i % 10;

  KERNEL<<<blocks, THREADS>>>(in, out, n);
  cudaDeviceSynchronize();

  for (int b = 0; b < blocks; b++) total += out[b];
  printf("sum %d, expected %d\n", total, want);
  cudaFree(in);
  cudaFree(out);
}
