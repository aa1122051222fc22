// What runs as a thread ends: cleanup handlers, and then the destructors of keys.
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

pthread_key_t key;
pthread_once_t once = PTHREAD_ONCE_INIT;

void drop(void* value) {
  printf("drop %d\n", *(int*)value);
  free(value);
}

void make_key(void) { pthread_key_create(&key, drop); }

void say(void* text) { printf("%s\n", (char*)text); }

void* work(void* argument) {
  long id = (long)argument;
  pthread_once(&once, make_key);
  printf("fresh %d\n", pthread_getspecific(key) == NULL);
  int* own = malloc(sizeof *own);
  *own = 10 * id;
  pthread_setspecific(key, own);
  char text[] = "outer";
  pthread_cleanup_push(say, text);
  pthread_cleanup_push(say, (void*)"inner");
  if (id == 1) pthread_exit((void*)7);
  pthread_cleanup_pop(1);
  pthread_cleanup_pop(0);
  return (void*)(long)*(int*)pthread_getspecific(key);
}

int main(void) {
  for (long id = 0; id < 3; id++) {
    pthread_t thread;
    void* result;
    pthread_create(&thread, NULL, work, (void*)id);
    pthread_join(thread, &result);
    printf("joined %ld\n", (long)result);
  }
  return pthread_key_delete(key);
}
