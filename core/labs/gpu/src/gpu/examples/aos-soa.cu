struct Particle { float x, y, z, vx, vy, vz, mass, age; };

// An array of structs: a warp's x values are 32 bytes apart.
__global__ void move_structs(Particle *p) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  p[i].x += p[i].vx;
}

// A struct of arrays: they are side by side.
__global__ void move_arrays(float *x, const float *vx) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  x[i] += vx[i];
}

#include <stdio.h>
#define N (1 << 15)

int main() {
  Particle *p;
  float *x, *vx;
  cudaMallocManaged(&p, N * sizeof(Particle));
  cudaMallocManaged(&x, N * sizeof(float));
  cudaMallocManaged(&vx, N * sizeof(float));
  for (int i = 0; i < N; i++) {
    p[i] = Particle{(float)i, 0, 0, 2};
    x[i] = i, vx[i] = 2;
  }

  move_structs<<<N / 256, 256>>>(p);
  move_arrays<<<N / 256, 256>>>(x, vx);
  cudaDeviceSynchronize();

  printf("x[9] = %g and %g\n", p[9].x, x[9]);
  cudaFree(p);
  cudaFree(x);
  cudaFree(vx);
}
