// The CUDA runtime, over a few calls that the machine provides. Those keep the last error.

#define ERRORS(X)                                                                  \
  X(cudaSuccess, 0, "no error")                                                    \
  X(cudaErrorInvalidValue, 1, "invalid argument")                                  \
  X(cudaErrorMemoryAllocation, 2, "out of memory")                                 \
  X(cudaErrorInitializationError, 3, "initialization error")                       \
  X(cudaErrorInvalidConfiguration, 9, "invalid configuration argument")            \
  X(cudaErrorInvalidPitchValue, 12, "invalid pitch argument")                      \
  X(cudaErrorInvalidSymbol, 13, "invalid device symbol")                           \
  X(cudaErrorInvalidDevicePointer, 17, "invalid device pointer")                   \
  X(cudaErrorInvalidMemcpyDirection, 21, "invalid copy direction for memcpy")      \
  X(cudaErrorInsufficientDriver, 35,                                               \
    "CUDA driver version is insufficient for CUDA runtime version")                \
  X(cudaErrorInvalidDeviceFunction, 98, "invalid device function")                 \
  X(cudaErrorNoDevice, 100, "no CUDA-capable device is detected")                  \
  X(cudaErrorInvalidDevice, 101, "invalid device ordinal")                         \
  X(cudaErrorInvalidResourceHandle, 400, "invalid resource handle")                \
  X(cudaErrorNotReady, 600, "device not ready")                                    \
  X(cudaErrorIllegalAddress, 700, "an illegal memory access was encountered")      \
  X(cudaErrorLaunchOutOfResources, 701, "too many resources requested for launch") \
  X(cudaErrorHostMemoryAlreadyRegistered, 712,                                     \
    "part or all of the requested memory range is already mapped")                 \
  X(cudaErrorHostMemoryNotRegistered, 713,                                         \
    "pointer does not correspond to a registered memory region")                   \
  X(cudaErrorLaunchFailure, 719, "unspecified launch failure")                     \
  X(cudaErrorUnknown, 999, "unknown error")
#define ERROR_VALUE(name, value, text) name = value,
#define ERROR_NAME(name, value, text) \
  case name: return #name;
#define ERROR_TEXT(name, value, text) \
  case name: return text;

typedef enum cudaError { ERRORS(ERROR_VALUE) } cudaError_t;

const char* cudaGetErrorName(cudaError_t error) {
  switch (error) { ERRORS(ERROR_NAME) }
  return "unrecognized error code";
}

const char* cudaGetErrorString(cudaError_t error) {
  switch (error) { ERRORS(ERROR_TEXT) }
  return "unrecognized error code";
}

enum cudaMemcpyKind {
  cudaMemcpyHostToHost,
  cudaMemcpyHostToDevice,
  cudaMemcpyDeviceToHost,
  cudaMemcpyDeviceToDevice,
  cudaMemcpyDefault
};

enum {
  cudaHostAllocDefault,
  cudaHostAllocPortable,
  cudaHostAllocMapped,
  cudaHostAllocWriteCombined = 4
};

enum {
  cudaStreamDefault,
  cudaStreamNonBlocking,
  cudaMemAttachGlobal = 1,
  cudaMemAttachHost,
  cudaCpuDeviceId = -1
};

enum {
  cudaEventDefault,
  cudaEventBlockingSync,
  cudaEventDisableTiming,
  cudaDeviceScheduleBlockingSync = 4,
  cudaDeviceMapHost = 8
};

enum cudaMemoryAdvise {
  cudaMemAdviseSetReadMostly = 1,
  cudaMemAdviseUnsetReadMostly,
  cudaMemAdviseSetPreferredLocation,
  cudaMemAdviseUnsetPreferredLocation,
  cudaMemAdviseSetAccessedBy,
  cudaMemAdviseUnsetAccessedBy
};

