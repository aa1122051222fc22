// The helpers of NVIDIA's samples. The expected output was worked out by hand.
#include "../common/inc/helper_cuda.h"
#include <helper_cuda.h>
#include <helper_functions.h>
#include <helper_math.h>
__global__ void shade(float3 *v) {
  *v = normalize(cross(*v, make_float3(0, 0, 1))) * 10.0f + 1;
}
int main() {
  const char *words[] = {"program", "--Size=48", "-quiet", "-file=a.pgm"};
  char *name;
  getCmdLineArgumentString(4, words, "file", &name);
  printf("%d %d %d %s\n", getCmdLineArgumentInt(4, words, "size"),
         checkCmdLineFlag(4, words, "quiet"), checkCmdLineFlag(4, words, "qui"),
         name);

  StopWatchInterface *watch = NULL;
  sdkCreateTimer(&watch);
  sdkStartTimer(&watch);
  float3 *v;
  checkCudaErrors(cudaMallocManaged(&v, sizeof *v));
  *v = make_float3(make_int3(0, 4, 7));
  shade<<<1, 1>>>(v);
  getLastCudaError("shade");
  checkCudaErrors(cudaDeviceSynchronize());
  sdkStopTimer(&watch);
  *v += make_float3(1);
  int2 clamped = clamp(-make_int2(5, -5), -1, 2);
  printf("%g %g %g %d %d %d\n", v->x, v->y, v->z, clamped.x, clamped.y,
         sdkGetTimerValue(&watch) > 0);
  sdkDeleteTimer(&watch);

  float saved[] = {0, 1, 1, 0, 1, 0}, *loaded = NULL;
  unsigned width, height;
  sdkSavePGM(name, saved, 3, 2);
  sdkLoadPGM(sdkFindFilePath(name, words[0]), &loaded, &width, &height);
  printf("%u %u %d %d\n", width, height,
         compareData(saved, loaded, 6, 0.0f, 0.0f),
         sdkCompareL2fe(saved, loaded, 6, 1e-6f));
}
