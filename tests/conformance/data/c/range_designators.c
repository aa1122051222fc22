#include <stdio.h>
struct P {
    int x, y;
};
int r[] = {[2 ... 4] = -7, 1, [0] = 2, [3] = 0};
struct P ps[2][3] = {[0 ... 1][1 ... 2] = {1, 2}, [1][2].y = 5};
int main() {
    for (int i = 0; i < 6; i++) printf("%d %d %d\n", r[i], ps[i / 3][i % 3].x, ps[i / 3][i % 3].y);
}
