// The rarer functions of <string.h> and <strings.h>.

// Declarations.

int strcoll(const char* a, const char* b) { return strcmp(a, b); }

size_t strxfrm(char* to, const char* from, size_t size) { return snprintf(to, size, "%s", from); }

char* stpcpy(char* to, const char* from) { return strcpy(to, from) + strlen(from); }

char* stpncpy(char* to, const char* from, size_t size) {
  return strncpy(to, from, size) + strnlen(from, size);
}

char* strchrnul(const char* text, int c) {
  char* found = strchr(text, c);
  return found ? found : strchr(text, 0);
}

char* strcasestr(const char* text, const char* part) {
  for (size_t length = strlen(part); strncasecmp(text, part, length); text++)
    if (!*text) return NULL;
  return (char*)text;
}

char* index(const char* text, int c) { return strchr(text, c); }

char* rindex(const char* text, int c) { return strrchr(text, c); }

void* mempcpy(void* to, const void* from, size_t size) {
  return (char*)memcpy(to, from, size) + size;
}

void* memccpy(void* to, const void* from, int c, size_t size) {
  const char* last = (const char*)memchr(from, c, size);
  void* end = mempcpy(to, from, last ? last + 1 - (const char*)from : size);
  return last ? end : NULL;
}

void* memrchr(const void* bytes, int c, size_t size) {
  while (size--)
    if (((const char*)bytes)[size] == (char)c) return (char*)bytes + size;
  return NULL;
}

void* memmem(const void* bytes, size_t size, const void* part, size_t length) {
  for (size_t i = 0; i + length <= size; i++)
    if (!memcmp((const char*)bytes + i, part, length)) return (char*)bytes + i;
  return NULL;
}

void bcopy(const void* from, void* to, size_t size) { memmove(to, from, size); }

int bcmp(const void* a, const void* b, size_t size) { return memcmp(a, b, size); }

int ffsll(long long bits) {
  for (int place = 0; place < 64; place++)
    if (bits >> place & 1) return place + 1;
  return 0;
}

int ffsl(long bits) { return ffsll(bits); }

int ffs(int bits) { return ffsll(bits); }
