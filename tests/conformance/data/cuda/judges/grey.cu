__global__ void grey(const unsigned char *rgb, unsigned char *out, int width,
                     int height) {
  int col = blockIdx.x * blockDim.x + threadIdx.x;
  int row = blockIdx.y * blockDim.y + threadIdx.y;
  if (row >= height || col >= width)
    return;
  int at = (row * width + col) * 3;
  out[row * width + col] = (rgb[at] + rgb[at + 1] + rgb[at + 2]) / 3;
}
