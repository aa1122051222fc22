#include <stdio.h>
#include <string.h>
char *malloc();
void free();
double atof(), sqrt();
extern int atoi();
int rand(void);
extern void exit(int);
int strcmp(const char *, const char *);
int printf(const char *, ...);
extern char **environ_;
int main() {
    char *p = malloc(8);
    strcpy(p, "12");
    printf("%g %g %d %d\n", atof(p), sqrt(4.0), atoi(p), rand());
    free(p);
    exit(0);
}
