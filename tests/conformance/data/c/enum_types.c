#include <stdio.h>
enum E { A, B };
enum N { M = -1, P };
enum L { X = 1L << 40 };
enum U { Y = 0x80000000 };
enum K { K1, K2 };
#define TY(x) \
    _Generic(x, int : "int", unsigned : "u", long : "l", unsigned long : "ul", default : "?")
int main() {
    enum E e = A;
    enum N n = P;
    e--;
    n--;
    printf("%d %d %zu %zu %zu %s %s %s %s %s %s\n", e > 0, n > 0, sizeof(enum L), sizeof(enum U),
           sizeof(enum K), TY(A), TY(e), TY(n), TY(X), TY(Y), TY(e + 0));
    e = 7;
    e += 2;
    e |= B;
    int* p = &n;
    unsigned* q = &e;
    for (enum E i = A; i <= B; ++i) printf("%d", i);
    printf("%d %d %d\n", *p, *q, A - 1 < 0);
}
