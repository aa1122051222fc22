template <typename T>
__global__ void bmm(const T *__restrict__ a, const T *__restrict__ b,
                    T *__restrict__ c, int batch, int m, int n, int k) {
  int col = blockIdx.x * blockDim.x + threadIdx.x;
  int row = blockIdx.y * blockDim.y + threadIdx.y;
  int z = blockIdx.z;
  if (row >= m || col >= n)
    return;
  T sum = 0;
  for (int j = 0; j < k; j++)
    sum += a[(z * m + row) * k + j] * b[(z * k + j) * n + col];
  c[(z * m + row) * n + col] = sum;
}
