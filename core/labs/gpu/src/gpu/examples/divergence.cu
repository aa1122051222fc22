__global__ void branches(int *out) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  int v = i;
  // Neighbours disagree: a warp runs both sides in turn.
  if (i % 2 == 0)
    v += 100;
  else
    v += 200;
  // Whole warps agree: each runs only one side.
  if (i / 32 % 2 == 0)
    v += 1000;
  else
    v += 2000;
  // A warp stays in a loop until its last lane is done.
  for (int k = 0; k < i % 4; k++)
    v += 10000;
  out[i] = v;
}

#include <stdio.h>
#define N 128

int main() {
  int *out;
  cudaMallocManaged(&out, N * sizeof(int));

  branches<<<N / 64, 64>>>(out);
  cudaDeviceSynchronize();

  for (int i = 30; i < 34; i++)
    printf("out[%d] = %d\n", i, out[i]);
  cudaFree(out);
}
