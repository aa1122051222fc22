__global__ void histogram(const int *input, int *counts, int N, int num_bins) {
  extern __shared__ int local[];
  for (int b = threadIdx.x; b < num_bins; b += blockDim.x)
    local[b] = 0;
  __syncthreads();
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < N)
    atomicAdd(&local[input[i]], 1);
  __syncthreads();
  for (int b = threadIdx.x; b < num_bins; b += blockDim.x)
    atomicAdd(&counts[b], local[b]);
}
