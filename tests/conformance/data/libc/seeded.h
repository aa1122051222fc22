// Seeded choices, and a checksum of the cases. With an argument, a program prints every case.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static unsigned long seed = 1, checksum;
static int is_verbose, cases;

static unsigned draw(unsigned count) {
  seed = seed * 6364136223846793005UL + 1442695040888963407UL;
  return (seed >> 33) % count;
}

#define PICK(list) list[draw(sizeof list / sizeof *list)]

static void note(const char *line) {
  if (is_verbose) puts(line);
  for (; *line; line++) checksum = checksum * 31 + *line;
  if (++cases % 200 == 0) printf("%d: %lx\n", cases, checksum);
}
