#include <stdio.h>
#include "u.h"
static int h(void) { return 1; }
static int v = 1;
int common;
extern int tab[];
extern struct S gs;
extern const int K;
struct L {
    char c;
};
int main() {
    struct O* o = mk();
    printf("%d %d %d %d %d %d %d %d %d %d\n", h(), v, oh(), cnt(), cnt(), ocnt(), tab[2], gs.b, K,
           get(o));
    printf("%d %d %d\n", sq(3), implicit(2, 3), sum(gs));
    printf("%g\n", old(1.5f, 'a'));
}
