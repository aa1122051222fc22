// The parts of <pthread.h>, <semaphore.h> and <sched.h> that only some programs need. The rest is
// in threads.h.

void __push_cleanup(__cleanup* handler, void (*function)(void*), void* argument) {
  *handler = {function, argument, __own_data()->handlers};
  __own_data()->handlers = handler;
  __runtime_at_finish(__end_thread);
}

int pthread_yield() { return sched_yield(); }

int pthread_mutexattr_gettype(const pthread_mutexattr_t* a, int* kind) {
  *kind = a->__kind;
  return 0;
}

// Cancelling.
int __runtime_cancel(pthread_t thread, __thread_function stop);
int __runtime_cancel_mode(int is_type, int value);
void __runtime_test_cancel();

enum { PTHREAD_CANCEL_ENABLE, PTHREAD_CANCEL_DISABLE };

enum { PTHREAD_CANCEL_DEFERRED, PTHREAD_CANCEL_ASYNCHRONOUS };

void* __stop_thread(void* mutex) {
  if (mutex) pthread_mutex_lock((pthread_mutex_t*)mutex);
  return PTHREAD_CANCELED;
}

int __cancel_thread(pthread_t thread) { return __runtime_cancel(thread, __stop_thread); }

// In C++ the thread's objects would have to be destroyed. Only a call that is made is refused,
// since the book.h of "CUDA by Example" has one that its programs never reach.
int __refuse_to_cancel(pthread_t) {
  __unsupported("pthread_cancel");
  return 0;
}

void pthread_testcancel() { __runtime_test_cancel(); }

int __set_cancel_mode(int is_type, int value, int* old) {
  if (value != 0 && value != 1) return EINVAL;
  int was = __runtime_cancel_mode(is_type, value);
  if (old) *old = was;
  // A request that is pending is met at once if cancelling is now asynchronous.
  int type = __runtime_cancel_mode(1, PTHREAD_CANCEL_DEFERRED);
  __runtime_cancel_mode(1, type);
  if (type == PTHREAD_CANCEL_ASYNCHRONOUS) pthread_testcancel();
  return 0;
}

int pthread_setcancelstate(int state, int* old) { return __set_cancel_mode(0, state, old); }

int pthread_setcanceltype(int type, int* old) { return __set_cancel_mode(1, type, old); }

// Keys. A thread's value counts only if it was set since its key was last created.
typedef unsigned pthread_key_t;

struct __key {
  long generation;
  bool is_used;
  void (*destructor)(void*);
};

struct __key_value {
  long generation;
  void* value;
};

__key __keys[PTHREAD_KEYS_MAX];
__key_value __first_key_values[PTHREAD_KEYS_MAX];

__key_value* __key_values() { return (__key_value*)__runtime_own((long)__first_key_values); }

bool __is_key(pthread_key_t key) { return key < PTHREAD_KEYS_MAX && __keys[key].is_used; }

int pthread_key_create(pthread_key_t* key, void (*destructor)(void*)) {
  for (unsigned index = 0; index < PTHREAD_KEYS_MAX; index++) {
    __key* found = &__keys[index];
    if (__atomic_test_and_set(&found->is_used, __ATOMIC_RELAXED)) continue;
    found->generation++;
    found->destructor = destructor;
    *key = index;
    return 0;
  }
  return EAGAIN;
}

int pthread_key_delete(pthread_key_t key) {
  if (!__is_key(key)) return EINVAL;
  __keys[key].is_used = false;
  return 0;
}

void* pthread_getspecific(pthread_key_t key) {
  if (!__is_key(key)) return NULL;
  __key_value* own = __key_values() + key;
  return own->generation == __keys[key].generation ? own->value : NULL;
}

void __destroy_keys() {
  for (int round = 0; round < PTHREAD_DESTRUCTOR_ITERATIONS; round++)
    for (unsigned key = 0; key < PTHREAD_KEYS_MAX && __keys[key].generation; key++) {
      void* value = pthread_getspecific(key);
      if (!value) continue;
      __key_values()[key].value = NULL;
      if (__keys[key].destructor) __keys[key].destructor(value);
    }
}

int pthread_setspecific(pthread_key_t key, const void* value) {
  if (!__is_key(key)) return EINVAL;
  __key_values()[key] = {__keys[key].generation, (void*)value};
  __own_data()->destroy_keys = __destroy_keys;
  __runtime_at_finish(__end_thread);
  return 0;
}

// Timed waits. Every clock reads the same, so it does not matter which a condition uses.
struct pthread_condattr_t {
  int __clock;
};

