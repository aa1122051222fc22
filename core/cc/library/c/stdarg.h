// <stdarg.h>. What these macros call is in varargs.h.

#define va_start(list, last) __va_begin(list, __builtin_variadic_arguments())
#define va_arg(list, type) (*(__typeof__(type)*)__va_take(list))
#define va_copy(to, from) ((void)(*(to) = *(from)))
#define va_end(list) ((void)(list))
