#define N 40

// Fills in a multiplication table, one thread an entry.
__global__ void times(int *table) {
  int col = blockIdx.x * blockDim.x + threadIdx.x;
  int row = blockIdx.y * blockDim.y + threadIdx.y;
  if (row < N && col < N)
    table[row * N + col] = row * col;
}

#include <stdio.h>

int main() {
  int table[N][N], *d_table;
  cudaMalloc(&d_table, sizeof table);
  cudaMemset(d_table, 0, sizeof table);

  dim3 grid(1, 1), block(N, N);
  times<<<grid, block>>>(d_table);

  cudaMemcpy(table, d_table, sizeof table,
             cudaMemcpyDeviceToHost);
  printf("6 x 7 = %d, expected 42\n", table[6][7]);
  cudaFree(d_table);
}
