#define THREADS 128
// The first threads do the work, so few warps diverge. But
// their words are a stride apart, and meet in the same banks.
__global__ void sum2(int *in, int *out, int n) {
  __shared__ int s[THREADS];
  unsigned t = threadIdx.x;
  s[t] = in[blockIdx.x * blockDim.x + t];
  __syncthreads();
  for (unsigned d = 1; d < blockDim.x; d *= 2) {
    unsigned i = 2 * d * t;
    if (i < blockDim.x)
      s[i] += s[i + d];
    __syncthreads();
  }
  if (t == 0) out[blockIdx.x] = s[0];
}
#define KERNEL sum2
#define BLOCKS(n) (n / THREADS)
