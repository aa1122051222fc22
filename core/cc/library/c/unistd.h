// <unistd.h>: descriptors, and the options of a command.

#define STDIN_FILENO 0
#define STDOUT_FILENO 1
#define STDERR_FILENO 2
#define F_OK 0
#define X_OK 1
#define W_OK 2
#define R_OK 4

// Declarations.

#include <__getopt.h>

ssize_t read(int descriptor, void* to, size_t size);
ssize_t write(int descriptor, const void* from, size_t size);
off_t lseek(int descriptor, off_t distance, int whence);
int ftruncate(int descriptor, off_t length);
int close(int descriptor);

struct __file_facts {
  long mode, size, inode;
};

int __stat(const char* path, __file_facts* facts);
int __fstat(int descriptor, __file_facts* facts);

// Threads may call these at once, which a seek there and back would not allow.
ssize_t pread(int descriptor, void* to, size_t size, off_t offset);
ssize_t pwrite(int descriptor, const void* from, size_t size, off_t offset);

int access(const char* path, int wanted) {
  const int permission_denied = 13;
  __file_facts facts;
  if (__stat(path, &facts)) return -1;
  if (!(wanted & ~(facts.mode >> 6))) return 0;
  errno = permission_denied;
  return -1;
}

int fsync(int descriptor) {
  __file_facts facts;
  return __fstat(descriptor, &facts);
}

// The console shows no colours, so a program had better not take it for a terminal.
int isatty(int) { return 0; }

int getpagesize() { return sysconf(_SC_PAGESIZE); }

pid_t getppid() { return 4241; }

int gethostname(char* name, size_t size) {
  return (size_t)snprintf(name, size, "node%d", __process_number()) < size ? 0 : -1;
}
