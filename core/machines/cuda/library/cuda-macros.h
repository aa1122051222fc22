// The macros that nvcc defines for every program. The platform adds __CUDA_ARCH__.

#define __CUDACC__ 1
#define __NVCC__ 1
#define CUDART_VERSION 12000
#define CUDA_VERSION 12000
// NVIDIA's helper_cuda.h tells from these guards that the runtime's headers have been read.
#define __CUDA_RUNTIME_H__
#define __DRIVER_TYPES_H__
#define cudaStreamPerThread ((cudaStream_t)0)
#define __grid_constant__
#define CUDART_CB
