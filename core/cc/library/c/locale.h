// <locale.h>. The only locale is "C", which the empty environment also picks.

#define LC_CTYPE 0
#define LC_NUMERIC 1
#define LC_TIME 2
#define LC_COLLATE 3
#define LC_MONETARY 4
#define LC_MESSAGES 5
#define LC_ALL 6

// Declarations.

char* setlocale(int, const char* name) {
  bool is_known = !name || !*name || !strcmp(name, "C") || !strcmp(name, "POSIX");
  return is_known ? (char*)"C" : NULL;
}
