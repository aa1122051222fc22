// The heap, and blocks of bytes.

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

void* memalign(size_t alignment, size_t size) { return __malloc_aligned(size, alignment); }

int posix_memalign(void** memory, size_t alignment, size_t size) {
  if (alignment < sizeof(void*) || alignment & alignment - 1) return EINVAL;
  void* block = __malloc_aligned(size, alignment);
  if (!block) return ENOMEM;
  *memory = block;
  return 0;
}

void* alloca(size_t size);
void* __builtin_alloca(size_t size);

int memcmp(const void* a, const void* b, size_t size) {
  for (unsigned char *x = (unsigned char*)a, *y = (unsigned char*)b; size--; x++, y++)
    if (*x != *y) return *x - *y;
  return 0;
}

void* memchr(const void* bytes, int c, size_t size) {
  for (char* at = (char*)bytes; size--; at++)
    if (*at == (char)c) return at;
  return NULL;
}
