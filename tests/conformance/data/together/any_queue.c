// A producer and a consumer. The main thread ends first, and the process goes on.
#include <pthread.h>
#include <stdio.h>

pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
pthread_cond_t changed = PTHREAD_COND_INITIALIZER;
int slot;

void* consume(void* unused) {
  int sum = 0;
  for (int i = 0; i < 30; i++) {
    pthread_mutex_lock(&lock);
    while (!slot) pthread_cond_wait(&changed, &lock);
    sum += slot, slot = 0;
    pthread_cond_signal(&changed);
    pthread_mutex_unlock(&lock);
  }
  printf("%d\n", sum);
  return unused;
}

int main(void) {
  pthread_t consumer;
  pthread_create(&consumer, NULL, consume, NULL);
  for (int i = 1; i <= 30; i++) {
    pthread_mutex_lock(&lock);
    while (slot) pthread_cond_wait(&changed, &lock);
    slot = i;
    pthread_cond_signal(&changed);
    pthread_mutex_unlock(&lock);
  }
  pthread_exit(NULL);
}
