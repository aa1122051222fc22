#include <stdlib.h>
#include "u.h"
static int h(void) { return 2; }
static int v = 20;
int tab[] = {1, 2, 3};
struct S gs = {4, 5};
const int K = 6;
struct O {
    int z;
};
struct L {
    long l;
};
extern int sq(int);
struct O* mk(void) {
    static struct O o = {8};
    return &o;
}
int get(struct O* o) { return o->z; }
int oh(void) { return h() + v; }
int ocnt(void) { return cnt(); }
int implicit(int a, int b) { return a * b; }
int sum(struct S s) { return s.a + s.b; }
double old(x, c)
float x;
char c;
{ return x + c; }
