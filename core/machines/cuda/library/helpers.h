// Stand-ins for the error checks of book.h and helper_cuda.h.

void checkCudaErrors(cudaError_t error) {
  if (error) fprintf(stderr, "%s\n", cudaGetErrorString(error)), exit(1);
}

void HANDLE_ERROR(cudaError_t error) { checkCudaErrors(error); }

void getLastCudaError(const char*) { checkCudaErrors(cudaGetLastError()); }

int findCudaDevice(int, const char**) { return 0; }
