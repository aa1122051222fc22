#include <errno.h>
#include "seeded.h"

int main(int argc, char **argv) {
  const char *pieces[] = {"0", "1", "17", "9", "-", "+", ".", " ", "\t", "e", "E5", "x", "0x", "f", "p",
                          "p-1070", "e-320", "e400", "inf", "inity", "na", "%", ",", "abc", "]", "1.8",
                          "99999999999999999999", "4294967297", "123456789abcdef1"};
  const char *leads[] = {"", "", "", "", "", "", " ", "%%", "1", "%*d", "%*c"};
  const char *widths[] = {"", "", "", "1", "2", "3", "6"};
  const char *conversions[] = {"d", "ld", "hd", "hhu", "lu", "i", "li", "o", "lx", "f", "lf", "lg", "le",
                               "s", "c", "[0-9]", "[^,]", "[]a-f-]", "[9-0x]"};
  int bases[] = {0, 2, 8, 10, 16, 36};
  is_verbose = argc > 1;
  for (int i = 0; i < (is_verbose ? atoi(argv[1]) : 1000); i++) {
    char text[120] = "", format[40] = "", line[400], *end;
    for (int k = draw(5); k > 0; k--) strcat(text, PICK(pieces));
    strcat(strcat(format, PICK(leads)), "%");
    strcat(format, PICK(widths));
    strcat(strcat(format, PICK(conversions)), "%n");

    // A file shows how much a failed conversion has used up.
    FILE *file = tmpfile();
    fputs(text, file);
    rewind(file);
    unsigned long value[16] = {0};
    int taken = -1, stored = fscanf(file, format, value, &taken);
    sprintf(line, "'%s' '%s' %d %lx %d %ld", text, format, stored, value[0], taken, ftell(file));
    note(line);
    fclose(file);

    int base = PICK(bases), kind = draw(4);
    errno = 0;
    value[0] = 0;
    if (kind == 0) value[0] = strtol(text, &end, base);
    if (kind == 1) value[0] = strtoul(text, &end, base);
    if (kind == 2) *(double *)value = strtod(text, &end);
    if (kind == 3) *(float *)value = strtof(text, &end);
    sprintf(line, "'%s' %d %d %lx %d %d", text, kind, base, value[0], (int)(end - text), errno);
    note(line);
  }
  return 0;
}
