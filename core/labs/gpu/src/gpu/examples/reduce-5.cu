#define THREADS 128
// The last six rounds are one warp's, and use no barrier.
// That needs a warp in lockstep: from Volta on, it is a race.
__global__ void sum5(int *in, int *out, int n) {
  __shared__ int s[THREADS];
  unsigned t = threadIdx.x;
  unsigned i = blockIdx.x * 2 * blockDim.x + t;
  s[t] = in[i] + in[i + blockDim.x];
  __syncthreads();
  for (unsigned d = blockDim.x / 2; d > 32; d /= 2) {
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
#define KERNEL sum5
#define BLOCKS(n) (n / (2 * THREADS))
