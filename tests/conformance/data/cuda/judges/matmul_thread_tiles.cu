template <int BM, int BN, int BK, int TM>
__global__ void __launch_bounds__(BM *BN / TM)
    product(int M, int N, int K, const float *A, const float *B, float *C) {
  assert(BM * BK == blockDim.x);
  __shared__ float As[BM * BK], Bs[BK * BN];
  int c = threadIdx.x % BN, r = threadIdx.x / BN;
  A += blockIdx.y * BM * K;
  B += blockIdx.x * BN;
  C += blockIdx.y * BM * N + blockIdx.x * BN;
  float sums[TM] = {0};
  for (int k = 0; k < K; k += BK) {
    As[threadIdx.x] = A[threadIdx.x / BK * K + threadIdx.x % BK + k];
    Bs[threadIdx.x] = B[(r + k) * N + c];
    __syncthreads();
    for (int d = 0; d < BK; d++)
      for (int t = 0; t < TM; t++)
        sums[t] += As[(r * TM + t) * BK + d] * Bs[d * BN + c];
    __syncthreads();
  }
  for (int t = 0; t < TM; t++)
    C[(r * TM + t) * N + c] = sums[t];
}