enum cudaFuncCache {
  cudaFuncCachePreferNone,
  cudaFuncCachePreferShared,
  cudaFuncCachePreferL1,
  cudaFuncCachePreferEqual
};

enum cudaSharedMemConfig {
  cudaSharedMemBankSizeDefault,
  cudaSharedMemBankSizeFourByte,
  cudaSharedMemBankSizeEightByte
};

enum cudaFuncAttribute {
  cudaFuncAttributeMaxDynamicSharedMemorySize = 8,
  cudaFuncAttributePreferredSharedMemoryCarveout
};

enum cudaDeviceAttr {
  cudaDevAttrMaxThreadsPerBlock = 1,
  cudaDevAttrMaxBlockDimX,
  cudaDevAttrMaxBlockDimY,
  cudaDevAttrMaxBlockDimZ,
  cudaDevAttrMaxGridDimX,
  cudaDevAttrMaxGridDimY,
  cudaDevAttrMaxGridDimZ,
  cudaDevAttrMaxSharedMemoryPerBlock,
  cudaDevAttrTotalConstantMemory,
  cudaDevAttrWarpSize,
  cudaDevAttrMaxPitch,
  cudaDevAttrMaxRegistersPerBlock,
  cudaDevAttrClockRate,
  cudaDevAttrMultiProcessorCount = 16,
  cudaDevAttrIntegrated = 18,
  cudaDevAttrComputeMode = 20,
  cudaDevAttrConcurrentKernels = 31,
  cudaDevAttrEccEnabled,
  cudaDevAttrMemoryClockRate = 36,
  cudaDevAttrGlobalMemoryBusWidth,
  cudaDevAttrL2CacheSize,
  cudaDevAttrMaxThreadsPerMultiProcessor,
  cudaDevAttrAsyncEngineCount,
  cudaDevAttrComputeCapabilityMajor = 75,
  cudaDevAttrComputeCapabilityMinor,
  cudaDevAttrMaxSharedMemoryPerMultiprocessor = 81,
  cudaDevAttrMaxRegistersPerMultiprocessor,
  cudaDevAttrManagedMemory,
  cudaDevAttrConcurrentManagedAccess = 89,
  cudaDevAttrMaxSharedMemoryPerBlockOptin = 97,
  cudaDevAttrMaxBlocksPerMultiprocessor = 106
};

typedef struct CUstream_st {
  int flags;
}* cudaStream_t;

typedef struct CUevent_st {
  long time;
  unsigned flags;
}* cudaEvent_t;

enum __Memory { __DeviceMemory, __ManagedMemory, __PinnedMemory };

cudaError_t __allocate(void* pointer, size_t size, __Memory kind);
cudaError_t __release(const void* memory, bool pinned);
cudaError_t __transfer(void* to, const void* from, size_t size, cudaMemcpyKind kind, bool waits);
cudaError_t __fill(void* to, int byte, size_t size);
cudaError_t __fail(cudaError_t error);
cudaError_t __check_symbol(const void* symbol);
cudaError_t __allow_shared(const void* kernel, int bytes);
int __blocks_per_sm(const void* kernel, int threads, size_t shared);
// By its cudaDeviceAttr. 0 is the size of the memory, and -1 how much of it is free.
long __device_attribute(int attribute);
void __device_name(char* name);
// When the GPU will have done all that it has been given.
long __queue_time();
cudaError_t cudaDeviceSynchronize();
cudaError_t cudaDeviceReset();
cudaError_t cudaGetLastError();
cudaError_t cudaPeekAtLastError();

template <class T>
cudaError_t cudaMalloc(T** p, size_t size) {
  return __allocate(p, size, __DeviceMemory);
}

template <class T>
cudaError_t cudaMallocManaged(T** p, size_t size, unsigned = 1) {
  return __allocate(p, size, __ManagedMemory);
}

template <class T>
cudaError_t cudaMallocHost(T** p, size_t size, unsigned = 0) {
  return __allocate(p, size, __PinnedMemory);
}

