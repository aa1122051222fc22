#define BLOCK 64
#define R 2  // neighbours on each side

// Each input is needed 2 * R + 1 times, but a block loads it
// once. The halo is the R cells beyond each end of the block.
__global__ void stencil(int *in, int *out, int n) {
  __shared__ int s[BLOCK + 2 * R];
  int t = threadIdx.x, i = blockIdx.x * BLOCK + t;
  s[R + t] = in[i];
  if (t < R) {  // the first threads also fetch the halo
    s[t] = i >= R ? in[i - R] : 0;
    s[R + BLOCK + t] = i + BLOCK < n ? in[i + BLOCK] : 0;
  }
  __syncthreads();
  int sum = 0;
  for (int d = -R; d <= R; d++)
    sum += s[R + t + d];
  out[i] = sum;
}

#include <stdio.h>
#define N (4 * BLOCK)

int main() {
  int *in, *out, wrong = 0;
  cudaMallocManaged(&in, N * sizeof(int));
  cudaMallocManaged(&out, N * sizeof(int));
  for (int i = 0; i < N; i++) in[i] = i % 16;

  stencil<<<N / BLOCK, BLOCK>>>(in, out, N);
  cudaDeviceSynchronize();

  for (int i = 0; i < N; i++) {
    int want = 0;
    for (int j = i - R; j <= i + R; j++)
      if (j >= 0 && j < N) want += in[j];
    wrong += out[i] != want;
  }
  printf("out[64] = %d, %d wrong\n", out[64], wrong);
  cudaFree(in);
  cudaFree(out);
}
