// The same work each time, on words that are further apart.
__global__ void bump(float *a, int stride) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  a[i * stride] += 1;
}

#include <stdio.h>
#define N (1 << 15)

int main() {
  float *a, ms;
  cudaMalloc(&a, 32 * N * sizeof(float));
  cudaMemset(a, 0, 32 * N * sizeof(float));
  cudaEvent_t start, stop;
  cudaEventCreate(&start);
  cudaEventCreate(&stop);

  for (int stride = 1; stride <= 32; stride *= 2) {
    cudaEventRecord(start);
    bump<<<N / 256, 256>>>(a, stride);
    cudaEventRecord(stop);
    cudaEventSynchronize(stop);
    cudaEventElapsedTime(&ms, start, stop);
    printf("stride %2d: %6.1f GB/s of useful data\n", stride,
           2 * N * sizeof(float) / ms / 1e6);
  }
  cudaFree(a);
}
