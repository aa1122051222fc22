// C11's threads and atomics.
#include <stdatomic.h>
#include <stdio.h>
#include <threads.h>

atomic_int arrived;
atomic_long total;
atomic_flag gate = ATOMIC_FLAG_INIT;
mtx_t lock;
cnd_t opened;
once_flag once = ONCE_FLAG_INIT;
int is_open, table, flagged;

void prepare(void) { table = 100; }

int work(void* argument) {
  int id = *(int*)argument;
  call_once(&once, prepare);
  total += table;
  atomic_fetch_add_explicit(&total, id, memory_order_relaxed);
  while (atomic_flag_test_and_set_explicit(&gate, memory_order_acquire))
    thrd_yield();
  flagged++;
  atomic_flag_clear_explicit(&gate, memory_order_release);
  arrived++;
  mtx_lock(&lock);
  while (!is_open)
    cnd_wait(&opened, &lock);
  mtx_unlock(&lock);
  if (id == 2) thrd_exit(-2);
  return -10 * id;
}

int main(void) {
  thrd_t threads[3];
  int ids[3] = {1, 2, 3};
  mtx_init(&lock, mtx_plain);
  cnd_init(&opened);
  for (int i = 0; i < 3; i++)
    thrd_create(&threads[i], work, &ids[i]);
  while (arrived < 3) {
  }
  printf("%d %ld\n", flagged, atomic_load(&total));
  mtx_lock(&lock);
  is_open = 1;
  cnd_broadcast(&opened);
  mtx_unlock(&lock);
  for (int i = 0; i < 3; i++) {
    int result;
    thrd_join(threads[i], &result);
    printf("%d\n", result);
  }
  int expected = 4;
  printf("%d ", atomic_compare_exchange_strong(&arrived, &expected, 9));
  printf("%d\n", expected);
  return 0;
}