template <class T>
cudaError_t cudaHostAlloc(T** p, size_t size, unsigned) {
  return __allocate(p, size, __PinnedMemory);
}

template <class T>
cudaError_t cudaMallocAsync(T** p, size_t size, cudaStream_t) {
  return cudaMalloc(p, size);
}

template <class T>
cudaError_t cudaMallocPitch(T** p, size_t* pitch, size_t width, size_t height) {
  *pitch = (width + 511) / 512 * 512;
  return cudaMalloc(p, *pitch * height);
}

template <class T>
cudaError_t cudaHostGetDevicePointer(T** p, void* host, unsigned) {
  *p = (T*)host;
  return cudaSuccess;
}

cudaError_t cudaFree(const void* p) { return __release(p, false); }

cudaError_t cudaFreeAsync(const void* p, cudaStream_t) { return __release(p, false); }

cudaError_t cudaFreeHost(const void* p) { return __release(p, true); }

cudaError_t cudaMemGetInfo(size_t* available, size_t* total) {
  *available = __device_attribute(-1);
  *total = __device_attribute(0);
  return cudaSuccess;
}

cudaError_t cudaMemcpy(void* to, const void* from, size_t size, cudaMemcpyKind kind) {
  return __transfer(to, from, size, kind, true);
}

cudaError_t cudaMemcpyAsync(void* to, const void* from, size_t size, cudaMemcpyKind kind,
                            cudaStream_t = 0) {
  return __transfer(to, from, size, kind, false);
}

cudaError_t cudaMemcpy2D(void* to, size_t to_pitch, const void* from, size_t from_pitch,
                         size_t width, size_t height, cudaMemcpyKind kind) {
  cudaError_t error =
      width > to_pitch || width > from_pitch ? __fail(cudaErrorInvalidPitchValue) : cudaSuccess;
  for (size_t row = 0; row < height && !error; row++)
    error = __transfer((char*)to + row * to_pitch, (char*)from + row * from_pitch, width, kind,
                       row + 1 == height);
  return error;
}

cudaError_t __copy_symbol(const void* symbol, void* to, const void* from, size_t size,
                          cudaMemcpyKind kind, int usual, bool waits) {
  if (__check_symbol(symbol)) return cudaErrorInvalidSymbol;
  cudaError_t error = __transfer(to, from, size, kind, waits);
  return error && kind != usual && kind < cudaMemcpyDeviceToDevice
             ? __fail(cudaErrorInvalidMemcpyDirection)
             : error;
}

template <class T>
cudaError_t cudaMemcpyToSymbol(const T& symbol, const void* from, size_t size, size_t offset = 0,
                               cudaMemcpyKind kind = cudaMemcpyHostToDevice) {
  return __copy_symbol(&symbol, (char*)&symbol + offset, from, size, kind, cudaMemcpyHostToDevice,
                       true);
}

template <class T>
cudaError_t cudaMemcpyToSymbolAsync(const T& symbol, const void* from, size_t size,
                                    size_t offset = 0, cudaMemcpyKind kind = cudaMemcpyHostToDevice,
                                    cudaStream_t = 0) {
  return __copy_symbol(&symbol, (char*)&symbol + offset, from, size, kind, cudaMemcpyHostToDevice,
                       false);
}

template <class T>
cudaError_t cudaMemcpyFromSymbol(void* to, const T& symbol, size_t size, size_t offset = 0,
                                 cudaMemcpyKind kind = cudaMemcpyDeviceToHost) {
  return __copy_symbol(&symbol, to, (char*)&symbol + offset, size, kind, cudaMemcpyDeviceToHost,
                       true);
}

template <class T>
cudaError_t cudaGetSymbolAddress(void** p, const T& symbol) {
  *p = (void*)&symbol;
  return __check_symbol(&symbol);
}

cudaError_t cudaMemset(void* to, int byte, size_t size) { return __fill(to, byte, size); }