int pthread_condattr_init(pthread_condattr_t*) { return 0; }

int pthread_condattr_destroy(pthread_condattr_t*) { return 0; }

int pthread_condattr_setclock(pthread_condattr_t*, clockid_t) { return 0; }

bool __is_time(const timespec* t) { return t->tv_nsec >= 0 && t->tv_nsec < 1000000000; }

long __deadline_of(const timespec* t) {
  const long far = 1L << 31;
  timespec now;
  clock_gettime(CLOCK_REALTIME, &now);
  long seconds = t->tv_sec < 0 ? -1 : t->tv_sec - now.tv_sec;
  return __now() + (seconds < far ? seconds : far) * 1000000000 + t->tv_nsec - now.tv_nsec;
}

int __lock_until(pthread_mutex_t* m, int kind, const timespec* t) {
  if (!__is_time(t)) return __runtime_try_lock(m, kind) ? 0 : EINVAL;
  __runtime_until(__deadline_of(t));
  return __runtime_lock(m, kind);
}

int pthread_mutex_timedlock(pthread_mutex_t* m, const timespec* t) {
  if (m->__kind == PTHREAD_MUTEX_ERRORCHECK && __runtime_holds(m)) return EDEADLK;
  return __lock_until(m, m->__kind, t);
}

int pthread_rwlock_timedwrlock(pthread_rwlock_t* m, const timespec* t) {
  return __lock_until(m, m->__kind, t);
}

int pthread_rwlock_timedrdlock(pthread_rwlock_t* m, const timespec* t) {
  return __lock_until(m, m->__kind | __READER, t);
}

int pthread_cond_timedwait(pthread_cond_t* c, pthread_mutex_t* m, const timespec* t) {
  if (!__is_time(t)) return EINVAL;
  c += c->__zero;
  __runtime_until(__deadline_of(t));
  int error = __runtime_sleep_on(c, m);
  pthread_mutex_lock(m);
  return error;
}

int sem_timedwait(sem_t* s, const timespec* t) {
  s += s->__zero;
  int error = 0;
  if (__is_time(t)) {
    __runtime_until(__deadline_of(t));
    error = __runtime_down(s);
  } else if (__runtime_try_down(s)) {
    error = EINVAL;
  }
  if (error) errno = error;
  return error ? -1 : 0;
}

// Affinity. A thread's set is checked and kept, though any core may still run the thread.
struct cpu_set_t {
  unsigned long __bits[CPU_SETSIZE / 64];
};

int __has_cpu(size_t cpu, const cpu_set_t* set) {
  return cpu < CPU_SETSIZE && (set->__bits[cpu / 64] >> cpu % 64 & 1);
}

void __put_cpu(size_t cpu, cpu_set_t* set, int is_in) {
  if (cpu < CPU_SETSIZE && __has_cpu(cpu, set) != is_in) set->__bits[cpu / 64] ^= 1UL << cpu % 64;
}

int __count_cpus(const cpu_set_t* set) {
  int count = 0;
  for (int cpu = 0; cpu < CPU_SETSIZE; cpu++)
    count += __has_cpu(cpu, set);
  return count;
}

struct __affinity {
  pthread_t thread;
  cpu_set_t set;
};

// A thread's handle leaves its number, which is at most 256, as the remainder.
__affinity __affinities[257];

int pthread_setaffinity_np(pthread_t thread, size_t, const cpu_set_t* set) {
  cpu_set_t usable = {};
  for (int cpu = 0; cpu < omp_get_num_procs(); cpu++)
    __put_cpu(cpu, &usable, __has_cpu(cpu, set));
  if (!__count_cpus(&usable)) return EINVAL;
  __affinities[thread % 257] = {thread, usable};
  return 0;
}

int pthread_getaffinity_np(pthread_t thread, size_t, cpu_set_t* set) {
  const __affinity* kept = &__affinities[thread % 257];
  CPU_ZERO(set);
  for (int cpu = 0; cpu < omp_get_num_procs(); cpu++)
    __put_cpu(cpu, set, kept->thread != thread || __has_cpu(cpu, &kept->set));
  return 0;
}

const pthread_t __main_thread = pthread_self();

// The main thread has the number of its process.
pid_t gettid() { return getpid() + pthread_self() - __main_thread; }

int sched_setaffinity(pid_t, size_t size, const cpu_set_t* set) {
  int error = pthread_setaffinity_np(pthread_self(), size, set);
  if (error) errno = error;
  return error ? -1 : 0;
}

int sched_getaffinity(pid_t, size_t size, cpu_set_t* set) {
  return pthread_getaffinity_np(pthread_self(), size, set);
}
