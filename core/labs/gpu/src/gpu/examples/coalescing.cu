// Global memory comes in sectors of 32 bytes, or 8 floats.
// A warp pays for every sector that any of its lanes touches.
__global__ void loads(float *in, float *out) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  float v = in[i];  // side by side: 4 sectors
  v += in[i ^ 1];   // the order does not matter: 4
  v += in[i + 1];   // shifted by one: 5
  v += in[2 * i];   // every second float: 8
  v += in[8 * i];   // a sector for each lane: 32
  v += in[0];       // the same float for all: 1
  out[i] = v;
}

#include <stdio.h>
#define N 128

int main() {
  float *in, *out;
  cudaMallocManaged(&in, 8 * N * sizeof(float));
  cudaMallocManaged(&out, N * sizeof(float));
  for (int i = 0; i < 8 * N; i++) in[i] = i;

  loads<<<N / 64, 64>>>(in, out);
  cudaDeviceSynchronize();

  int wrong = 0;
  for (int i = 0; i < N; i++)
    wrong += out[i] != 12 * i + (i ^ 1) + 1;
  printf("out[10] = %g, %d wrong\n", out[10], wrong);
  cudaFree(in);
  cudaFree(out);
}
