// Word w of shared memory is in bank w % 32. A bank gives
// one word a pass, so a warp is fastest on 32 different banks.
__global__ void banks(int *out) {
  __shared__ int plain[32][32], padded[32][33];
  int x = threadIdx.x, y = threadIdx.y;  // lane, warp
  for (int r = y; r < 32; r += blockDim.y) {
    plain[r][x] = r + x;
    padded[r][x] = r + x;
  }
  __syncthreads();
  int v = plain[y][x];         // a row: 32 banks, 1 pass
  v += plain[y][0];            // one word for all: 1 pass
  v += plain[x / 16][x % 16];  // 2 words a bank: 2 passes
  v += plain[x][y];            // a column: 1 bank, 32 passes
  v += padded[x][y];           // rows of 33: 1 pass again
  out[y * 32 + x] = v;
}

#include <stdio.h>

int main() {
  int *out, wrong = 0;
  cudaMallocManaged(&out, 4 * 32 * sizeof(int));

  banks<<<1, dim3(32, 4)>>>(out);
  cudaDeviceSynchronize();

  for (int i = 0; i < 4 * 32; i++) {
    int x = i % 32, y = i / 32;
    wrong += out[i] != 3 * x + 4 * y + x / 16 + x % 16;
  }
  printf("out[127] = %d, %d wrong\n", out[127], wrong);
  cudaFree(out);
}
