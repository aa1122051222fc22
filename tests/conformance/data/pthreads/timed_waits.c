// Waits with deadlines: some are met, and some pass.
#include <errno.h>
#include <pthread.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER, busy = PTHREAD_MUTEX_INITIALIZER;
pthread_cond_t changed = PTHREAD_COND_INITIALIZER;
int ready;

struct timespec after(long milliseconds) {
  struct timespec t;
  clock_gettime(CLOCK_REALTIME, &t);
  t.tv_nsec += milliseconds * 1000000;
  t.tv_sec += t.tv_nsec / 1000000000;
  t.tv_nsec %= 1000000000;
  return t;
}

void* helper(void* unused) {
  struct timespec soon = after(5), late = after(20000);
  printf("busy: %d\n", pthread_mutex_timedlock(&busy, &soon) == ETIMEDOUT);
  pthread_mutex_lock(&lock);
  ready = 1;
  pthread_cond_signal(&changed);
  pthread_mutex_unlock(&lock);
  printf("freed: %d\n", pthread_mutex_timedlock(&busy, &late));
  pthread_mutex_unlock(&busy);
  return NULL;
}

int main(void) {
  time_t start = time(NULL);
  struct timespec soon = after(5), late = after(20000);
  pthread_mutex_lock(&busy);
  pthread_mutex_lock(&lock);
  printf("alone: %d\n", pthread_cond_timedwait(&changed, &lock, &soon) == ETIMEDOUT);
  pthread_t thread;
  pthread_create(&thread, NULL, helper, NULL);
  int error = 0;
  while (!ready && !error)
    error = pthread_cond_timedwait(&changed, &lock, &late);
  pthread_mutex_unlock(&lock);
  printf("signalled: %d\n", error);
  usleep(2000);
  pthread_mutex_unlock(&busy);
  pthread_join(thread, NULL);
  printf("quick: %d\n", time(NULL) - start < 10);
  return 0;
}
