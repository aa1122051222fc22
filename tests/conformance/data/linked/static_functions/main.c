#include <stdio.h>
int f(void), g(void);
static int s(void) {
    static int k = 10;
    return ++k;
}
int main() {
    int a = s(), b = f(), c = g();
    printf("%d %d %d", a, b, c);
}
