#define THREADS 128
// Each thread first adds many values by itself, so the tree is
// a small part of the work. The last warp needs lockstep.
__global__ void sum7(int *in, int *out, int n) {
  __shared__ int s[THREADS];
  unsigned t = threadIdx.x;
  unsigned i = blockIdx.x * 2 * THREADS + t;
  int mine = 0;
  for (; i < n; i += gridDim.x * 2 * THREADS)
    mine += in[i] + in[i + THREADS];
  s[t] = mine;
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
#define KERNEL sum7
#define BLOCKS(n) 64
