// <sys/stat.h>. Every file dates from the start of the run.

#include <fcntl.h>
#include <unistd.h>

#define S_ISCHR(mode) (((mode)&S_IFMT) == S_IFCHR)
#define S_ISDIR(mode) (((mode)&S_IFMT) == S_IFDIR)
#define S_ISREG(mode) (((mode)&S_IFMT) == S_IFREG)
#define S_ISLNK(mode) 0
#define S_ISFIFO(mode) 0

// Declarations.

struct stat {
  unsigned long st_dev, st_ino, st_nlink;
  mode_t st_mode;
  unsigned st_uid, st_gid;
  off_t st_size;
  long st_blksize, st_blocks;
  time_t st_atime, st_mtime, st_ctime;
};

int __fill_status(const __file_facts* facts, struct stat* status) {
  memset(status, 0, sizeof *status);
  status->st_ino = facts->inode;
  status->st_nlink = 1;
  status->st_mode = facts->mode;
  status->st_size = facts->size;
  status->st_blksize = 4096;
  status->st_blocks = (facts->size + 4095) / 4096 * 8;
  status->st_atime = status->st_mtime = status->st_ctime = __epoch;
  return 0;
}

int fstat(int descriptor, struct stat* status) {
  __file_facts facts;
  return __fstat(descriptor, &facts) ? -1 : __fill_status(&facts, status);
}

int lstat(const char* path, struct stat* status) {
  __file_facts facts;
  return __stat(path, &facts) ? -1 : __fill_status(&facts, status);
}

int stat(const char* path, struct stat* status) { return lstat(path, status); }

int mkdir(const char* path, mode_t mode);
