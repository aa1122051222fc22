// A thread for each element of the product.
__global__
void solve(int n, Array x, Array y, Array z) {
  int t = blockIdx.x * blockDim.x + threadIdx.x;
  if (t >= n * n) return;
  int i = t / n, j = t % n;
  double s = 0;
  for (int k = 0; k < n; k++)
    s += x[i * n + k] * y[k * n + j];
  z[t] = s;
}
