// The everyday functions of <stdlib.h>: random numbers, conversions and sorting.

int rand();
void srand(unsigned seed);

long random() { return rand(); }

void srandom(unsigned seed) { srand(seed); }

// Three rounds of the C standard's generator, giving 11, 10 and 10 bits, as in glibc.
int rand_r(unsigned* seed) {
  int bits = 0;
  for (int round = 0; round < 3; round++)
    bits = bits << 10 ^ (*seed = *seed * 1103515245 + 12345) >> 16 & (round ? 1023 : 2047);
  return bits;
}

// The bits for std::random_device. They differ between ranks, but not between runs.
unsigned __entropy();

unsigned long __rand48;

unsigned long __seed48(long seed) { return (unsigned long)(unsigned)seed << 16 | 0x330e; }

unsigned long __step48(unsigned long* state) {
  return *state = *state * 0x5deece66d + 11 & 0xffffffffffff;
}

void srand48(long seed) { __rand48 = __seed48(seed); }

double drand48() { return __step48(&__rand48) / 281474976710656.0; }

long lrand48() { return __step48(&__rand48) >> 17; }

long mrand48() { return (int)(__step48(&__rand48) >> 16); }

long strtol(const char* text, char** end, int base);
unsigned long strtoul(const char* text, char** end, int base);
double strtod(const char* text, char** end);
float strtof(const char* text, char** end);
void __strtold(const char* text, char** end, long double* result);

long double strtold(const char* text, char** end) {
  long double result;
  __strtold(text, end, &result);
  return result;
}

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

struct ldiv_t {
  long quot, rem;
};

struct lldiv_t {
  long long quot, rem;
};

ldiv_t ldiv(long a, long b) { return {a / b, a % b}; }

lldiv_t lldiv(long long a, long long b) { return {a / b, a % b}; }

// A merge sort, which makes the same comparisons as glibc's, in the same order.
void qsort_r(void* base, size_t count, size_t size, int (*compare)(const void*, const void*, void*),
             void* context) {
  if (count < 2) return;
  char *a = (char*)base, *middle = a + count / 2 * size, *b = middle, *end = a + count * size;
  qsort_r(a, count / 2, size, compare, context);
  qsort_r(b, count - count / 2, size, compare, context);
  char *merged = (char*)malloc(count * size), *out = merged;
  for (; a < middle; out += size) {
    if (b == end || compare(a, b, context) <= 0)
      memcpy(out, a, size), a += size;
    else
      memcpy(out, b, size), b += size;
  }
  memcpy(base, merged, out - merged);
  free(merged);
}

typedef int (*__compar_fn_t)(const void*, const void*);

int __compare_plainly(const void* a, const void* b, void* compare) {
  return ((__compar_fn_t)compare)(a, b);
}

void qsort(void* base, size_t count, size_t size, int (*compare)(const void*, const void*)) {
  qsort_r(base, count, size, __compare_plainly, (void*)compare);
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
