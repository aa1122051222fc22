#define TILE 32
#define ROWS 8
// One spare word in each row moves every row on by a bank, so
// a column of the tile now lies in all the banks.
__global__ void transpose(float *in, float *out, int n) {
  __shared__ float tile[TILE][TILE + 1];
  int tx = threadIdx.x, ty = threadIdx.y;
  int x = blockIdx.x * TILE, y = blockIdx.y * TILE;
  for (int j = 0; j < TILE; j += ROWS)
    tile[ty + j][tx] = in[(y + ty + j) * n + x + tx];
  __syncthreads();
  for (int j = 0; j < TILE; j += ROWS)
    out[(x + ty + j) * n + y + tx] = tile[tx][ty + j];
}
