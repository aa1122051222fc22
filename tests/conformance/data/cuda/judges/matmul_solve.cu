#include "solve.h"
#include <cuda_runtime.h>
__global__ void product(const float *A, const float *B, float *C, int M, int N,
                        int K) {
  int col = blockIdx.x * blockDim.x + threadIdx.x;
  int row = blockIdx.y * blockDim.y + threadIdx.y;
  if (row >= M || col >= K)
    return;
  float sum = 0;
  for (int j = 0; j < N; j++)
    sum += A[row * N + j] * B[j * K + col];
  C[row * K + col] = sum;
}
extern "C" void solve(const float *A, const float *B, float *C, int M, int N,
                      int K) {
  dim3 threads(16, 16), blocks((K + 15) / 16, (M + 15) / 16);
  product<<<blocks, threads>>>(A, B, C, M, N, K);
  cudaDeviceSynchronize();
}