cudaError_t cudaMemsetAsync(void* to, int byte, size_t size, cudaStream_t = 0) {
  return __fill(to, byte, size);
}

cudaError_t cudaMemset2D(void* to, size_t pitch, int byte, size_t width, size_t height) {
  cudaError_t error = width > pitch ? __fail(cudaErrorInvalidValue) : cudaSuccess;
  for (size_t row = 0; row < height && !error; row++)
    error = __fill((char*)to + row * pitch, byte, width);
  return error;
}

cudaError_t cudaMemPrefetchAsync(const void*, size_t, int, cudaStream_t = 0) { return cudaSuccess; }

cudaError_t cudaMemAdvise(const void*, size_t, cudaMemoryAdvise, int) { return cudaSuccess; }

enum cudaMemLocationType { cudaMemLocationTypeDevice = 1, cudaMemLocationTypeHost };

struct cudaMemLocation {
  cudaMemLocationType type;
  int id;
};

cudaError_t cudaMemPrefetchAsync(const void*, size_t, const cudaMemLocation&, unsigned,
                                 cudaStream_t = 0) {
  return cudaSuccess;
}

cudaError_t cudaMemAdvise(const void*, size_t, cudaMemoryAdvise, const cudaMemLocation&) {
  return cudaSuccess;
}

// All streams share one queue, so waiting for any of them waits for everything.
cudaError_t cudaThreadSynchronize() { return cudaDeviceSynchronize(); }

cudaError_t cudaThreadExit() { return cudaDeviceReset(); }

cudaError_t __check_handle(const void* handle) {
  return handle ? cudaSuccess : __fail(cudaErrorInvalidResourceHandle);
}

// Asking takes a microsecond, so that a loop which polls soon gets there.
cudaError_t __query(long time) {
  __wait(1000);
  return time > __now() ? cudaErrorNotReady : cudaDeviceSynchronize();
}

cudaError_t cudaStreamCreateWithFlags(cudaStream_t* stream, unsigned flags) {
  if (flags > 1) return __fail(cudaErrorInvalidValue);
  *stream = new CUstream_st{(int)flags};
  return cudaSuccess;
}

cudaError_t cudaStreamCreate(cudaStream_t* stream) { return cudaStreamCreateWithFlags(stream, 0); }

cudaError_t cudaStreamDestroy(cudaStream_t stream) {
  delete stream;
  return __check_handle(stream);
}

cudaError_t cudaStreamSynchronize(cudaStream_t) { return cudaDeviceSynchronize(); }

cudaError_t cudaStreamQuery(cudaStream_t) { return __query(__queue_time()); }

cudaError_t cudaStreamWaitEvent(cudaStream_t, cudaEvent_t, unsigned = 0) { return cudaSuccess; }

cudaError_t cudaEventCreate(cudaEvent_t* event, unsigned flags = 0) {
  if (flags > 7) return __fail(cudaErrorInvalidValue);
  *event = new CUevent_st{-1, flags};
  return cudaSuccess;
}

cudaError_t cudaEventCreateWithFlags(cudaEvent_t* event, unsigned flags) {
  return cudaEventCreate(event, flags);
}

cudaError_t cudaEventDestroy(cudaEvent_t event) {
  delete event;
  return __check_handle(event);
}

cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t = 0) {
  if (event) event->time = __queue_time();
  return __check_handle(event);
}

cudaError_t cudaEventSynchronize(cudaEvent_t event) {
  return event ? cudaDeviceSynchronize() : __check_handle(event);
}

cudaError_t cudaEventQuery(cudaEvent_t event) {
  return event ? __query(event->time) : __check_handle(event);
}

cudaError_t cudaEventElapsedTime(float* ms, cudaEvent_t start, cudaEvent_t stop) {
  if (!start || !stop || start->time < 0 || stop->time < 0 ||
      (start->flags | stop->flags) & cudaEventDisableTiming)
    return __fail(cudaErrorInvalidResourceHandle);
  if (max(start->time, stop->time) > __now()) return cudaErrorNotReady;
  *ms = (stop->time - start->time) / 1e6;
  return cudaSuccess;
}

