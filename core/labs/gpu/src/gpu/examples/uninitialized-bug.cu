#define ROWS 8
#define COLS 128

// Each thread adds up one column of the table.
__global__ void column_sums(int *table, int *sums) {
  int c = blockIdx.x * blockDim.x + threadIdx.x;
  for (int r = 0; r < ROWS; r++)
    sums[c] += table[r * COLS + c];
}

#include <stdio.h>

int main() {
  int table[ROWS * COLS], sums[COLS], *d_table, *d_sums;
  for (int i = 0; i < ROWS * COLS; i++) table[i] = i % COLS;
  cudaMalloc(&d_table, sizeof table);
  cudaMalloc(&d_sums, sizeof sums);
  cudaMemcpy(d_table, table, sizeof table,
             cudaMemcpyHostToDevice);

  column_sums<<<COLS / 64, 64>>>(d_table, d_sums);

  cudaMemcpy(sums, d_sums, sizeof sums, cudaMemcpyDeviceToHost);
  printf("sums[5] = %d, expected %d\n", sums[5], 5 * ROWS);
  cudaFree(d_table);
  cudaFree(d_sums);
}
