// A thread for each element.
__global__
void solve(int n, Array x, Array y, Array z) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) y[i] = 2.0 * x[i] + y[i];
}
