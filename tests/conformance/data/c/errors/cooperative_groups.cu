#include <cooperative_groups.h>
namespace cg = cooperative_groups;
__global__ void kernel() {
    cg::this_thread_block().sync(); // unsupported
}
int main() { return 0; }
