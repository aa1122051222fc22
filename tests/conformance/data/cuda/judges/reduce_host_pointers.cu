#include <cub/cub.cuh>
#include <thrust/device_vector.h>
__global__ void sum(const float *in, float *total, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n)
    atomicAdd(total, in[i]);
}
extern "C" void solution(const float *input, float *output, size_t n) {
  float *in, *total;
  cudaMalloc(&in, n * sizeof(float));
  cudaMalloc(&total, sizeof(float));
  cudaMemcpy(in, input, sizeof(float) * n, cudaMemcpyHostToDevice);
  cudaMemset(total, 0, sizeof(float));
  sum<<<(n + 127) / 128, 128>>>(in, total, n);
  cudaMemcpy(output, total, sizeof(float), cudaMemcpyDeviceToHost);
}