cudaError_t cudaSetDevice(int device) {
  return device ? __fail(cudaErrorInvalidDevice) : cudaSuccess;
}

cudaError_t cudaGetDevice(int* device) {
  *device = 0;
  return cudaSuccess;
}

cudaError_t cudaGetDeviceCount(int* count) {
  *count = 1;
  return cudaSuccess;
}

cudaError_t cudaSetDeviceFlags(unsigned) { return cudaSuccess; }

cudaError_t cudaDriverGetVersion(int* version) {
  *version = CUDA_VERSION;
  return cudaSuccess;
}

cudaError_t cudaRuntimeGetVersion(int* version) {
  *version = CUDART_VERSION;
  return cudaSuccess;
}

cudaError_t cudaProfilerStart() { return cudaSuccess; }

cudaError_t cudaProfilerStop() { return cudaSuccess; }

cudaError_t cudaDeviceSetCacheConfig(cudaFuncCache) { return cudaSuccess; }

cudaError_t cudaDeviceSetSharedMemConfig(cudaSharedMemConfig) { return cudaSuccess; }

cudaError_t cudaDeviceGetSharedMemConfig(cudaSharedMemConfig* p) {
  *p = cudaSharedMemBankSizeFourByte;
  return cudaSuccess;
}

template <class K>
cudaError_t cudaFuncSetCacheConfig(K, cudaFuncCache) {
  return cudaSuccess;
}

template <class K>
cudaError_t cudaFuncSetAttribute(K kernel, cudaFuncAttribute attribute, int value) {
  return attribute == cudaFuncAttributeMaxDynamicSharedMemorySize
             ? __allow_shared((void*)kernel, value)
             : cudaSuccess;
}

template <class K>
cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, K kernel, int threads,
                                                          size_t shared) {
  if (threads < 1) return __fail(cudaErrorInvalidValue);
  *blocks = __blocks_per_sm((void*)kernel, threads, shared);
  return cudaSuccess;
}

template <class K>
cudaError_t cudaOccupancyMaxPotentialBlockSize(int* grid, int* block, K kernel, size_t shared = 0,
                                               int most = 0) {
  *grid = *block = 0;
  int limit = __device_attribute(cudaDevAttrMaxThreadsPerBlock);
  for (int threads = most ? min(most, limit) : limit; threads > 0;
       threads = (threads - 1) / 32 * 32) {
    int blocks = __blocks_per_sm((void*)kernel, threads, shared);
    blocks *= __device_attribute(cudaDevAttrMultiProcessorCount);
    if (blocks * threads > *grid * *block) *grid = blocks, *block = threads;
  }
  return cudaSuccess;
}

cudaError_t cudaDeviceGetAttribute(int* value, cudaDeviceAttr attribute, int device) {
  if (!device) *value = __device_attribute(attribute);
  return cudaSetDevice(device);
}

enum cudaComputeMode {
  cudaComputeModeDefault,
  cudaComputeModeExclusive,
  cudaComputeModeProhibited,
  cudaComputeModeExclusiveProcess
};

