// expect: data-race 9 19
// A relaxed flag orders nothing else.
#include <pthread.h>
#include <stdatomic.h>
int message;
atomic_int posted;

void* post(void* unused) {
  message = 42;
  atomic_store_explicit(&posted, 1, memory_order_relaxed);
  return NULL;
}

int main(void) {
  pthread_t thread;
  pthread_create(&thread, NULL, post, NULL);
  while (!atomic_load_explicit(&posted, memory_order_acquire)) {
  }
  int seen = message;
  pthread_join(thread, NULL);
  return seen - 42;
}
