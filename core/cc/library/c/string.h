// The everyday functions of <string.h> and <strings.h>, and <ctype.h>.

int isdigit(int c) { return c >= '0' && c <= '9'; }

int islower(int c) { return c >= 'a' && c <= 'z'; }

int isupper(int c) { return c >= 'A' && c <= 'Z'; }

int isalpha(int c) { return islower(c) || isupper(c); }

int isalnum(int c) { return isalpha(c) || isdigit(c); }

int isxdigit(int c) { return isdigit(c) || isalpha(c) && (c | 32) <= 'f'; }

int isblank(int c) { return c == ' ' || c == '\t'; }

int isspace(int c) { return c == ' ' || c >= '\t' && c <= '\r'; }

int isprint(int c) { return c >= ' ' && c <= '~'; }

int isgraph(int c) { return isprint(c) && c != ' '; }

int iscntrl(int c) { return c >= 0 && c < ' ' || c == 127; }

int ispunct(int c) { return isgraph(c) && !isalnum(c); }

int tolower(int c) { return isupper(c) ? c + 32 : c; }

int toupper(int c) { return islower(c) ? c - 32 : c; }

int isascii(int c) { return c >= 0 && c <= 127; }

int toascii(int c) { return c & 127; }

size_t strlen(const char* text);

size_t strnlen(const char* text, size_t most) {
  size_t length = 0;
  while (length < most && text[length])
    length++;
  return length;
}

int strncmp(const char* a, const char* b, size_t size) {
  for (; size--; a++, b++)
    if (*a != *b || !*a) return (unsigned char)*a - (unsigned char)*b;
  return 0;
}

int strcmp(const char* a, const char* b) { return strncmp(a, b, SIZE_MAX); }

int strncasecmp(const char* a, const char* b, size_t size) {
  for (; size--; a++, b++) {
    int difference = tolower((unsigned char)*a) - tolower((unsigned char)*b);
    if (difference || !*a) return difference;
  }
  return 0;
}

int strcasecmp(const char* a, const char* b) { return strncasecmp(a, b, SIZE_MAX); }

char* strcpy(char* to, const char* from) { return (char*)memcpy(to, from, strlen(from) + 1); }

char* strncpy(char* to, const char* from, size_t size) {
  for (size_t i = 0; i < size; i++)
    to[i] = *from ? *from++ : 0;
  return to;
}

char* strncat(char* to, const char* from, size_t size) {
  char* end = to + strlen(to);
  while (size-- && *from)
    *end++ = *from++;
  *end = 0;
  return to;
}

char* strcat(char* to, const char* from) { return strncat(to, from, SIZE_MAX); }

char* strdup(const char* text) { return strcpy((char*)malloc(strlen(text) + 1), text); }

char* strndup(const char* text, size_t most) {
  size_t length = strnlen(text, most);
  char* copy = (char*)memcpy(malloc(length + 1), text, length);
  copy[length] = 0;
  return copy;
}

char* strchr(const char* text, int c) {
  for (; *text != (char)c; text++)
    if (!*text) return NULL;
  return (char*)text;
}

char* strrchr(const char* text, int c) {
  for (size_t i = strlen(text) + 1; i--;)
    if (text[i] == (char)c) return (char*)text + i;
  return NULL;
}

char* strstr(const char* text, const char* part) {
  for (size_t length = strlen(part); strncmp(text, part, length); text++)
    if (!*text) return NULL;
  return (char*)text;
}

size_t strspn(const char* text, const char* set) {
  size_t n = 0;
  while (text[n] && strchr(set, text[n]))
    n++;
  return n;
}

size_t strcspn(const char* text, const char* set) {
  size_t n = 0;
  while (!strchr(set, text[n]))
    n++;
  return n;
}

char* strpbrk(const char* text, const char* set) {
  text += strcspn(text, set);
  return *text ? (char*)text : NULL;
}

char* strtok_r(char* text, const char* set, char** rest) {
  if (!text) text = *rest;
  text += strspn(text, set);
  char* end = text + strcspn(text, set);
  *rest = *end ? end + 1 : end;
  if (!*text) return NULL;
  if (*end) *end = 0;
  return text;
}

char* strtok(char* text, const char* set) {
  static char* rest;
  return strtok_r(text, set, &rest);
}

char* strsep(char** rest, const char* set) {
  char* text = *rest;
  if (!text) return NULL;
  char* end = strpbrk(text, set);
  if (end) *end++ = 0;
  *rest = end;
  return text;
}
