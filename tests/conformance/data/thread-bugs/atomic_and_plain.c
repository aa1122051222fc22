// expect: data-race 7 14
// Only one of the two accesses is atomic.
#include <pthread.h>
int count;

void* add(void* unused) {
  __atomic_fetch_add(&count, 1, __ATOMIC_SEQ_CST);
  return NULL;
}

int main(void) {
  pthread_t thread;
  pthread_create(&thread, NULL, add, NULL);
  int seen = count;
  pthread_join(thread, NULL);
  return seen > 1;
}
