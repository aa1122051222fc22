#define TILE 32
__global__ void product(const float *a, const float *b, float *c, int width) {
  __shared__ float left[TILE][TILE], right[TILE][TILE + 1];
  int tx = threadIdx.x, ty = threadIdx.y;
  int row = blockIdx.y * TILE + ty, col = blockIdx.x * TILE + tx;
  float sum = 0;
  for (int t = 0; t < width / TILE; t++) {
    left[ty][tx] = a[row * width + t * TILE + tx];
    right[ty][tx] = b[(t * TILE + ty) * width + col];
    __syncthreads();
    for (int k = 0; k < TILE; k++)
      sum += left[ty][k] * right[k][tx];
    __syncthreads();
  }
  c[row * width + col] = sum;
}
