#include <stdio.h>
#define W 96
#define H 64
unsigned char image[H][W][3];

int escape(float cx, float cy) {
  float x = 0, y = 0;
  int n = 0;
  while (n < 32 && x * x + y * y < 4) {
    float next = x * x - y * y + cx;
    y = 2 * x * y + cy;
    x = next;
    n++;
  }
  return n % 32;
}

// The middle rows take longest. Try schedule(dynamic).
// The picture is in the Files tab.
int main() {
  #pragma omp parallel for
  for (int row = 0; row < H; row++)
    for (int col = 0; col < W; col++) {
      int n = escape(col / 32.0f - 2.125f, row / 32.0f - 1);
      image[row][col][0] = n * n / 4;
      image[row][col][1] = 8 * n;
      image[row][col][2] = n < 8 ? 32 * n : 255;
    }
  FILE *out = fopen("mandelbrot.ppm", "wb");
  fprintf(out, "P6\n%d %d\n255\n", W, H);
  fwrite(image, 1, sizeof image, out);
  fclose(out);
  printf("wrote mandelbrot.ppm\n");
}
