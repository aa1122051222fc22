#include <stdio.h>
int n;
int t(int x) {
    printf("%d", x);
    return x;
}
int* p(int x) {
    static int a[9];
    printf("p%d", x);
    return a + x;
}
void f(int a, int b, int c) { printf("(%d %d %d)\n", a, b, c); }
struct S {
    int a, b;
};
struct S s(int x) {
    t(x);
    return (struct S){x, x};
}
struct S* sp(int x) {
    static struct S z;
    t(x);
    return &z;
}
int inc() { return ++n; }
int main() {
    f(t(1), t(2), t(3));
    *p(1) = t(2);
    puts("");
    *p(1) += t(2);
    puts("");
    *p(1) = t(2) + t(3);
    puts("");
    p(1)[t(2)] = *p(3);
    puts("");
    *sp(1) = s(2);
    puts("");
    int a[] = {t(1), t(2)};
    t(t(1) - t(2) * t(3));
    puts("");
    n = 0;
    f(n, inc(), n);
    n = 0;
    printf("%d\n", n + inc());
    n = 0;
    printf("%d\n", n - inc());
    n = 0;
    n += inc();
    printf("%d\n", n);
    int b[4] = {0};
    n = 0;
    b[n] = inc();
    printf("%d %d\n", b[0], b[1]);
    n = 0;
    b[n] = inc() + 5;
    printf("%d %d\n", b[0], b[1]);
}
