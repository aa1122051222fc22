#define BLOCK 256
__global__ void dot(const float *a, const float *b, float *result, int n) {
  __shared__ float part[BLOCK];
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  part[threadIdx.x] = i < n ? a[i] * b[i] : 0;
  for (int s = BLOCK / 2; s; s /= 2) {
    __syncthreads();
    if (threadIdx.x < s)
      part[threadIdx.x] += part[threadIdx.x + s];
  }
  if (threadIdx.x == 0)
    atomicAdd(result, part[0]);
}
