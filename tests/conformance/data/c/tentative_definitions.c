#include <stdio.h>
int a;
int a;
int a = 3;
int b[];
int b[4];
static int s;
static int s = 2;
extern int e;
int e;
int c[];
struct S z;
struct S {
    int q, r;
};
extern int arr[];
int arr[3] = {1, 2, 3};
extern int ini = 5;
int main() {
    extern int late;
    c[0] = 1;
    printf("%d %zu %d %d %zu %zu %d %d\n", a, sizeof b, s, e, sizeof z, sizeof arr, late, ini);
}
int late = 7;
