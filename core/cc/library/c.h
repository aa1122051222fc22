// The C library. The machine provides what has no body here.

#define BOTH __host__ __device__

typedef unsigned long size_t, uintptr_t, uint64_t, uintmax_t, ulong;
typedef long ssize_t, ptrdiff_t, intptr_t, int64_t, intmax_t, time_t, clock_t;
typedef unsigned uint32_t, uint;
typedef int int32_t, clockid_t;
typedef unsigned short uint16_t, ushort;
typedef short int16_t;
typedef unsigned char uint8_t;
typedef signed char int8_t;
typedef decltype(nullptr) nullptr_t;
struct FILE;

BOTH int printf(const char* format, ...);
int fprintf(FILE* stream, const char* format, ...);
int sprintf(char* buffer, const char* format, ...);
int snprintf(char* buffer, size_t size, const char* format, ...);
int scanf(const char* format, ...);
int fscanf(FILE* stream, const char* format, ...);
int sscanf(const char* text, const char* format, ...);
int getchar();
int __peek();
void __write(FILE* stream, const char* bytes, size_t count);
size_t strlen(const char* text);

int fputc(int c, FILE* stream) {
  char byte = c;
  __write(stream, &byte, 1);
  return (unsigned char)byte;
}

int putc(int c, FILE* stream) { return fputc(c, stream); }

int putchar(int c) { return fputc(c, stdout); }

int fputs(const char* text, FILE* stream) {
  __write(stream, text, strlen(text));
  return 1;
}

int puts(const char* text) { return printf("%s\n", text); }

void perror(const char* text) { fprintf(stderr, "%s: Success\n", text); }

int fflush(FILE*) { return 0; }

void setbuf(FILE*, char*) {}

int setvbuf(FILE*, char*, int, size_t) { return 0; }

int fgetc(FILE*) { return getchar(); }

int getc(FILE*) { return getchar(); }

char* fgets(char* line, int size, FILE*) {
  int length = 0;
  while (length + 1 < size && __peek() != EOF && (line[length++] = getchar()) != '\n') {
  }
  if (length == 0) return NULL;
  line[length] = 0;
  return line;
}

void* malloc(size_t size);
void* calloc(size_t count, size_t size);
void free(void* memory);
size_t __allocation_size(void* memory);
BOTH void* memcpy(void* to, const void* from, size_t size);
void* memmove(void* to, const void* from, size_t size);
BOTH void* memset(void* to, int byte, size_t size);

void bzero(void* to, size_t size) { memset(to, 0, size); }

// As in glibc, a block that has room grows where it is, so growing one by a little again and again
// is cheap.
void* __resize(void* memory, size_t size);

void* realloc(void* old, size_t size) {
  if (old && !size) return free(old), (void*)NULL;
  void* memory = __resize(old, size);
  if (memory) return memory;
  memory = malloc(size);
  if (old && memory) {
    memcpy(memory, old, size < __allocation_size(old) ? size : __allocation_size(old));
    free(old);
  }
  return memory;
}

void* __malloc_aligned(size_t size, size_t alignment);

void* aligned_alloc(size_t alignment, size_t size) { return __malloc_aligned(size, alignment); }

int posix_memalign(void** memory, size_t alignment, size_t size) {
  *memory = __malloc_aligned(size, alignment);
  return 0;
}

void exit(int status);
void abort();
BOTH void __assert_fail(const char* condition);

char* getenv(const char*) { return NULL; }

int rand();
void srand(unsigned seed);

long random() { return rand(); }

void srandom(unsigned seed) { srand(seed); }

unsigned long __rand48;

void srand48(long seed) { __rand48 = seed << 16 | 0x330e; }

double drand48() {
  __rand48 = __rand48 * 0x5deece66d + 11 & 0xffffffffffff;
  return __rand48 / 281474976710656.0;
}

long strtol(const char* text, char** end, int base);
unsigned long strtoul(const char* text, char** end, int base);
double strtod(const char* text, char** end);
float strtof(const char* text, char** end);

