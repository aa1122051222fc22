#define BLOCK 64

// Each block doubles its part of the array and reverses it.
__global__ void reverse(int *data) {
  __shared__ int s[BLOCK];
  int t = threadIdx.x, i = blockIdx.x * BLOCK + t;
  s[t] = data[i];
  __syncthreads();
  s[t] *= 2;
  data[i] = s[BLOCK - 1 - t];
}

#include <stdio.h>
#define N (2 * BLOCK)

int main() {
  int *data, wrong = 0;
  cudaMallocManaged(&data, N * sizeof(int));
  for (int i = 0; i < N; i++) data[i] = i % BLOCK;

  reverse<<<N / BLOCK, BLOCK>>>(data);
  cudaDeviceSynchronize();

  for (int i = 0; i < N; i++)
    wrong += data[i] != 2 * (BLOCK - 1 - i % BLOCK);
  printf("data[0] = %d, %d wrong\n", data[0], wrong);
  cudaFree(data);
}
