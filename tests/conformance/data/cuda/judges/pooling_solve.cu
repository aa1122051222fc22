__global__ void pool(const float *in, float *out, int total, int H, int W,
                     int oh, int ow, int size, int stride) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= total)
    return;
  int x = i % ow * stride, y = i / ow % oh * stride, plane = i / ow / oh;
  float most = -INFINITY;
  for (int r = 0; r < size; r++)
    for (int c = 0; c < size; c++)
      most = fmaxf(most, in[(plane * H + y + r) * W + x + c]);
  out[i] = most;
}
extern "C" void solve(const float *input, float *output, int N, int C, int H,
                      int W, int kernel_size, int stride) {
  int oh = (H - kernel_size) / stride + 1, ow = (W - kernel_size) / stride + 1,
      total = N * C * oh * ow;
  pool<<<(total + 255) / 256, 256>>>(input, output, total, H, W, oh, ow,
                                     kernel_size, stride);
}
