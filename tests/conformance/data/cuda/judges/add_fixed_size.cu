#define N 100
__global__ void add(const int *a, const int *b, int *c) {
  int col = blockIdx.x * blockDim.x + threadIdx.x;
  int row = blockIdx.y * blockDim.y + threadIdx.y;
  if (row < N && col < N)
    c[row * N + col] = a[row * N + col] + b[row * N + col];
}
