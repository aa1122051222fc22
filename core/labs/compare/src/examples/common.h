#include <stdio.h>
#include <stdlib.h>

int n;
Array x, y, z;

Array zeros(void) {
  return (Array)calloc(INPUTS + SPARE, sizeof(double));
}

void fill(void) {
  for (int i = 0; i < INPUTS; i++) {
    x[i] = i % 7 + 1;
    y[i] = i % 5 + 1;
  }
}

// The size is the first argument.
void allocate(char **argv) {
  n = atoi(argv[1]);
  x = zeros(), y = zeros(), z = zeros();
}

void show(void) {
  for (int i = 0; i < ANSWERS; i++) printf("%d ", (int)ANSWER[i]);
  printf("\n");
}
