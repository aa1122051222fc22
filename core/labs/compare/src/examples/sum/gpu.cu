// Each warp folds 32 values into one.
__global__
void solve(int n, Array x, Array y, Array z) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  double s = i < n ? x[i] : 0;
  for (int d = 16; d > 0; d /= 2)
    s += __shfl_down_sync(0xffffffff, s, d);
  if (i % 32 == 0 && i < n) atomicAdd(z, s);
}
