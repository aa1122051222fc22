#define N 128

// Running totals: out[t] = in[0] + ... + in[t]. After the
// round for d, s[t] holds the sum of the last 2 * d inputs.
__global__ void scan(int *in, int *out) {
  __shared__ int s[N];
  int t = threadIdx.x;
  s[t] = in[t];
  for (int d = 1; d < N; d *= 2) {
    __syncthreads();  // the last round's writes are done
    int left = t >= d ? s[t - d] : 0;
    __syncthreads();  // all have read before any writes
    s[t] += left;
  }
  out[t] = s[t];
}

#include <stdio.h>

int main() {
  int *in, *out;
  cudaMallocManaged(&in, N * sizeof(int));
  cudaMallocManaged(&out, N * sizeof(int));
  for (int i = 0; i < N; i++) in[i] = i % 4 + 1;

  scan<<<1, N>>>(in, out);
  cudaDeviceSynchronize();

  int total = 0, wrong = 0;
  for (int i = 0; i < N; i++) {
    total += in[i];
    wrong += out[i] != total;
  }
  for (int i = 0; i < 6; i++) printf("%d ", out[i]);
  printf("... %d, %d wrong\n", out[N - 1], wrong);
  cudaFree(in);
  cudaFree(out);
}
