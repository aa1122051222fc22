template <class T, unsigned blockSize>
__global__ void reduce(const T *in, T *out, unsigned n) {
  __shared__ T part[blockSize];
  unsigned i = blockIdx.x * blockSize * 2 + threadIdx.x;
  part[threadIdx.x] =
      (i < n ? in[i] : 0) + (i + blockSize < n ? in[i + blockSize] : 0);
  for (unsigned s = blockSize / 2; s; s /= 2) {
    __syncthreads();
    if (threadIdx.x < s)
      part[threadIdx.x] += part[threadIdx.x + s];
  }
  if (threadIdx.x == 0)
    out[blockIdx.x] = part[0];
}
