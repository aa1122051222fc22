// Integers of 128 bits: every operator on seeded operands, the conversions, and constants.
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <limits>
#include <type_traits>

typedef unsigned __int128 u128;
constexpr __int128 large = ((__int128)1 << 126) - 1 + ((__int128)1 << 126);
static_assert(large == std::numeric_limits<__int128>::max() && ~large < 0 && -large / 7 < -1);
static_assert(sizeof(__uint128_t) == 16 && alignof(__int128_t) == 16);
static_assert(std::is_same_v<decltype(1ULL + large), __int128>);
static_assert(std::is_same_v<std::make_unsigned_t<__int128>, u128>);
const u128 ones = -1;

void show(u128 x) { printf("%lx:%016lx ", (unsigned long)(x >> 64), (unsigned long)x); }

u128 draw() {
    static u128 state = 1;
    state = state * ((u128)0x2360ed051fc65da4 << 64 | 0x4385df649fccf645) + 12345;
    return (__int128)state >> (state >> 70) % 120;
}

template <class T>
void try_operators() {
    for (int round = 0; round < 8; round++) {
        T a = draw(), b = draw() | 1;
        int count = draw() % 128;
        for (T x : {a + b, a - b, a * b, a / b, a % b, (a & b) ^ ~a, -a, a << count, a >> count})
            show(x);
        printf("%d%d%d%d%d %d %d %a %a %La ", a < b, a <= b, a == b, !a, a && b, (short)a,
               1 << (a & 15), (double)a, (float)a, (long double)a);
        show((T)(double)(a / 4)), show((T)(long double)(a / 4)), show(std::max(a, b));
        a += count, a *= -3, a >>= 2, a++, --b;
        show(a ? a : b);
        puts("");
    }
}

int main() {
    try_operators<__int128>();
    try_operators<u128>();
    struct { char c; __int128 x; } zero = {};
    int squares[] = {0, 1, 4, 9};
    __int128 index{2};
    long narrow = 5;
    narrow += index;
    printf("%zu %d %d %ld\n", sizeof zero, squares[index], *(squares + index + 1), narrow);
    show(zero.x), show(ones), show(large), show(-1), show(-1U), show(std::abs(-index));
    show(std::numeric_limits<__int128>::min());
    puts("");
}
