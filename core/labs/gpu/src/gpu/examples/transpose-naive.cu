#define TILE 32
#define ROWS 8
// A warp reads along a row, but writes down a column: 32
// words, each in a sector of its own.
__global__ void transpose(float *in, float *out, int n) {
  int x = blockIdx.x * TILE + threadIdx.x;
  int y = blockIdx.y * TILE + threadIdx.y;
  for (int j = 0; j < TILE; j += ROWS)
    out[x * n + y + j] = in[(y + j) * n + x];
}
