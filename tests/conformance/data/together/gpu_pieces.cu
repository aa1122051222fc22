// Each of the host's threads has the GPU square a piece of an array.
#include <omp.h>
#include <stdio.h>

const int PIECE = 64, PIECES = 4;

__global__ void square(int* values) { values[threadIdx.x] *= values[threadIdx.x]; }

int main() {
  static int values[PIECES * PIECE];
  long sum = 0;
#pragma omp parallel num_threads(PIECES) reduction(+ : sum)
  {
    int* own = values + omp_get_thread_num() * PIECE;
    for (int i = 0; i < PIECE; i++) own[i] = omp_get_thread_num() + i;
    int* on_gpu;
    cudaMalloc(&on_gpu, PIECE * sizeof(int));
    cudaMemcpy(on_gpu, own, PIECE * sizeof(int), cudaMemcpyHostToDevice);
#pragma omp critical
    square<<<1, PIECE>>>(on_gpu);
    cudaMemcpy(own, on_gpu, PIECE * sizeof(int), cudaMemcpyDeviceToHost);
    cudaFree(on_gpu);
    for (int i = 0; i < PIECE; i++) sum += own[i];
  }
  printf("%ld %d\n", sum, values[PIECES * PIECE - 1]);
}
