#define THREADS 128
// The block's size is now a constant, so the compiler unrolls
// the whole tree. The last warp still needs lockstep.
__global__ void sum6(int *in, int *out, int n) {
  __shared__ int s[THREADS];
  unsigned t = threadIdx.x;
  unsigned i = blockIdx.x * 2 * THREADS + t;
  s[t] = in[i] + in[i + THREADS];
  __syncthreads();
  for (unsigned d = THREADS / 2; d > 32; d /= 2) {
    if (t < d)
      s[t] += s[t + d];
    __syncthreads();
  }
  if (t < 32) {
    volatile int *v = s;
    for (int d = 32; d > 0; d /= 2)
      v[t] += v[t + d];
  }
  if (t == 0) out[blockIdx.x] = s[0];
}
#define KERNEL sum6
#define BLOCKS(n) (n / (2 * THREADS))
