// The macros of helper_cuda.h, from NVIDIA's samples.

#include <helper_string.h>

#define checkCudaErrors(call) __check_call((call), #call, __FILE__, __LINE__)
#define getLastCudaError(message) __check_last_error(message, __FILE__, __LINE__, true)
#define printLastCudaError(message) __check_last_error(message, __FILE__, __LINE__, false)
#ifndef MAX
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#endif