struct cudaDeviceProp {
  char name[256];
  size_t totalGlobalMem, sharedMemPerBlock, totalConstMem, memPitch, sharedMemPerMultiprocessor,
      sharedMemPerBlockOptin;
  int maxThreadsPerBlock, maxThreadsDim[3], maxGridSize[3], warpSize, regsPerBlock,
      regsPerMultiprocessor, clockRate, multiProcessorCount, memoryClockRate, memoryBusWidth,
      l2CacheSize, maxThreadsPerMultiProcessor, major, minor, maxBlocksPerMultiProcessor,
      managedMemory, concurrentManagedAccess, canMapHostMemory, unifiedAddressing, deviceOverlap,
      asyncEngineCount, concurrentKernels, integrated, kernelExecTimeoutEnabled, ECCEnabled,
      computeMode, pciBusID, pciDeviceID, pciDomainID;
  size_t textureAlignment, texturePitchAlignment, surfaceAlignment;
  int hostRegisterSupported;
  // The simulated GPU has none of these, so they are 0.
  int maxTexture1D, maxTexture2D[2], maxTexture3D[3], maxTexture1DLayered[2],
      maxTexture2DLayered[3], maxSurface1D, maxSurface2D[2], maxSurface3D[3], tccDriver,
      isMultiGpuBoard, multiGpuBoardGroupID, streamPrioritiesSupported, cooperativeLaunch,
      cooperativeMultiDeviceLaunch, computePreemptionSupported, pageableMemoryAccess,
      directManagedMemAccessFromHost, hostNativeAtomicSupported, persistingL2CacheMaxSize,
      accessPolicyMaxWindowSize, clusterLaunch;
};

cudaError_t cudaGetDeviceProperties(cudaDeviceProp* p, int device) {
  if (device) return cudaSetDevice(device);
  *p = {};
  p->totalGlobalMem = __device_attribute(0);
  p->sharedMemPerBlock = __device_attribute(cudaDevAttrMaxSharedMemoryPerBlock);
  p->totalConstMem = __device_attribute(cudaDevAttrTotalConstantMemory);
  p->memPitch = __device_attribute(cudaDevAttrMaxPitch);
  p->sharedMemPerMultiprocessor = __device_attribute(cudaDevAttrMaxSharedMemoryPerMultiprocessor);
  p->sharedMemPerBlockOptin = __device_attribute(cudaDevAttrMaxSharedMemoryPerBlockOptin);
  p->maxThreadsPerBlock = __device_attribute(cudaDevAttrMaxThreadsPerBlock);
  p->warpSize = __device_attribute(cudaDevAttrWarpSize);
  p->regsPerBlock = __device_attribute(cudaDevAttrMaxRegistersPerBlock);
  p->regsPerMultiprocessor = __device_attribute(cudaDevAttrMaxRegistersPerMultiprocessor);
  p->clockRate = __device_attribute(cudaDevAttrClockRate);
  p->multiProcessorCount = __device_attribute(cudaDevAttrMultiProcessorCount);
  p->memoryClockRate = __device_attribute(cudaDevAttrMemoryClockRate);
  p->memoryBusWidth = __device_attribute(cudaDevAttrGlobalMemoryBusWidth);
  p->l2CacheSize = __device_attribute(cudaDevAttrL2CacheSize);
  p->maxThreadsPerMultiProcessor = __device_attribute(cudaDevAttrMaxThreadsPerMultiProcessor);
  p->major = __device_attribute(cudaDevAttrComputeCapabilityMajor);
  p->minor = __device_attribute(cudaDevAttrComputeCapabilityMinor);
  p->maxBlocksPerMultiProcessor = __device_attribute(cudaDevAttrMaxBlocksPerMultiprocessor);
  p->concurrentKernels = __device_attribute(cudaDevAttrConcurrentKernels);
  for (int axis = 0; axis < 3; axis++) {
    p->maxThreadsDim[axis] = __device_attribute(cudaDevAttrMaxBlockDimX + axis);
    p->maxGridSize[axis] = __device_attribute(cudaDevAttrMaxGridDimX + axis);
  }
  p->managedMemory = p->concurrentManagedAccess = p->canMapHostMemory = p->unifiedAddressing = 1;
  p->deviceOverlap = 1;
  p->asyncEngineCount = __device_attribute(cudaDevAttrAsyncEngineCount);
  p->ECCEnabled = __device_attribute(cudaDevAttrEccEnabled);
  p->hostRegisterSupported = 1;
  p->textureAlignment = p->surfaceAlignment = 512;
  p->texturePitchAlignment = 32;
  __device_name(p->name);
  return cudaSuccess;
}
