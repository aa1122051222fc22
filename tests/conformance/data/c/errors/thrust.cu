#include <thrust/device_vector.h>
int main() {
    thrust::device_vector<int> numbers(4); // unsupported
}
