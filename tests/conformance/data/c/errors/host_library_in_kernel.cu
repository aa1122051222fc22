#include <stdlib.h>
__global__ void kernel(int *a) {
    a[0] = rand(); // error
}
int main() { kernel<<<1, 1>>>(nullptr); }
