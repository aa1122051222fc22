#include <stdio.h>
#include <stdlib.h>
#include <string.h>
int g(void);
int main() {
    srand(3);
    char s[] = "a b";
    strtok(s, " ");
    printf("%d %d\n", rand(), g());
}
