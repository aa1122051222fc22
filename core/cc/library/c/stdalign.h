// <stdalign.h>. In C++ these are keywords.

#ifndef __cplusplus
#define alignas _Alignas
#define alignof _Alignof
#endif
