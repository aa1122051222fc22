// A thread for each element.
__global__
void solve(int n, Array x, Array y, Array z) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) z[i] = x[i] + y[i];
}