long long strtoll(const char* text, char** end, int base) { return strtol(text, end, base); }

unsigned long long strtoull(const char* text, char** end, int base) {
  return strtoul(text, end, base);
}

int atoi(const char* text) { return strtol(text, NULL, 10); }

long atol(const char* text) { return strtol(text, NULL, 10); }

long long atoll(const char* text) { return strtol(text, NULL, 10); }

double atof(const char* text) { return strtod(text, NULL); }

struct div_t {
  int quot, rem;
};

div_t div(int a, int b) { return {a / b, a % b}; }

// A merge sort, which is stable as glibc's is.
void qsort(void* base, size_t count, size_t size, int (*compare)(const void*, const void*)) {
  if (count < 2) return;
  char *a = (char*)base, *middle = a + count / 2 * size, *b = middle, *end = a + count * size;
  qsort(a, count / 2, size, compare);
  qsort(b, count - count / 2, size, compare);
  char *merged = (char*)malloc(count * size), *out = merged;
  for (; a < middle; out += size) {
    if (b == end || compare(a, b) <= 0)
      memcpy(out, a, size), a += size;
    else
      memcpy(out, b, size), b += size;
  }
  memcpy(base, merged, out - merged);
  free(merged);
}

void* bsearch(const void* key, const void* base, size_t count, size_t size,
              int (*compare)(const void*, const void*)) {
  for (size_t low = 0, high = count; low < high;) {
    size_t middle = (low + high) / 2;
    int order = compare(key, (char*)base + middle * size);
    if (order == 0) return (char*)base + middle * size;
    if (order < 0)
      high = middle;
    else
      low = middle + 1;
  }
  return NULL;
}

int memcmp(const void* a, const void* b, size_t size) {
  for (unsigned char *x = (unsigned char*)a, *y = (unsigned char*)b; size--; x++, y++)
    if (*x != *y) return *x - *y;
  return 0;
}

int strncmp(const char* a, const char* b, size_t size) {
  for (; size--; a++, b++)
    if (*a != *b || !*a) return (unsigned char)*a - (unsigned char)*b;
  return 0;
}

int strcmp(const char* a, const char* b) { return strncmp(a, b, SIZE_MAX); }

int system(const char* command) {
  if (!strcmp(command, "pause") || !strcmp(command, "PAUSE")) return 0;
  fprintf(stderr, "sh: %s: not found\n", command);
  return 127 << 8;
}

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

void* memchr(const void* bytes, int c, size_t size) {
  for (char* at = (char*)bytes; size--; at++)
    if (*at == (char)c) return at;
  return NULL;
}

char* strchr(const char* text, int c) { return (char*)memchr(text, c, strlen(text) + 1); }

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

char* strtok(char* text, const char* set) {
  static char* rest;
  if (!text) text = rest;
  text += strspn(text, set);
  rest = text + strcspn(text, set);
  if (!*text) return NULL;
  if (*rest) *rest++ = 0;
  return text;
}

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

// Nanoseconds of simulated time. The calendar starts on 1 January 2024.
long __now();
void __wait(long nanoseconds);
const long __epoch = 1704067200;

struct timeval {
  long tv_sec, tv_usec;
};

struct timespec {
  long tv_sec, tv_nsec;
};

struct timezone {
  int tz_minuteswest, tz_dsttime;
};

int clock_gettime(clockid_t, timespec* t) {
  long now = __now();
  *t = {__epoch + now / 1000000000, now % 1000000000};
  return 0;
}

int gettimeofday(timeval* t, void*) {
  long now = __now() / 1000;
  *t = {__epoch + now / 1000000, now % 1000000};
  return 0;
}

time_t time(time_t* t) {
  time_t now = __epoch + __now() / 1000000000;
  if (t) *t = now;
  return now;
}

double difftime(time_t a, time_t b) { return a - b; }

BOTH clock_t clock();

unsigned sleep(unsigned seconds) {
  __wait(seconds * 1000000000L);
  return 0;
}

int usleep(unsigned microseconds) {
  __wait(microseconds * 1000L);
  return 0;
}
