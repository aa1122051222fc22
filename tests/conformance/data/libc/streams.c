#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#define SHOW(call) (errno = 0, result = (long)(call), printf("%s = %ld, errno %d\n", #call, result, errno))
static long result;

static long size_of(const char *path) {
  struct stat status;
  return stat(path, &status) ? -1 : status.st_size;
}

int main(void) {
  static char big[20000];
  char line[16];
  FILE *f = fopen("a.txt", "w");
  SHOW(fprintf(f, "12 ab\r\nsecond line, which is long\nlast"));
  SHOW(size_of("a.txt"));
  SHOW(fgetc(f));
  SHOW(ferror(f));
  SHOW(ftell(f));
  SHOW(fclose(f));

  f = fopen("./a.txt", "r");
  SHOW(fputc('x', f));
  clearerr(f);
  while (fgets(line, sizeof line, f)) printf("%zu at %ld, end %d\n", strlen(line), ftell(f), feof(f));
  SHOW(ungetc('!', f));
  SHOW(feof(f));
  SHOW(ftell(f));
  SHOW(getc(f));
  SHOW(fseek(f, -1, SEEK_SET));
  SHOW(fseek(f, -4, SEEK_END));
  SHOW(fread(line, 3, 2, f));
  SHOW(feof(f));
  rewind(f);
  char *text = NULL;
  size_t room = 0;
  for (ssize_t length; (length = getline(&text, &room, f)) != -1;) printf("%zd of %zu\n", length, room);
  free(text);
  fclose(f);

  f = fopen("a.txt", "r+");
  fgetc(f);
  fseek(f, 0, SEEK_CUR);
  fputs("34", f);
  fseek(f, 50, SEEK_SET);
  fputc('z', f);
  rewind(f);
  SHOW(fread(big, 1, sizeof big, f));
  printf("%.5s %d %c\n", big, big[45], big[50]);
  fclose(f);

  f = fopen("a.txt", "a");
  SHOW(ftell(f));
  rewind(f);
  fputs("end", f);
  SHOW(ftell(f));
  f = freopen("a.txt", "a+", f);
  SHOW(fgetc(f));
  fclose(f);
  SHOW(fopen("a.txt", "wx") != NULL);
  SHOW(fopen("a.txt", "q") != NULL);

  // The buffer is emptied when glibc's is.
  int sizes[] = {10, 4086, 1, 5000, 9000, 4096, 3};
  f = fopen("b.bin", "wb");
  for (int i = 0; i < 7; i++) fwrite(big, 1, sizes[i], f), printf("%ld ", size_of("b.bin"));
  SHOW(fflush(NULL));
  SHOW(size_of("b.bin"));
  f = freopen("b.bin", "w", f);
  setvbuf(f, NULL, _IOLBF, 0);
  fputs("one\ntwo", f);
  SHOW(size_of("b.bin"));

  SHOW(rename("a.txt", "c.txt"));
  SHOW(remove("a.txt"));
  SHOW(remove("b.bin"));
  SHOW(fclose(f));
  int number = 0;
  freopen("c.txt", "r", stdin);
  SHOW(scanf("%d", &number) + number);
  SHOW(getchar());
  SHOW(remove("c.txt"));
  for (int code = 0; code < 42; code += 1) puts(strerror(code));
  return 0;
}
