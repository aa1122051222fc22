// The rarer macros of <limits.h>.

#define PATH_MAX 4096
#define NAME_MAX 255
#define LINE_MAX 2048
#define HOST_NAME_MAX 64
#define MB_LEN_MAX 16
#define SSIZE_MAX LONG_MAX
#define LONG_LONG_MIN LLONG_MIN
#define LONG_LONG_MAX LLONG_MAX
#define ULONG_LONG_MAX ULLONG_MAX
