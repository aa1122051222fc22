#include <stdio.h>
#include <stdarg.h>
struct P {
    int a;
    double b;
    char c[20];
};
void v(const char* f, va_list ap) { vprintf(f, ap); }
void say(const char* f, ...) {
    va_list a, b;
    va_start(a, f);
    va_copy(b, a);
    v(f, a);
    char t[99];
    vsnprintf(t, 99, f, b);
    fputs(t, stdout);
    va_end(a);
    va_end(b);
}
int nx(va_list* p) { return va_arg(*p, int); }
void m(int n, ...) {
    va_list a;
    va_start(a, n);
    struct P p = va_arg(a, struct P);
    long double l = va_arg(a, long double);
    double d = va_arg(a, double);
    int c = nx(&a);
    char* s = va_arg(a, char*);
    int (*f)(const char*) = va_arg(a, int (*)(const char*));
    unsigned u = va_arg(a, unsigned);
    printf("%d %g %s %Lg %g %d %u\n", p.a, p.b, p.c, l, d, c, u);
    f(s);
    va_end(a);
}
int main() {
    say("%d %s %.2f %Lf %c\n", 1, "a", 2.5f, 1.25L, 'x');
    struct P p = {1, 2, "hi"};
    void (*q)(int, ...) = m;
    q(0, p, 3.5L, 1.5f, (char)-3, "s", puts, -1);
}
