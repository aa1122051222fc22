#include <getopt.h>
#include "seeded.h"

int main(int argc, char **argv) {
  const char *pieces[] = {"-a", "-b", "-ab7", "-c", "-cx", "-z", "--", "-", "one", "two", "--width", "--wi=3",
                          "--w", "--wrap", "--wrap=1", "--opt", "--opt=5", "--none", "-wrap", "-ba"};
  const char *letters[] = {"ab:c::", ":ab:c::", "+ab:c::", "-ab:c::"};
  static int flag;
  struct option names[] = {{"width", required_argument, NULL, 'w'}, {"wrap", no_argument, &flag, 1},
                           {"opt", optional_argument, NULL, 'o'}, {NULL, 0, NULL, 0}};
  is_verbose = argc > 1;
  opterr = 0;
  for (int i = 0; i < (is_verbose ? atoi(argv[1]) : 400); i++) {
    char *words[8] = {(char *)"program"}, line[1000], *end = line;
    int count = 1 + draw(7), kind = draw(3), c;
    const char *known = PICK(letters);
    for (int k = 1; k < count; k++) end += sprintf(end, "%s ", words[k] = (char *)PICK(pieces));
    end += sprintf(end, "| %d %s", kind, known);
    optind = 0;
    do {
      int index = -1;
      if (kind == 0) c = getopt(count, words, known);
      if (kind == 1) c = getopt_long(count, words, known, names, &index);
      if (kind == 2) c = getopt_long_only(count, words, known, names, &index);
      end += sprintf(end, " (%d %s %d %d %d)", c, optarg ? optarg : "", optind, index, c == '?' ? optopt : 0);
    } while (c != -1);
    for (int k = 1; k < count; k++) end += sprintf(end, " %s", words[k]);
    note(line);
  }
  return 0;
}
