__global__ void transpose(const float *in, float *out, int rows, int cols) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < rows * cols)
    out[i % cols * rows + i / cols] = in[i];
}
