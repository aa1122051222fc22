// _Atomic types through C's own operators, and thread-local storage.
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>

struct node {
  int value;
  struct node* next;
};

struct stack {
  _Atomic(struct node*) top;
  atomic_size_t size;
};

_Atomic int count = 0;
_Atomic double sum = 0.5;
volatile atomic_bool go = ATOMIC_VAR_INIT(0);
_Thread_local int own = 3;
static __thread long steps;

void* work(void* argument) {
  struct stack* stack = argument;
  while (!go) {
  }
  for (int i = 0; i < 5; i++) {
    struct node* node = malloc(sizeof *node);
    node->value = own++;
    node->next = atomic_load(&stack->top);
    while (!atomic_compare_exchange_weak(&stack->top, &node->next, node)) {
    }
    ++stack->size;
    count += 2;
    sum += 0.25;
    steps++;
  }
  return (void*)(own + steps);
}

int main(void) {
  struct stack stack = {NULL, 0};
  pthread_t threads[3];
  own = 100;
  for (int i = 0; i < 3; i++)
    pthread_create(&threads[i], NULL, work, &stack);
  go = 1;
  for (int i = 0; i < 3; i++) {
    void* result;
    pthread_join(threads[i], &result);
    printf("%ld ", (long)result);
  }
  int total = 0;
  for (struct node* node = stack.top; node; node = node->next)
    total += node->value;
  atomic_int copy = count;
  copy = count;
  copy *= 2;
  printf("%d %d %zu %g %d %d %d\n", own, total, stack.size, sum, count, copy + 1, stack.top->value);
  return 0;
}
