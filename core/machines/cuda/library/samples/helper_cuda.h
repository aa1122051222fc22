// The samples' error checks, and their choice of a GPU.

const char* _cudaGetErrorEnum(cudaError_t error) { return cudaGetErrorName(error); }

void __check_call(cudaError_t error, const char* call, const char* file, int line) {
  if (!error) return;
  fprintf(stderr, "CUDA error at %s:%d code=%d(%s) \"%s\" \n", file, line, (int)error,
          cudaGetErrorName(error), call);
  exit(EXIT_FAILURE);
}

void __check_last_error(const char* message, const char* file, int line, bool is_fatal) {
  cudaError_t error = cudaGetLastError();
  if (!error) return;
  fprintf(stderr, "%s(%i) : getLastCudaError() CUDA error : %s : (%d) %s.\n", file, line, message,
          (int)error, cudaGetErrorString(error));
  if (is_fatal) exit(EXIT_FAILURE);
}

int ftoi(float value) { return value >= 0 ? value + 0.5 : value - 0.5; }

int _ConvertSMVer2Cores(int major, int minor) {
  if (major == 1) return 8;
  if (major == 2) return minor ? 48 : 32;
  if (major == 3) return 192;
  return major == 7 || (major == 6 || major == 8) && !minor ? 64 : 128;
}

const char* _ConvertSMVer2ArchName(int major, int minor) {
  if (major == 7 && minor == 5) return "Turing";
  if (major == 8 && minor == 9) return "Ada";
  const char* names[] = {"Tesla",  "Fermi", "Kepler", "",      "Maxwell",
                         "Pascal", "Volta", "Ampere", "Hopper"};
  return major >= 1 && major <= 9 ? names[major - 1] : "Blackwell";
}

int gpuGetMaxGflopsDeviceId() { return 0; }

bool checkCudaCapabilities(int major, int minor) {
  cudaDeviceProp gpu;
  cudaGetDeviceProperties(&gpu, 0);
  if (gpu.major * 10 + gpu.minor < major * 10 + minor) {
    printf("  No GPU device was found that can support CUDA compute capability %d.%d.\n", major,
           minor);
    return false;
  }
  printf("  Device 0: <%16s >, Compute SM %d.%d detected\n", gpu.name, gpu.major, gpu.minor);
  return true;
}

int gpuDeviceInit(int device) {
  if (device > 0) {
    fprintf(stderr, ">> gpuDeviceInit (-device=%d) is not a valid GPU device. <<\n", device);
    return -device;
  }
  cudaDeviceProp gpu;
  cudaGetDeviceProperties(&gpu, 0);
  printf("gpuDeviceInit() CUDA Device [0]: \"%s\n", _ConvertSMVer2ArchName(gpu.major, gpu.minor));
  return 0;
}

int findCudaDevice(int argc, const char** argv) {
  if (checkCmdLineFlag(argc, argv, "device")) {
    int device = getCmdLineArgumentInt(argc, argv, "device=");
    if (device < 0 || gpuDeviceInit(device) < 0) exit(EXIT_FAILURE);
    return 0;
  }
  cudaDeviceProp gpu;
  cudaGetDeviceProperties(&gpu, 0);
  printf("GPU Device 0: \"%s\" with compute capability %d.%d\n\n",
         _ConvertSMVer2ArchName(gpu.major, gpu.minor), gpu.major, gpu.minor);
  return 0;
}
