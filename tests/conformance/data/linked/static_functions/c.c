static int s(void) {
    static int k = 30;
    return ++k;
}
static int q();
int g(void) { return s() + q(); }
int q() { return 200; }
int v = 1;
