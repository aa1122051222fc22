// The everyday parts of <pthread.h> and <semaphore.h>. The machine knows a lock by its address;
// reading its one member checks the pointer.

typedef unsigned long pthread_t;
int __runtime_create(pthread_t* thread, void* function, void* argument, int detached);
int __runtime_join(pthread_t thread, void** result);
int __runtime_detach(pthread_t thread);
typedef void* (*__thread_function)(void*);
__thread_function __runtime_finish(void* result);
pthread_t __runtime_self();
void __runtime_yield(long nanoseconds);
void __runtime_reset(const void* gate, long count);
int __runtime_lock(const void* gate, int kind);
int __runtime_try_lock(const void* gate, int kind);
int __runtime_unlock(const void* gate);
int __runtime_holds(const void* gate);
int __runtime_sleep_on(const void* gate, const void* lock);
void __runtime_signal(const void* gate, int all);
int __runtime_down(const void* gate);
int __runtime_try_down(const void* gate);
void __runtime_up(const void* gate);
int __runtime_count(const void* gate);
int __runtime_arrive(const void* gate);
// The next call, which must follow at once, gives up at this time with ETIMEDOUT.
void __runtime_until(long deadline);
void __runtime_atomic(long reads);
void __runtime_plain();

enum { PTHREAD_CREATE_JOINABLE, PTHREAD_CREATE_DETACHED };

enum { PTHREAD_SCOPE_SYSTEM, PTHREAD_SCOPE_PROCESS };

enum { PTHREAD_PROCESS_PRIVATE, PTHREAD_PROCESS_SHARED };

enum {
  PTHREAD_MUTEX_NORMAL,
  PTHREAD_MUTEX_RECURSIVE,
  PTHREAD_MUTEX_ERRORCHECK,
  __READER,
  PTHREAD_MUTEX_DEFAULT = 0
};

// Readers are ordered after the thread that initialised a static, and not after each other.
int __static_begin(long flag) {
  __runtime_lock((int*)flag, __READER);
  int ready = *(int*)flag;
  __runtime_unlock((int*)flag);
  if (ready) return 0;
  __runtime_lock((int*)flag, 0);
  ready = *(int*)flag;
  if (ready) __runtime_unlock((int*)flag);
  return !ready;
}

void __static_end(long flag) { __runtime_unlock((int*)flag); }

struct pthread_attr_t {
  int __detached;
  size_t __stack;
};

int pthread_attr_init(pthread_attr_t* a) {
  *a = {0, 8 << 20};
  return 0;
}

int pthread_attr_destroy(pthread_attr_t*) { return 0; }

int pthread_attr_setdetachstate(pthread_attr_t* a, int state) {
  a->__detached = state;
  return 0;
}

int pthread_attr_getdetachstate(const pthread_attr_t* a, int* state) {
  *state = a->__detached;
  return 0;
}

int pthread_attr_setstacksize(pthread_attr_t* a, size_t size) {
  if (size < PTHREAD_STACK_MIN) return EINVAL;
  a->__stack = size;
  return 0;
}

int pthread_attr_getstacksize(const pthread_attr_t* a, size_t* size) {
  *size = a->__stack;
  return 0;
}

int pthread_attr_setscope(pthread_attr_t*, int) { return 0; }

int pthread_create(pthread_t* t, const pthread_attr_t* a, void* (*f)(void*), void* x) {
  return __runtime_create(t, (void*)f, x, a && a->__detached);
}

int pthread_join(pthread_t thread, void** result) { return __runtime_join(thread, result); }

int pthread_detach(pthread_t thread) { return __runtime_detach(thread); }

// The call returns only if the thread has something to run first.
void pthread_exit(void* result) {
  while (true)
    __runtime_finish(result)(result);
}

pthread_t pthread_self() { return __runtime_self(); }

int pthread_equal(pthread_t a, pthread_t b) { return a == b; }

int sched_yield() {
  __runtime_yield(100);
  return 0;
}

struct pthread_mutexattr_t {
  int __kind;
};

int pthread_mutexattr_init(pthread_mutexattr_t* a) {
  a->__kind = 0;
  return 0;
}

int pthread_mutexattr_destroy(pthread_mutexattr_t*) { return 0; }

int pthread_mutexattr_settype(pthread_mutexattr_t* a, int kind) {
  a->__kind = kind;
  return 0;
}

struct pthread_mutex_t {
  int __kind;
};

