#include <stdio.h>
#define T(x) \
    _Generic((x),char:"c",signed char:"sc",int:"i",long:"l",long long:"ll",unsigned:"u",float:"f",double:"d",long double:"ld",char*:"s",const char*:"cs",void*:"v",_Bool:"b",int*:"ip",int(*)(void):"fn",default:"?")
int main(void) {
    const int c = 1;
    char h = 1;
    int a[2];
    _Bool b = 1;
    struct {
        unsigned x : 3;
        int y : 4;
    } s = {0};
    printf("%s %s %s %s %s %s %s %s %s %s %s %s %s %s %s %s %s\n", T('a'), T("a"), T(c), T(h),
           T(+h), T(a), T(1 < 2), T(!b), T(b), T(1 ? h : h), T((0, h)), T(1.0L), T(main),
           T(1 ? a : (void*)a), T(1 ? a : (void*)0), T(s.x + 0), T(b && b));
    printf("%zu %zu\n", sizeof(0, a), sizeof(1 ? a : a));
}
