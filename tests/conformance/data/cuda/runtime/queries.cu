// The expected output follows from the CUDA Runtime API's reference.
#include <nvtx3/nvToolsExt.h>
#include <stdio.h>
struct Pair {
  int a, b;
};
__global__ void fill(int *out, short step, Pair pair, float scale) {
  __shared__ int spare[10];
  spare[threadIdx.x] = threadIdx.x;
  out[threadIdx.x] = (spare[threadIdx.x] * step + pair.b) * scale;
}
__global__ void vote(int *out) {
  int lane = threadIdx.x;
  unsigned same = __match_any_sync(0xff, lane % 2);
  int all;
  __match_all_sync(0xff, 1.5f, &all);
  atomicAdd_system(&out[0], all);
  if (lane == 1)
    out[1] = same;
  int sum = __reduce_add_sync(0xff, lane),
      least = __reduce_min_sync(0xff, 3 - lane);
  if (lane == 2)
    out[2] = sum, out[3] = least;
}
void CUDART_CB report(void *data) { printf("callback %d\n", ((int *)data)[3]); }
int main() {
  nvtxRangePushA("all");
  int *shared, *device, local[24] = {};
  cudaMallocManaged(&shared, 16);
  cudaMalloc(&device, 16);
  short step = -2;
  Pair pair = {1, 10};
  float scale = 2;
  void *arguments[] = {&shared, &step, &pair, &scale};
  cudaStream_t stream;
  cudaStreamCreateWithPriority(&stream, cudaStreamNonBlocking, 0);
  printf("launch %d\n",
         cudaLaunchKernel((void *)fill, 1, 4, arguments, 0, stream));
  cudaLaunchHostFunc(stream, report, shared);
  cudaDeviceSynchronize();
  shared[0] = 0;
  vote<<<1, 8>>>(shared);
  cudaDeviceSynchronize();
  printf("%d %x %d %d\n", shared[0], shared[1], shared[2], shared[3]);

  cudaFuncAttributes kernel;
  cudaFuncGetAttributes(&kernel, fill);
  printf("shared %zu\n", kernel.sharedSizeBytes);
  int *pointers[] = {local, device, shared};
  cudaPointerAttributes about;
  for (int *pointer : pointers) {
    cudaPointerGetAttributes(&about, pointer);
    printf("type %d\n", about.type);
  }
  for (int i = 0; i < 2; i++)
    printf("register %d\n", cudaHostRegister(local, sizeof local, 0));
  for (int i = 0; i < 2; i++)
    printf("unregister %d\n", cudaHostUnregister(local));
  size_t limit;
  cudaDeviceSetLimit(cudaLimitMallocHeapSize, 16 << 20);
  cudaDeviceGetLimit(&limit, cudaLimitMallocHeapSize);
  printf("heap %zu\n", limit);

  for (int i = 0; i < 24; i++)
    local[i] = i;
  cudaMemcpy3DParms copy = {0};
  copy.extent = make_cudaExtent(4 * sizeof(int), 3, 2);
  cudaMalloc3D(&copy.dstPtr, copy.extent);
  copy.srcPtr = make_cudaPitchedPtr(local, 4 * sizeof(int), 4, 3);
  copy.kind = cudaMemcpyHostToDevice;
  cudaMemcpy3D(&copy);
  cudaMemcpy(local, (char *)copy.dstPtr.ptr + 4 * copy.dstPtr.pitch, 4,
             cudaMemcpyDeviceToHost);
  printf("row 4 starts with %d\n", local[0]);
  nvtxRangePop();
}
