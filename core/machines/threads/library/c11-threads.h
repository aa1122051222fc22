// C11's <threads.h>, which gives Pthreads other names.

enum { thrd_success, thrd_busy, thrd_error, thrd_nomem, thrd_timedout };

enum { mtx_plain, mtx_recursive, mtx_timed };

typedef pthread_t thrd_t;
typedef pthread_mutex_t mtx_t;
typedef pthread_cond_t cnd_t;
typedef pthread_key_t tss_t;
typedef pthread_once_t once_flag;
typedef int (*thrd_start_t)(void*);
typedef void (*tss_dtor_t)(void*);

int __thrd_status(int error) {
  if (error == EBUSY) return thrd_busy;
  if (error == ETIMEDOUT) return thrd_timedout;
  return error ? thrd_error : thrd_success;
}

int thrd_create(thrd_t* thread, thrd_start_t function, void* argument) {
  return __runtime_create(thread, (void*)function, argument, 0);
}

int thrd_join(thrd_t thread, int* result) {
  void* returned = NULL;
  int error = pthread_join(thread, &returned);
  if (result && !error) *result = (int)(long)returned;
  return __thrd_status(error);
}

int thrd_detach(thrd_t thread) { return __thrd_status(pthread_detach(thread)); }

void thrd_exit(int result) { pthread_exit((void*)(long)result); }

thrd_t thrd_current() { return pthread_self(); }

int thrd_equal(thrd_t a, thrd_t b) { return a == b; }

int thrd_sleep(const timespec* time, timespec* left) { return nanosleep(time, left); }

void thrd_yield() { sched_yield(); }

int mtx_init(mtx_t* m, int type) {
  pthread_mutexattr_t kind = {type & mtx_recursive};
  return pthread_mutex_init(m, &kind);
}

int mtx_lock(mtx_t* m) { return __thrd_status(pthread_mutex_lock(m)); }

int mtx_trylock(mtx_t* m) { return __thrd_status(pthread_mutex_trylock(m)); }

int mtx_timedlock(mtx_t* m, const timespec* t) {
  return __thrd_status(pthread_mutex_timedlock(m, t));
}

int mtx_unlock(mtx_t* m) { return __thrd_status(pthread_mutex_unlock(m)); }

void mtx_destroy(mtx_t* m) { pthread_mutex_destroy(m); }

void call_once(once_flag* flag, void (*function)()) { pthread_once(flag, function); }

int cnd_init(cnd_t* c) { return pthread_cond_init(c, NULL); }

int cnd_signal(cnd_t* c) { return pthread_cond_signal(c); }

int cnd_broadcast(cnd_t* c) { return pthread_cond_broadcast(c); }

int cnd_wait(cnd_t* c, mtx_t* m) { return __thrd_status(pthread_cond_wait(c, m)); }

int cnd_timedwait(cnd_t* c, mtx_t* m, const timespec* t) {
  return __thrd_status(pthread_cond_timedwait(c, m, t));
}

void cnd_destroy(cnd_t* c) { pthread_cond_destroy(c); }

int tss_create(tss_t* key, tss_dtor_t destructor) {
  return __thrd_status(pthread_key_create(key, destructor));
}

void* tss_get(tss_t key) { return pthread_getspecific(key); }

int tss_set(tss_t key, void* value) { return __thrd_status(pthread_setspecific(key, value)); }

void tss_delete(tss_t key) { pthread_key_delete(key); }
