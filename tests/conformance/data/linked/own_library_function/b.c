#include <stdlib.h>
#include <string.h>
#include <stdio.h>
int rand(void) { return 4; }
void bye(void) { puts("bye"); }
int g(void) {
    atexit(bye);
    fprintf(stdout, "%s", strtok(0, " "));
    return rand();
}
