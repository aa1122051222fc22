// The C library's types. In all of this folder, the machine provides what has no body.

#define BOTH __host__ __device__

typedef unsigned long size_t, uintptr_t, uint64_t, uintmax_t, ulong;
typedef long ssize_t, ptrdiff_t, intptr_t, int64_t, intmax_t, time_t, clock_t;
typedef unsigned uint32_t, uint;
typedef int int32_t, clockid_t;
typedef unsigned short uint16_t, ushort;
typedef short int16_t;
typedef unsigned char uint8_t;
typedef signed char int8_t;
typedef decltype(nullptr) nullptr_t;
typedef unsigned long uint_least64_t, uint_fast16_t, uint_fast32_t, uint_fast64_t, u_int64_t,
    u_long;
typedef long int_least64_t, int_fast16_t, int_fast32_t, int_fast64_t, off_t, off64_t, suseconds_t;
typedef unsigned uint_least32_t, u_int32_t, u_int, mode_t, useconds_t;
typedef int int_least32_t, pid_t;
typedef unsigned short uint_least16_t, u_int16_t, u_short;
typedef short int_least16_t;
typedef unsigned char uint_least8_t, uint_fast8_t, u_int8_t, u_char;
typedef signed char int_least8_t, int_fast8_t;

int* __errno_location();

// Stops the run as unsupported.
void __unsupported(const char* what);

typedef __int128 __int128_t;
typedef unsigned __int128 __uint128_t;
