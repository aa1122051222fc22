#include <stdio.h>
#include <pthread.h>

int balance = 0;

// += is a read and then a write. Let both threads
// read before either writes, and a deposit is lost.
void* deposit(void* unused) {
  for (int i = 0; i < 3; i++)
    balance += 10;
  return NULL;
}

int main() {
  pthread_t a, b;
  pthread_create(&a, NULL, deposit, NULL);
  pthread_create(&b, NULL, deposit, NULL);
  pthread_join(a, NULL);
  pthread_join(b, NULL);
  printf("balance %d, and it should be 60\n", balance);
}
