#define THREADS 128
// Half the threads were idle from the first round. Now each
// adds two values as it loads, and half the blocks are enough.
__global__ void sum4(int *in, int *out, int n) {
  __shared__ int s[THREADS];
  unsigned t = threadIdx.x;
  unsigned i = blockIdx.x * 2 * blockDim.x + t;
  s[t] = in[i] + in[i + blockDim.x];
  __syncthreads();
  for (unsigned d = blockDim.x / 2; d > 0; d /= 2) {
    if (t < d)
      s[t] += s[t + d];
    __syncthreads();
  }
  if (t == 0) out[blockIdx.x] = s[0];
}
#define KERNEL sum4
#define BLOCKS(n) (n / (2 * THREADS))
