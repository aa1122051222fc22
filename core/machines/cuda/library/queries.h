// The runtime's calls that ask about kernels, pointers and the device, and those that set its
// limits.

// 0 is the registers of a thread, 1 the static shared memory, and 2 the most shared memory in all.
int __kernel_figure(const void* kernel, int figure);
// As a cudaMemoryType.
int __memory_type(const void* pointer);

struct cudaFuncAttributes {
  size_t sharedSizeBytes, constSizeBytes, localSizeBytes;
  int maxThreadsPerBlock, numRegs, ptxVersion, binaryVersion, cacheModeCA,
      maxDynamicSharedSizeBytes, preferredShmemCarveout;
};

template <class K>
cudaError_t cudaFuncGetAttributes(cudaFuncAttributes* p, K kernel) {
  *p = {};
  p->numRegs = __kernel_figure((const void*)kernel, 0);
  p->sharedSizeBytes = __kernel_figure((const void*)kernel, 1);
  p->maxDynamicSharedSizeBytes = __kernel_figure((const void*)kernel, 2) - p->sharedSizeBytes;
  p->maxThreadsPerBlock = __device_attribute(cudaDevAttrMaxThreadsPerBlock);
  while (p->maxThreadsPerBlock > 32 &&
         !__blocks_per_sm((const void*)kernel, p->maxThreadsPerBlock, 0))
    p->maxThreadsPerBlock -= 32;
  p->binaryVersion = 10 * __device_attribute(cudaDevAttrComputeCapabilityMajor) +
                     __device_attribute(cudaDevAttrComputeCapabilityMinor);
  p->ptxVersion = p->binaryVersion;
  p->preferredShmemCarveout = -1;
  return cudaSuccess;
}

enum cudaMemoryType {
  cudaMemoryTypeUnregistered,
  cudaMemoryTypeHost,
  cudaMemoryTypeDevice,
  cudaMemoryTypeManaged
};

struct cudaPointerAttributes {
  cudaMemoryType type;
  int device;
  void *devicePointer, *hostPointer;
};

enum { cudaInvalidDeviceId = -2 };

enum { cudaHostRegisterDefault, cudaHostRegisterPortable };

struct __Registered {
  const char *start, *end;
  __Registered* next;
};

// Returns the link to the first registered range that overlaps this one, or else the last link.
__Registered** __find_registered(const void* start, size_t size) {
  static __Registered* first;
  __Registered** link = &first;
  while (*link &&
         ((*link)->end <= (const char*)start || (*link)->start >= (const char*)start + size))
    link = &(*link)->next;
  return link;
}

// Copies take the same time from any host memory, so the range need only be remembered.
cudaError_t cudaHostRegister(void* start, size_t size, unsigned) {
  if (!start || !size || __memory_type(start)) return __fail(cudaErrorInvalidValue);
  __Registered** link = __find_registered(start, size);
  if (*link) return __fail(cudaErrorHostMemoryAlreadyRegistered);
  *link = new __Registered{(char*)start, (char*)start + size, nullptr};
  return cudaSuccess;
}

cudaError_t cudaHostUnregister(void* start) {
  __Registered** link = __find_registered(start, 1);
  __Registered* range = *link;
  if (!range) return __fail(cudaErrorHostMemoryNotRegistered);
  *link = range->next;
  delete range;
  return cudaSuccess;
}

cudaError_t cudaPointerGetAttributes(cudaPointerAttributes* p, const void* pointer) {
  p->type =
      *__find_registered(pointer, 1) ? cudaMemoryTypeHost : (cudaMemoryType)__memory_type(pointer);
  p->device = p->type ? 0 : cudaInvalidDeviceId;
  p->devicePointer = p->type ? (void*)pointer : nullptr;
  p->hostPointer = p->type == cudaMemoryTypeDevice ? nullptr : (void*)pointer;
  return cudaSuccess;
}

enum cudaLimit { cudaLimitStackSize, cudaLimitPrintfFifoSize, cudaLimitMallocHeapSize };

// A limit is kept to be read back. The lab's own limits stay as they are.
size_t* __limit(cudaLimit limit) {
  static size_t limits[] = {1 << 10, 1 << 20, 8 << 20};
  return (unsigned)limit <= cudaLimitMallocHeapSize ? &limits[limit] : nullptr;
}

cudaError_t cudaDeviceGetLimit(size_t* value, cudaLimit limit) {
  if (!__limit(limit)) return __fail(cudaErrorInvalidValue);
  *value = *__limit(limit);
  return cudaSuccess;
}

cudaError_t cudaDeviceSetLimit(cudaLimit limit, size_t value) {
  if (!__limit(limit)) return __fail(cudaErrorInvalidValue);
  *__limit(limit) = value;
  return cudaSuccess;
}

// There is one GPU, and it is not its own peer.
cudaError_t cudaDeviceCanAccessPeer(int* can, int device, int peer) {
  *can = 0;
  return cudaSetDevice(device | peer);
}

cudaError_t cudaDeviceEnablePeerAccess(int, unsigned) { return __fail(cudaErrorInvalidDevice); }

cudaError_t cudaChooseDevice(int* device, const cudaDeviceProp*) { return cudaGetDevice(device); }

// All streams share one queue. This is how a GPU with no priorities answers.
cudaError_t cudaDeviceGetStreamPriorityRange(int* least, int* greatest) {
  if (least) *least = 0;
  if (greatest) *greatest = 0;
  return cudaSuccess;
}

cudaError_t cudaStreamCreateWithPriority(cudaStream_t* stream, unsigned flags, int) {
  return cudaStreamCreateWithFlags(stream, flags);
}

cudaError_t cudaStreamGetPriority(cudaStream_t, int* priority) {
  *priority = 0;
  return cudaSuccess;
}

cudaError_t cudaStreamGetFlags(cudaStream_t stream, unsigned* flags) {
  *flags = stream ? stream->flags : 0;
  return cudaSuccess;
}
