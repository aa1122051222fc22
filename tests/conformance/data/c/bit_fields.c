#include <stdio.h>
#include <string.h>
struct A {
    unsigned a : 3;
    int b : 5;
    unsigned : 0;
    char c : 2;
    long d : 40;
    _Bool e : 1;
};
struct __attribute__((packed)) B {
    char a;
    int b : 20;
    long c : 60;
    short d;
};
struct C {
    char a;
    int : 4;
    char b;
};
struct D {
    char a;
    int b : 30;
    short c : 9;
};
enum E { X, Y, Z };
struct F {
    enum E e : 2;
    unsigned u : 32;
    unsigned long w : 33;
    unsigned v : 31;
};
union U {
    struct {
        unsigned m : 23, e : 8, s : 1;
    };
    float f;
};
#pragma pack(push, 2)
struct G {
    char a;
    int b;
    int c : 20;
    int d : 20;
};
#pragma pack(pop)
struct A ga = {9, -3, 1, -5, 2};
struct B gb = {1, -2, -3, 4};
int main() {
    struct A a = {0};
    a.a = 7;
    a.a++;
    a.b = 15;
    a.b += 1;
    a.d = 1L << 39;
    a.e = 4;
    struct F f = {Z, 0, 0, 0};
    union U u = {.f = -1.5f};
    int r = (a.a = 13);
    printf("%zu %zu %zu %zu %zu %zu\n", sizeof a, sizeof gb, sizeof(struct C), sizeof(struct D),
           sizeof f, sizeof(struct G));
    printf("%d %d %ld %d %d %d %d %d %d\n", a.a, a.b, (long)a.d, a.e, a.a - 6 < 0, f.u - 1 < 0,
           f.v - 1 < 0, f.e, r);
    printf("%d %d %ld %d %d %ld %x %x\n", ga.a, ga.b, (long)ga.d, ga.e, gb.b, (long)gb.c, u.m, u.e);
    f.w--;
    printf("%lx\n", (long)f.w);
    gb.c *= 1000;
    a.a /= -1;
    printf("%ld %d\n", (long)gb.c, a.a);
}
