template <typename T, int THREADS = 128>
__global__ void rmsnorm(const T *x, T *y, int hidden, float eps) {
  __shared__ T total;
  if (threadIdx.x == 0)
    total = 0;
  __syncthreads();
  x += blockIdx.x * hidden;
  for (int j = threadIdx.x; j < hidden; j += THREADS)
    atomicAdd_block(&total, x[j] * x[j]);
  __syncthreads();
  for (int j = threadIdx.x; j < hidden; j += THREADS)
    y[blockIdx.x * hidden + j] = x[j] * rsqrtf(total / hidden + eps);
}
