// <stdio.h>. A FILE* is a number that only the machine understands.

struct FILE;
typedef long fpos_t;

FILE* fopen(const char* path, const char* mode);
FILE* freopen(const char* path, const char* mode, FILE* stream);
FILE* fdopen(int descriptor, const char* mode);
FILE* tmpfile();
int fclose(FILE* stream);
int fflush(FILE* stream);
int setvbuf(FILE* stream, char* buffer, int mode, size_t size);
int fileno(FILE* stream);
int feof(FILE* stream);
int ferror(FILE* stream);
void clearerr(FILE* stream);
int fseek(FILE* stream, long distance, int whence);
int fseeko(FILE* stream, off_t distance, int whence);
long ftell(FILE* stream);
off_t ftello(FILE* stream);

BOTH int printf(const char* format, ...);
int fprintf(FILE* stream, const char* format, ...);
int sprintf(char* buffer, const char* format, ...);
int snprintf(char* buffer, size_t size, const char* format, ...);
int scanf(const char* format, ...);
int fscanf(FILE* stream, const char* format, ...);
int sscanf(const char* text, const char* format, ...);

size_t fread(void* to, size_t size, size_t count, FILE* stream);
size_t fwrite(const void* from, size_t size, size_t count, FILE* stream);
int getchar();
int fgetc(FILE* stream);
int getc(FILE* stream);
int ungetc(int c, FILE* stream);
char* fgets(char* line, int size, FILE* stream);
ssize_t getdelim(char** line, size_t* size, int delimiter, FILE* stream);

// These return the next byte of standard input or of a stream, and leave it there.
int __peek();
int __peek_stream(FILE* stream);

// Writes text. Returns its length, or EOF.
long __write(FILE* stream, const char* bytes, size_t count);

int rename(const char* from, const char* to);
int unlink(const char* path);
int rmdir(const char* path);

int fputc(int c, FILE* stream) {
  char byte = c;
  return __write(stream, &byte, 1) == EOF ? EOF : (unsigned char)byte;
}

int putc(int c, FILE* stream) { return fputc(c, stream); }

int putchar(int c) { return fputc(c, stdout); }

int fputs(const char* text, FILE* stream) {
  return __write(stream, text, strlen(text)) == EOF ? EOF : 1;
}

int puts(const char* text) { return printf("%s\n", text); }

ssize_t getline(char** line, size_t* size, FILE* stream) {
  return getdelim(line, size, '\n', stream);
}

char* gets(char* line) {
  if (!fgets(line, INT_MAX, stdin)) return NULL;
  line[strcspn(line, "\n")] = 0;
  return line;
}

void setbuf(FILE* stream, char* buffer) {
  setvbuf(stream, buffer, buffer ? _IOFBF : _IONBF, BUFSIZ);
}

void setlinebuf(FILE* stream) { setvbuf(stream, NULL, _IOLBF, 0); }

void rewind(FILE* stream) {
  fseek(stream, 0, SEEK_SET);
  clearerr(stream);
}

int fgetpos(FILE* stream, fpos_t* position) { return (*position = ftell(stream)) < 0 ? -1 : 0; }

int fsetpos(FILE* stream, const fpos_t* position) { return fseek(stream, *position, SEEK_SET); }

int remove(const char* path) {
  const int is_directory = 21;
  if (unlink(path) == 0) return 0;
  return errno == is_directory ? rmdir(path) : -1;
}

// This is Microsoft's.
int fopen_s(FILE** stream, const char* path, const char* mode) {
  *stream = fopen(path, mode);
  return *stream ? 0 : errno;
}
