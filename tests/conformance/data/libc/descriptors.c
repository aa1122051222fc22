#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#define SHOW(call) (errno = 0, result = (long)(call), printf("%s = %ld, errno %d\n", #call, result, errno))
static long result;

int main(void) {
  char bytes[32] = "";
  struct stat status;
  SHOW(mkdir("out", 0755));
  SHOW(mkdir("out", 0755));
  int fd = open("out/data", O_RDWR | O_CREAT | O_TRUNC, 0644);
  SHOW(write(fd, "0123456789", 10));
  SHOW(lseek(fd, -3, SEEK_CUR));
  SHOW(pwrite(fd, "ab", 2, 1));
  SHOW(read(fd, bytes, 20));
  SHOW(pread(fd, bytes + 3, 4, 0));
  puts(bytes);
  SHOW(ftruncate(fd, 4) + ftruncate(fd, 6));
  SHOW(fstat(fd, &status) + status.st_size + 100 * S_ISREG(status.st_mode));
  char *mapped = (char *)mmap(NULL, 6, PROT_READ, MAP_PRIVATE, fd, 0);
  SHOW(puts(mapped) > 0 && munmap(mapped, 6) == 0);
  SHOW(stat("out", &status) + S_ISDIR(status.st_mode));
  SHOW(access("out/data", R_OK | W_OK));
  SHOW(access("out/data", X_OK));
  SHOW(access("none", F_OK));
  SHOW(open("out", O_WRONLY));
  SHOW(open("out/data", O_CREAT | O_EXCL, 0644));

  int entries = 0, files = 0;
  DIR *directory = opendir("out");
  for (struct dirent *entry; (entry = readdir(directory)); entries++) files += entry->d_name[0] == 'd';
  SHOW(closedir(directory) + 10 * entries + files);
  SHOW(rmdir("out"));
  SHOW(unlink("out/data"));
  SHOW(pread(fd, bytes, 20, 0));
  FILE *stream = fdopen(fd, "r");
  SHOW(fileno(stream) == fd);
  SHOW(fclose(stream));
  SHOW(close(fd));
  SHOW(remove("out"));
  fflush(stdout);
  write(STDOUT_FILENO, "direct\n", 7);
  return 0;
}
