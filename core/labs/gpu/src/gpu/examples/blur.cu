// Each thread averages the 3 x 3 pixels around its own.
__global__ void blur(int *in, int *out, int w, int h) {
  int x = blockIdx.x * blockDim.x + threadIdx.x;
  int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= w || y >= h) return;  // outside the picture
  int sum = 0, count = 0;
  for (int r = y - 1; r <= y + 1; r++)
    for (int c = x - 1; c <= x + 1; c++)
      if (r >= 0 && r < h && c >= 0 && c < w) {
        sum += in[r * w + c];  // rows lie end to end
        count++;
      }
  out[y * w + x] = sum / count;
}

#include <stdio.h>
#define W 20
#define H 14

int main() {
  int *in, *out;
  cudaMallocManaged(&in, W * H * sizeof(int));
  cudaMallocManaged(&out, W * H * sizeof(int));
  for (int i = 0; i < W * H; i++)  // a chessboard
    in[i] = (i % W / 5 + i / W / 5) % 2 * 90;

  // 3 x 2 blocks of 8 x 8 threads overhang the picture.
  dim3 block(8, 8), grid((W + 7) / 8, (H + 7) / 8);
  blur<<<grid, block>>>(in, out, W, H);
  cudaDeviceSynchronize();

  for (int y = 2; y < 8; y++) {
    for (int x = 0; x < 12; x++) printf("%3d", out[y * W + x]);
    printf("\n");
  }
  cudaFree(in);
  cudaFree(out);
}
