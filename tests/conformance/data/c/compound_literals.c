#include <stdio.h>
struct P {
    int x, y;
};
int* g = (int[]){1, 2, 3};
struct P* gp = &(struct P){4, 5};
struct P gs = (struct P){6, 7};
int sum(int* a, int n) {
    int s = 0;
    while (n--) s += *a++;
    return s;
}
int main() {
    struct P p;
    p = (struct P){.y = 2};
    int* q = &(int){5};
    ++*q;
    (struct P){1, 2}.x = 3;
    for (int i = 0; i < 2; i++) {
        int* r = (int[2]){i};
        r[1] += 3;
        printf("%d ", r[0] + r[1]);
    }
    p = (struct P){p.y, p.x};
    char* s = (char[]){"abc"};
    s[0] = 'x';
    printf("%d %d %d %d %d %zu %d %s %d\n", g[2], gp->y, p.x, *q, sum((int[]){1, 2, 3}, 3),
           sizeof(int[]){1, 2, 3}, gs.y, s, p.y);
}
