// Threads are cancelled in a wait, in a sleep, at a test, and in the middle of a loop.
#include <pthread.h>
#include <semaphore.h>
#include <stdio.h>
#include <unistd.h>

pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
pthread_cond_t never = PTHREAD_COND_INITIALIZER;
sem_t started, cancelled;

void release(void* name) {
  printf("%s lets go\n", (char*)name);
  pthread_mutex_unlock(&lock);
}

void* waiter(void* unused) {
  char name[] = "waiter";
  pthread_mutex_lock(&lock);
  pthread_cleanup_push(release, name);
  sem_post(&started);
  for (;;)
    pthread_cond_wait(&never, &lock);
  pthread_cleanup_pop(0);
}

void* sleeper(void* unused) {
  sem_post(&started);
  sleep(1000);
  return NULL;
}

void* careful(void* unused) {
  pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, NULL);
  sem_post(&started);
  sem_wait(&cancelled);
  puts("careful finishes its job");
  pthread_setcancelstate(PTHREAD_CANCEL_ENABLE, NULL);
  pthread_testcancel();
  return NULL;
}

void* busy(void* unused) {
  pthread_setcanceltype(PTHREAD_CANCEL_ASYNCHRONOUS, NULL);
  sem_post(&started);
  for (;;) {
  }
}

int main(void) {
  void* (*jobs[])(void*) = {waiter, sleeper, careful, busy};
  sem_init(&started, 0, 0);
  sem_init(&cancelled, 0, 0);
  for (int i = 0; i < 4; i++) {
    pthread_t thread;
    void* result;
    pthread_create(&thread, NULL, jobs[i], NULL);
    sem_wait(&started);
    pthread_cancel(thread);
    if (jobs[i] == careful) sem_post(&cancelled);
    pthread_join(thread, &result);
    printf("%d %d\n", i, result == PTHREAD_CANCELED);
  }
  return pthread_mutex_trylock(&lock);
}
