#define THREADS 128
// The upper half is added to the lower. Neighbouring threads
// take neighbouring words, so no two share a bank.
__global__ void sum3(int *in, int *out, int n) {
  __shared__ int s[THREADS];
  unsigned t = threadIdx.x;
  s[t] = in[blockIdx.x * blockDim.x + t];
  __syncthreads();
  for (unsigned d = blockDim.x / 2; d > 0; d /= 2) {
    if (t < d)
      s[t] += s[t + d];
    __syncthreads();
  }
  if (t == 0) out[blockIdx.x] = s[0];
}
#define KERNEL sum3
#define BLOCKS(n) (n / THREADS)
