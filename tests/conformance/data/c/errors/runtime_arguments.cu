int main() {
    float *device, host;
    cudaMalloc(device, 4); // error: One form of it is cudaMalloc(T**, unsigned long)
    cudaMemcpy(&host, device, cudaMemcpyDeviceToHost, 4); // error: Cannot convert int to cudaMemcpyKind
    cudaMalloc3DArray(&device, 4); // unsupported: cudaMalloc3DArray
}
