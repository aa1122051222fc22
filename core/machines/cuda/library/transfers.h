// Copies in three dimensions, and the other work that can be put in a stream.

struct cudaExtent {
  size_t width, height, depth;
};

struct cudaPos {
  size_t x, y, z;
};

struct cudaPitchedPtr {
  void* ptr;
  size_t pitch, xsize, ysize;
};

struct cudaMemcpy3DParms {
  struct cudaArray* srcArray;
  cudaPos srcPos;
  cudaPitchedPtr srcPtr;
  struct cudaArray* dstArray;
  cudaPos dstPos;
  cudaPitchedPtr dstPtr;
  cudaExtent extent;
  cudaMemcpyKind kind;
};

cudaExtent make_cudaExtent(size_t width, size_t height, size_t depth) {
  return {width, height, depth};
}

cudaPos make_cudaPos(size_t x, size_t y, size_t z) { return {x, y, z}; }

cudaPitchedPtr make_cudaPitchedPtr(void* p, size_t pitch, size_t width, size_t height) {
  return {p, pitch, width, height};
}

cudaError_t cudaMalloc3D(cudaPitchedPtr* p, cudaExtent extent) {
  p->xsize = extent.width;
  p->ysize = extent.height;
  return cudaMallocPitch(&p->ptr, &p->pitch, extent.width, extent.height * extent.depth);
}

char* __slice(const cudaPitchedPtr& p, const cudaPos& corner, size_t z) {
  return (char*)p.ptr + ((corner.z + z) * p.ysize + corner.y) * p.pitch + corner.x;
}

cudaError_t cudaMemcpy3D(const cudaMemcpy3DParms* p) {
  cudaError_t error = cudaSuccess;
  for (size_t z = 0; z < p->extent.depth && !error; z++)
    error = cudaMemcpy2D(__slice(p->dstPtr, p->dstPos, z), p->dstPtr.pitch,
                         __slice(p->srcPtr, p->srcPos, z), p->srcPtr.pitch, p->extent.width,
                         p->extent.height, p->kind);
  return error;
}

cudaError_t cudaMemset3D(cudaPitchedPtr p, int byte, cudaExtent extent) {
  cudaError_t error = cudaSuccess;
  for (size_t z = 0; z < extent.depth && !error; z++)
    error = cudaMemset2D(__slice(p, cudaPos{}, z), p.pitch, byte, extent.width, extent.height);
  return error;
}

cudaError_t cudaMemcpy2DAsync(void* to, size_t to_pitch, const void* from, size_t from_pitch,
                              size_t width, size_t height, cudaMemcpyKind kind,
                              cudaStream_t stream = 0) {
  if (width > to_pitch || width > from_pitch) return __fail(cudaErrorInvalidPitchValue);
  cudaError_t error = cudaSuccess;
  for (size_t row = 0; row < height && !error; row++)
    error = cudaMemcpyAsync((char*)to + row * to_pitch, (const char*)from + row * from_pitch, width,
                            kind, stream);
  return error;
}

typedef void (*cudaHostFn_t)(void*);
typedef void (*cudaStreamCallback_t)(cudaStream_t, cudaError_t, void*);

// The host waits for the stream and calls the function itself, which is one of the legal orders.
cudaError_t cudaLaunchHostFunc(cudaStream_t stream, cudaHostFn_t function, void* data) {
  cudaError_t error = cudaStreamSynchronize(stream);
  function(data);
  return error;
}

cudaError_t cudaStreamAddCallback(cudaStream_t stream, cudaStreamCallback_t function, void* data,
                                  unsigned) {
  function(stream, cudaStreamSynchronize(stream), data);
  return cudaSuccess;
}

// The machine knows the kernel's parameters, and so it is the one that unpacks the arguments.
template <class K>
cudaError_t cudaLaunchKernel(K kernel, dim3 grid, dim3 block, void** arguments, size_t shared = 0,
                             cudaStream_t = 0) {
  cudaError_t earlier = cudaGetLastError();
  auto packed = (void (*)(const void*, void**))kernel;
  packed<<<grid, block, shared>>>((const void*)kernel, arguments);
  cudaError_t error = cudaPeekAtLastError();
  if (!error) __fail(earlier);
  return error;
}
