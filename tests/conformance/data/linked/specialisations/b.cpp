typedef struct {
    int a;
} T;
enum En { X };
struct P {};
int f(const T t, En, P*, int a[][3], const char* const*) { return t.a; }
int g = 2;
namespace q {
int g = 3;
}
template <class T>
int sp(T) {
    return 1;
}
template <>
int sp(int) {
    return 7;
}
static int st() {
    static int k = 0;
    return ++k;
}
int ost() { return st(); }
