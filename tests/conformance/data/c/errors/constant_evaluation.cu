constexpr int bits(int n) { int count = 0; while (n >>= 1) count++; return count; }
constexpr int levels = bits(32), sizes[] = {4, 8};
__global__ void kernel(int *out, int n) {
    __shared__ int a[bits(32)];
    __shared__ int b[sizes[1]];
    __shared__ int c[n]; // error: use extern __shared__
    *out = levels;
}
int main() { return 0; }
