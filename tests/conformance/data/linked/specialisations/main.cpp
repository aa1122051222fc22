#include <iostream>
typedef struct {
    int a;
} T;
enum En { X };
struct P;
int f(T, En, P*, int (*)[3], const char* const*);
extern int g;
namespace q {
extern int g;
}
template <class T>
int sp(T) {
    return 1;
}
template <>
int sp(int);
static int st() {
    static int k = 0;
    return ++k;
}
int ost();
struct W {
    int m() {
        struct L {
            static int z() { return 1; }
        };
        return L::z();
    }
};
int main() { std::cout << f({1}, X, 0, 0, 0) << g << q::g << sp(1) << sp(1.0) << st() << ost(); }
