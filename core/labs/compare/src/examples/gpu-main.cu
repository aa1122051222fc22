int main(int argc, char **argv) {
  allocate(argv);
  fill();
  int bytes = INPUTS * sizeof(double);
  Array d_x, d_y, d_z;
  cudaMalloc(&d_x, bytes);
  cudaMalloc(&d_y, bytes);
  cudaMalloc(&d_z, bytes);
  cudaMemcpy(d_x, x, bytes, cudaMemcpyHostToDevice);
  cudaMemcpy(d_y, y, bytes, cudaMemcpyHostToDevice);
  cudaMemset(d_z, 0, bytes);
  solve<<<BLOCKS, THREADS>>>(n, d_x, d_y, d_z);
  cudaMemcpy(y, d_y, bytes, cudaMemcpyDeviceToHost);
  cudaMemcpy(z, d_z, bytes, cudaMemcpyDeviceToHost);
  show();
}
