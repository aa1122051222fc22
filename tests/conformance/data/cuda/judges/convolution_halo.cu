#define TILE 16
#define R 1
__global__ void blur(const float *in, float *out, int width, int height) {
  __shared__ float tile[TILE + 2 * R][TILE + 2 * R];
  for (int y = threadIdx.y; y < TILE + 2 * R; y += TILE)
    for (int x = threadIdx.x; x < TILE + 2 * R; x += TILE) {
      int row = blockIdx.y * TILE + y - R, col = blockIdx.x * TILE + x - R;
      tile[y][x] = row >= 0 && row < height && col >= 0 && col < width
                       ? in[row * width + col]
                       : 0;
    }
  __syncthreads();
  float sum = 0;
  for (int y = 0; y <= 2 * R; y++)
    for (int x = 0; x <= 2 * R; x++)
      sum += tile[threadIdx.y + y][threadIdx.x + x];
  out[(blockIdx.y * TILE + threadIdx.y) * width + blockIdx.x * TILE +
      threadIdx.x] = sum;
}
