#include <stdio.h>
struct stat {
    int a;
};
int stat;
typedef struct node node;
struct node {
    node* next;
    struct in {
        int x;
    } i;
    enum { A, B } e;
};
union u {
    int a;
};
int u;
enum color { R, G };
int color;
typedef int T;
struct T {
    T T;
};
int main() {
    struct in v = {B};
    node n = {0};
    struct node;
    struct node {
        char c[3];
    } m;
    struct T t = {4};
    T T = 2;
    printf("%d %zu %zu %d %d\n", v.x, sizeof n, sizeof m, t.T, T);
    goto T;
T:
    return 0;
}
