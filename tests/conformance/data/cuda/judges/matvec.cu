__global__ void gemv(const float *A, const float *x, float *y, size_t rows,
                     size_t cols) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= rows)
    return;
  float sum = 0;
  for (size_t j = 0; j < cols; j++)
    sum += A[i * cols + j] * x[j];
  y[i] = sum;
}
