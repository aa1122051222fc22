__global__ void layernorm(float *out, const float *in, const float *weight,
                          int B, int T, int C) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= B * T)
    return;
  const float *x = in + i * C;
  float mean = 0, variance = 0;
  for (int c = 0; c < C; c++)
    mean += x[c] / C;
  for (int c = 0; c < C; c++)
    variance += (x[c] - mean) * (x[c] - mean) / C;
  for (int c = 0; c < C; c++)
    out[i * C + c] = (x[c] - mean) * rsqrtf(variance + 1e-5f) * weight[c];
}
