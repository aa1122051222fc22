__device__ float warp_sum(float v) {
  for (int d = 16; d; d /= 2)
    v += __shfl_xor_sync(0xffffffff, v, d);
  return v;
}
__global__ void softmax(const float *in, float *out, int rows, int cols) {
  int row = (blockIdx.x * blockDim.x + threadIdx.x) / 32,
      lane = threadIdx.x % 32;
  if (row >= rows)
    return;
  float sum = 0;
  for (int j = lane; j < cols; j += 32)
    sum += __expf(in[row * cols + j]);
  sum = warp_sum(sum);
  for (int j = lane; j < cols; j += 32)
    out[row * cols + j] = __expf(in[row * cols + j]) / sum;
}
