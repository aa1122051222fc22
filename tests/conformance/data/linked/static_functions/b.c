static int s(void) {
    static int k = 20;
    return ++k;
}
static int q();
int f(void) { return s() + q(); }
int q() { return 100; }
static int v;
extern int v;