int pthread_mutex_init(pthread_mutex_t* m, const pthread_mutexattr_t* a) {
  m->__kind = a ? a->__kind : 0;
  __runtime_reset(m, 0);
  return 0;
}

int pthread_mutex_destroy(pthread_mutex_t* m) {
  __runtime_reset(m, 0);
  return 0;
}

int pthread_mutex_lock(pthread_mutex_t* m) {
  return m->__kind == PTHREAD_MUTEX_ERRORCHECK && __runtime_holds(m) ? EDEADLK
                                                                     : __runtime_lock(m, m->__kind);
}

int pthread_mutex_trylock(pthread_mutex_t* m) {
  return __runtime_try_lock(m, m->__kind) ? 0 : EBUSY;
}

int pthread_mutex_unlock(pthread_mutex_t* m) {
  return m->__kind && !__runtime_holds(m) ? EPERM : __runtime_unlock(m);
}

typedef pthread_mutex_t pthread_spinlock_t, pthread_rwlock_t;

int pthread_spin_init(pthread_spinlock_t* m, int) { return pthread_mutex_init(m, NULL); }

int pthread_spin_destroy(pthread_spinlock_t* m) { return pthread_mutex_destroy(m); }

int pthread_spin_lock(pthread_spinlock_t* m) { return pthread_mutex_lock(m); }

int pthread_spin_trylock(pthread_spinlock_t* m) { return pthread_mutex_trylock(m); }

int pthread_spin_unlock(pthread_spinlock_t* m) { return pthread_mutex_unlock(m); }

int pthread_rwlock_init(pthread_rwlock_t* m, const void*) { return pthread_mutex_init(m, NULL); }

int pthread_rwlock_destroy(pthread_rwlock_t* m) { return pthread_mutex_destroy(m); }

int pthread_rwlock_wrlock(pthread_rwlock_t* m) { return pthread_mutex_lock(m); }

int pthread_rwlock_trywrlock(pthread_rwlock_t* m) { return pthread_mutex_trylock(m); }

int pthread_rwlock_rdlock(pthread_rwlock_t* m) { return __runtime_lock(m, m->__kind | __READER); }

int pthread_rwlock_tryrdlock(pthread_rwlock_t* m) {
  return __runtime_try_lock(m, m->__kind | __READER) ? 0 : EBUSY;
}

int pthread_rwlock_unlock(pthread_rwlock_t* m) { return pthread_mutex_unlock(m); }

struct pthread_cond_t {
  int __zero;
};

int pthread_cond_init(pthread_cond_t* c, const void*) {
  c->__zero = 0;
  return 0;
}

int pthread_cond_destroy(pthread_cond_t* c) {
  __runtime_reset(c, 0);
  return 0;
}

int pthread_cond_wait(pthread_cond_t* c, pthread_mutex_t* m) {
  __runtime_sleep_on(c + c->__zero, m);
  return pthread_mutex_lock(m);
}

int pthread_cond_signal(pthread_cond_t* c) {
  __runtime_signal(c + c->__zero, 0);
  return 0;
}

int pthread_cond_broadcast(pthread_cond_t* c) {
  __runtime_signal(c + c->__zero, 1);
  return 0;
}

struct pthread_barrier_t {
  int __zero;
};

int pthread_barrier_init(pthread_barrier_t* b, const void*, unsigned count) {
  b->__zero = 0;
  __runtime_reset(b, count);
  return count ? 0 : EINVAL;
}

int pthread_barrier_destroy(pthread_barrier_t*) { return 0; }

int pthread_barrier_wait(pthread_barrier_t* b) { return __runtime_arrive(b + b->__zero); }

struct sem_t {
  int __zero;
};

int sem_init(sem_t* s, int, unsigned count) {
  s->__zero = 0;
  __runtime_reset(s, count);
  return 0;
}

int sem_destroy(sem_t* s) {
  __runtime_reset(s, 0);
  return 0;
}

int sem_wait(sem_t* s) { return __runtime_down(s + s->__zero); }

int sem_trywait(sem_t* s) {
  if (__runtime_try_down(s + s->__zero) == 0) return 0;
  errno = EAGAIN;
  return -1;
}

int sem_post(sem_t* s) {
  __runtime_up(s + s->__zero);
  return 0;
}

int sem_getvalue(sem_t* s, int* count) {
  *count = __runtime_count(s);
  return 0;
}

typedef int pthread_once_t;

int pthread_once(pthread_once_t* once, void (*f)()) {
  if (!__static_begin((long)once)) return 0;
  f();
  *once = 1;
  __static_end((long)once);
  return 0;
}
