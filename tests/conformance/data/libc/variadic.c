#define _GNU_SOURCE
#include <err.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

struct point { int x; double y; };

static double total(va_list list, int count) {
  double sum = 0;
  while (count--) sum += va_arg(list, double);
  return sum;
}

static double twice(int count, ...) {
  va_list list, copy;
  va_start(list, count);
  va_copy(copy, list);
  double sum = total(list, count) + total(copy, count);
  va_end(copy);
  va_end(list);
  return sum;
}

static void say(const char *format, ...) {
  va_list list;
  va_start(list, format);
  struct point point = va_arg(list, struct point);
  int letter = va_arg(list, int);
  printf("%d %g %c ", point.x, point.y, letter);
  vprintf(format, list);
  va_end(list);
}

static int parse(const char *text, const char *format, ...) {
  va_list list;
  va_start(list, format);
  int stored = vsscanf(text, format, list);
  va_end(list);
  return stored;
}

static void farewell(void) { puts("after main"); }

int main(void) {
  struct point point = {3, 0.5};
  char letter = 'k', *text;
  int number;
  printf("%g %g\n", twice(3, 1.0, 2.5f, 4.0), twice(0));
  say("%d %u %ld %s %.1f\n", point, letter, -1, -1, -5L, "text", 1.25f);
  say("nothing\n", point, letter);
  printf("%d ", parse("41", "%d", &number));
  asprintf(&text, "%05d", number);
  puts(text);
  warnx("%d", number);
  atexit(farewell);
  return 0;
}
