// Functions that run before main, because of an attribute.
#include <cstdio>

int stage = 1;
int late = printf("initialiser %d\n", stage++);

__attribute__((__constructor__)) static void first() { printf("first %d\n", stage++); }

void second() __attribute__((constructor));
void second() { printf("second %d\n", stage++); }

int main() { printf("main %d\n", stage); }
