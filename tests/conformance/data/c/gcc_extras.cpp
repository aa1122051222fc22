// What gcc has beyond the standard: facts about the machine, and checked arithmetic.
#include <algorithm>
#include <cstdio>
#include <new>

int main() {
#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ || __SIZEOF_POINTER__ != 8
    puts("another machine");
#endif
    printf("%d %d %zu\n", std::__lg(1025), std::__gcd(12, 18), std::hardware_destructive_interference_size);
    int narrow;
    long wide;
    for (long a : {-3L, 70000L, 1L << 62}) {
        printf("%d", __builtin_mul_overflow(a, a, &narrow));
        printf("%d", __builtin_add_overflow(a, a, &wide));
        printf(" %d %ld ", narrow, wide);
        printf("%d", __builtin_sub_overflow(1U, a, &narrow));
        printf("%d\n", __builtin_mul_overflow(~0UL, ~0UL - 1, &wide));
    }
}
