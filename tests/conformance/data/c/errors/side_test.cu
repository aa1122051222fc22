#include <stdio.h>
int main() {
    printf("%d", __CUDA_ARCH__); // error: only while the file is compiled for the GPU
}
