#include <stdio.h>
add(a, b) int a;
char b;
{ return a + b; }
double h(x, y, p)
float x;
double y;
char *p;
{ return x * y + *p; }
static n = 3;
const k = 4;
int later();
main(argc, argv) char **argv;
{
    register i = 2;
    auto j;
    j = 3;
    printf("%d %g %d %d %d %d\n", add(1, 300), h(1.5f, 2.0, "a"), n + k + i + j, undeclared(4, 5),
           later('a', 2.0f), argc);
    int (*f)() = add;
    printf("%d\n", f(2, 3));
}
int undeclared(int a, int b) { return a * b; }
int later(int c, double d) { return c + d; }
