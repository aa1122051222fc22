// <err.h>: messages on standard error, which start with the program's name.

// Declarations.

void __complain(const char* format, void* cells, bool gives_cause) {
  const char* cause = strerror(errno);
  va_list list;
  __va_begin(list, cells);
  fputs("a.out: ", stderr);
  if (format) vfprintf(stderr, format, list);
  if (gives_cause) fprintf(stderr, format ? ": %s" : "%s", cause);
  fputc('\n', stderr);
}

void warn(const char* format, ...) { __complain(format, __builtin_variadic_arguments(), true); }

void warnx(const char* format, ...) { __complain(format, __builtin_variadic_arguments(), false); }

void err(int status, const char* format, ...) {
  __complain(format, __builtin_variadic_arguments(), true);
  exit(status);
}

void errx(int status, const char* format, ...) {
  __complain(format, __builtin_variadic_arguments(), false);
  exit(status);
}
