// What gcc has beyond the standard: facts about the machine, and two functions of integers.
#include <algorithm>
#include <cstdio>
#include <new>

int main() {
#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ || __SIZEOF_POINTER__ != 8
    puts("another machine");
#endif
    printf("%d %d %zu\n", std::__lg(1025), std::__gcd(12, 18), std::hardware_destructive_interference_size);
}
