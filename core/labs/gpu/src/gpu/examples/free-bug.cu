// Multiplies every element by a factor.
__global__ void scale(int *in, int *out, int factor) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  out[i] = in[i] * factor;
}

#include <stdio.h>
#define N 128

int main() {
  int data[N], *current, *next;
  for (int i = 0; i < N; i++) data[i] = i;
  cudaMalloc(&current, sizeof data);
  cudaMemcpy(current, data, sizeof data,
             cudaMemcpyHostToDevice);

  // Each round's output is the next round's input.
  for (int factor = 2; factor <= 3; factor++) {
    cudaMalloc(&next, sizeof data);
    scale<<<N / 64, 64>>>(current, next, factor);
    cudaDeviceSynchronize();
    current = next;
    cudaFree(next);
  }

  cudaMemcpy(data, current, sizeof data,
             cudaMemcpyDeviceToHost);
  printf("data[7] = %d, expected 42\n", data[7]);
}
