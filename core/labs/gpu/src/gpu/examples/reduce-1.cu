#define THREADS 128
// The threads that work are scattered, so every warp diverges.
// And % is dozens of instructions.
__global__ void sum1(int *in, int *out, int n) {
  __shared__ int s[THREADS];
  unsigned t = threadIdx.x;
  s[t] = in[blockIdx.x * blockDim.x + t];
  __syncthreads();
  for (unsigned d = 1; d < blockDim.x; d *= 2) {
    if (t % (2 * d) == 0)
      s[t] += s[t + d];
    __syncthreads();
  }
  if (t == 0) out[blockIdx.x] = s[0];
}
#define KERNEL sum1
#define BLOCKS(n) (n / THREADS)
