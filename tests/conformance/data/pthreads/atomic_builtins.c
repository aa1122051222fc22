// gcc's atomic builtins: counters, a spin lock, a ticket lock and a message behind fences.
#include <pthread.h>
#include <stdio.h>

#define THREADS 4
long hits, guarded, ticketed;
unsigned char wrapped;
int spin, bits, largest, next_ticket, serving;
int message, posted;

void* work(void* argument) {
  int id = (int)(long)argument;
  for (int i = 0; i < 20; i++) {
    __atomic_fetch_add(&hits, 2, __ATOMIC_RELAXED);
    __sync_add_and_fetch(&wrapped, 7);

    while (__sync_lock_test_and_set(&spin, 1)) {
    }
    guarded += id;
    __sync_lock_release(&spin);

    int ticket = __atomic_fetch_add(&next_ticket, 1, __ATOMIC_RELAXED);
    while (__atomic_load_n(&serving, __ATOMIC_ACQUIRE) != ticket)
      sched_yield();
    ticketed++;
    __atomic_store_n(&serving, ticket + 1, __ATOMIC_RELEASE);
  }
  __sync_fetch_and_or(&bits, 1 << id);
  int seen = __atomic_load_n(&largest, __ATOMIC_RELAXED);
  while (seen < id * id && !__atomic_compare_exchange_n(&largest, &seen, id * id, 1, __ATOMIC_RELAXED, __ATOMIC_RELAXED)) {
  }

  if (id == 0) {
    message = 42;
    __atomic_thread_fence(__ATOMIC_RELEASE);
    __atomic_store_n(&posted, 1, __ATOMIC_RELAXED);
    return NULL;
  }
  while (!__atomic_load_n(&posted, __ATOMIC_RELAXED)) {
  }
  __atomic_thread_fence(__ATOMIC_ACQUIRE);
  return (void*)(long)message;
}

int main(void) {
  pthread_t threads[THREADS];
  for (long id = 0; id < THREADS; id++)
    pthread_create(&threads[id], NULL, work, (void*)id);
  for (int id = 0; id < THREADS; id++) {
    void* result;
    pthread_join(threads[id], &result);
    printf("%ld ", (long)result);
  }
  printf("\n%ld %d %ld %ld %d %d\n", hits, wrapped, guarded, ticketed, bits, largest);
  printf("%d ", __atomic_nand_fetch(&bits, 6, __ATOMIC_SEQ_CST));
  printf("%d ", __sync_val_compare_and_swap(&bits, -7, 3));
  printf("%d ", __sync_bool_compare_and_swap(&bits, -7, 4));
  printf("%d\n", __atomic_sub_fetch(&bits, 5, __ATOMIC_SEQ_CST));
  return 0;
}
