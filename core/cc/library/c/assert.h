// <assert.h>. The macro itself is in macros.h.

#ifndef __cplusplus
#define static_assert _Static_assert
#endif

#ifdef NDEBUG
#undef assert
#define assert(...) ((void)0)
#endif
