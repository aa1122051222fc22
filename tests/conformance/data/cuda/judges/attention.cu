__global__ void attend(const float *Q, const float *K, const float *V, float *O,
                       int batch, int seq_len, int head_dim) {
  extern __shared__ float scores[];
  int query = blockIdx.x, base = blockIdx.y * seq_len * head_dim;
  for (int key = threadIdx.x; key < seq_len; key += blockDim.x) {
    float dot = 0;
    for (int d = 0; d < head_dim; d++)
      dot += Q[base + query * head_dim + d] * K[base + key * head_dim + d];
    scores[key] = expf(dot / head_dim);
  }
  __syncthreads();
  for (int d = threadIdx.x; d < head_dim; d += blockDim.x) {
    float sum = 0, weighted = 0;
    for (int key = 0; key < seq_len; key++)
      sum += scores[key],
          weighted += scores[key] * V[base + key * head_dim + d];
    O[base + query * head_dim + d] = weighted / sum;
  }
}
