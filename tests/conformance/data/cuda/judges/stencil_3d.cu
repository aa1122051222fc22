__global__ void stencil(const float *in, float *out, unsigned N) {
  int col = blockIdx.x * blockDim.x + threadIdx.x;
  int row = blockIdx.y * blockDim.y + threadIdx.y;
  int z = blockIdx.z * blockDim.z + threadIdx.z;
  if (z + 1 >= N || row + 1 >= N || col + 1 >= N)
    return;
  int at = (z * N + row) * N + col;
  out[at] = in[at + 1] + in[at + N] + in[at + N * N];
}
