#include "seeded.h"

int main(int argc, char **argv) {
  const char *flags[] = {"", "", "", "-", "+", " ", "#", "0", "'"};
  const char *widths[] = {"", "", "1", "4", "12", "25"};
  const char *precisions[] = {"", "", ".", ".0", ".1", ".3", ".7", ".20"};
  const char *sizes[] = {"", "", "h", "hh", "l", "ll", "z", "j", "t"};
  const char *letters[] = {"d", "i", "u", "o", "x", "X", "c", "s", "p", "%", "f", "e", "G", "g", "a"};
  const char *texts[] = {"", "a", "parallel", NULL};
  long integers[] = {0, 1, -1, 42, 200, -129, 65536, 2147483647, -2147483648L, 1L << 40, -(1L << 62)};
  double reals[] = {0, -0.0, 0.5, 2.5, -1e-5, 123456.789, 1e15, 99999.5, 1e-310, 1e309};
  is_verbose = argc > 1;
  for (int i = 0; i < (is_verbose ? atoi(argv[1]) : 2000); i++) {
    char format[40] = "[%", text[400], line[500];
    const char *letter = PICK(letters);
    if (!draw(8)) strcat(format, "1$");
    for (int k = 0; k < 3; k++) strcat(format, PICK(flags));
    strcat(format, PICK(widths));
    strcat(format, PICK(precisions));
    const char *size = strchr("diuoxX", *letter) ? PICK(sizes) : "";
    strcat(strcat(strcat(format, size), letter), "]");
    int length;
    if (strchr("feGga", *letter)) length = sprintf(text, format, PICK(reals));
    else if (*letter == 's') length = sprintf(text, format, PICK(texts));
    else if (*letter == 'c') length = sprintf(text, format, 'a' + draw(26));
    else if (*letter == 'p') length = sprintf(text, format, (void *)PICK(integers));
    else if (*size && *size != 'h') length = sprintf(text, format, PICK(integers));
    else length = sprintf(text, format, (int)PICK(integers));
    sprintf(line, "%s %s %d", format, text, length);
    note(line);
  }
  printf("%2$s %1$d %3$*1$.*4$f\n", 9, "two", 3.14159, 2);
  return 0;
}
