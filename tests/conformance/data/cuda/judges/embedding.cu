__global__ void embed(const int *tokens, const float *table, float *out,
                      int dim) {
  for (int j = threadIdx.x; j < dim; j += blockDim.x)
    out[blockIdx.x * dim + j] = table[tokens[blockIdx.x] * dim + j];
}
