// The rarer parts of <stdio.h>.

#define FILENAME_MAX 4096
#define FOPEN_MAX 16
#define P_tmpdir "/tmp"
#define getc_unlocked getc
#define fgetc_unlocked fgetc
#define getchar_unlocked getchar
#define putc_unlocked putc
#define fputc_unlocked fputc
#define putchar_unlocked putchar
#define fread_unlocked fread
#define fwrite_unlocked fwrite
#define fopen64 fopen
