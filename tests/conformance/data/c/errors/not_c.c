#include <stdio.h>
#include <stdlib.h>
int *grow(int *old) { int *new = realloc(old, 8); return new; }
int next(void);
int first = next(); // error: must start with a constant
FILE *out = stdout; // error: must start with a constant
int *block = malloc(8); // error: must start with a constant
struct Packet { char bytes[]; int size; }; // error: must be the last member
static int next(void) { return 1; } // error
struct Fixed { const int id; } a, b;
struct Unknown never; // error: no known size
int main(void) {
    int n = 0;
    (n = 1)++; // error
    a = b; // error: cannot be changed
}
