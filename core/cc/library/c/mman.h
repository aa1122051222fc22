// <sys/mman.h>. A mapping is a copy, so one that would write back to its file is refused.

#define PROT_NONE 0
#define PROT_READ 1
#define PROT_WRITE 2
#define MAP_FILE 0
#define MAP_SHARED 1
#define MAP_PRIVATE 2
#define MAP_FIXED 0x10
#define MAP_ANONYMOUS 0x20
#define MAP_ANON MAP_ANONYMOUS
#define MAP_NORESERVE 0x4000
#define MAP_POPULATE 0x8000
#define MAP_FAILED ((void*)-1L)
#define MADV_NORMAL 0
#define MADV_RANDOM 1
#define MADV_SEQUENTIAL 2
#define MADV_WILLNEED 3
#define MADV_HUGEPAGE 14

// Declarations.

#include <unistd.h>

void* mmap(void*, size_t length, int protection, int flags, int descriptor, off_t offset) {
  bool has_file = !(flags & MAP_ANONYMOUS);
  if (flags & MAP_FIXED) __unsupported("MAP_FIXED");
  if (has_file && flags & MAP_SHARED && protection & PROT_WRITE)
    __unsupported("mmap(PROT_WRITE, MAP_SHARED)");
  if (!length || offset % 4096) {
    errno = EINVAL;
    return MAP_FAILED;
  }
  size_t whole_pages = (length + 4095) / 4096 * 4096;
  void* memory = __malloc_aligned(whole_pages, 4096);
  if (!memory) return MAP_FAILED;
  memset(memory, 0, whole_pages);
  if (has_file && pread(descriptor, memory, whole_pages, offset) < 0) {
    free(memory);
    return MAP_FAILED;
  }
  return memory;
}

int munmap(void* memory, size_t length) {
  if (length + 4096 <= __allocation_size(memory)) __unsupported("munmap of a part");
  free(memory);
  return 0;
}

// The advice that has a name here changes only the speed of a real computer.
int madvise(void*, size_t, int) { return 0; }
