#include <stdio.h>
void f(int* p) { printf("%d\n", *p); }
int* g(long a) { return a; }
void cb(int* p) {}
long h(void* p) { return p; }
int main() {
    int x = 3;
    long l = &x;
    char* c = &x;
    unsigned* u = &x;
    const int k = 4;
    int* w = &k;
    void (*fp)(void*) = cb;
    void* vp = cb;
    int** pp = &c;
    f(l);
    f(c);
    f(g(l));
    char* s = "a";
    printf("%d %d %d %d %d\n", c == u, w == 5, c != '\0', h(&x) == l, *(x ? w : c == 0 ? 0 : w));
    void* m = x ? c : u;
    int a[2][2] = {1, 2, 3, 4};
    f(a);
    f(&a);
    fp(0);
    if (s > 0) puts("y");
}
