struct S {
    int a, b;
};
struct O;
struct O* mk(void);
int get(struct O*);
int oh(void);
int ocnt(void);
int sum(struct S);
double old();
static inline int cnt(void) {
    static int n;
    return ++n;
}
inline int sq(int x) { return x * x; }
