#include <cublas_v2.h>
template <const int BLOCKSIZE>
__global__ void product(int M, int N, int K, const float *A, const float *B,
                        float *C) {
  const unsigned blockRow = blockIdx.x;
  const unsigned blockCol = blockIdx.y;
  __shared__ float As[BLOCKSIZE * BLOCKSIZE];
  __shared__ float Bs[BLOCKSIZE * BLOCKSIZE];
  const unsigned c = threadIdx.x % BLOCKSIZE, r = threadIdx.x / BLOCKSIZE;
  A += blockRow * BLOCKSIZE * K;
  B += blockCol * BLOCKSIZE;
  C += blockRow * BLOCKSIZE * N + blockCol * BLOCKSIZE;
  float sum = 0;
  for (int k = 0; k < K; k += BLOCKSIZE) {
    As[r * BLOCKSIZE + c] = A[r * K + c + k];
    Bs[r * BLOCKSIZE + c] = B[(r + k) * N + c];
    __syncthreads();
    for (int d = 0; d < BLOCKSIZE; d++)
      sum += As[r * BLOCKSIZE + d] * Bs[d * BLOCKSIZE + c];
    __syncthreads();
  }
  C[r * N + c] = sum;
}
