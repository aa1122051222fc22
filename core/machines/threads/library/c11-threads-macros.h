// The macros of <threads.h>.

#include <pthread.h>

#define ONCE_FLAG_INIT 0
#define TSS_DTOR_ITERATIONS PTHREAD_DESTRUCTOR_ITERATIONS
#ifndef __cplusplus
#define thread_local _Thread_local
#endif
