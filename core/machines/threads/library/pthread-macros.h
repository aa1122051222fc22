// The macros of <pthread.h> and <sched.h> that only some programs need.

#define PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP {PTHREAD_MUTEX_RECURSIVE}
#define PTHREAD_ERRORCHECK_MUTEX_INITIALIZER_NP {PTHREAD_MUTEX_ERRORCHECK}
#define PTHREAD_MUTEX_RECURSIVE_NP PTHREAD_MUTEX_RECURSIVE
#define PTHREAD_MUTEX_ERRORCHECK_NP PTHREAD_MUTEX_ERRORCHECK
#define PTHREAD_CANCELED ((void*)-1)
#ifdef __cplusplus
#define pthread_cancel __refuse_to_cancel
#else
#define pthread_cancel __cancel_thread
#endif
#define PTHREAD_KEYS_MAX 1024
#define PTHREAD_DESTRUCTOR_ITERATIONS 4
#define pthread_cleanup_push(function, argument) \
  do {                                           \
    __cleanup __pushed;                          \
    __push_cleanup(&__pushed, function, argument);
#define pthread_cleanup_pop(runs) \
  __pop_cleanup(runs);            \
  }                               \
  while (0)

#define CPU_SETSIZE 1024
#define CPU_ZERO(set) ((void)memset(set, 0, sizeof(cpu_set_t)))
#define CPU_SET(cpu, set) __put_cpu(cpu, set, 1)
#define CPU_CLR(cpu, set) __put_cpu(cpu, set, 0)
#define CPU_ISSET(cpu, set) __has_cpu(cpu, set)
#define CPU_COUNT(set) __count_cpus(set)
