#include <stdio.h>
#include <pthread.h>
#define SEATS 3

pthread_mutex_t chopstick[SEATS];

// Each takes the left chopstick, and then the right.
// Make one of them take the right first.
void* dine(void* seat) {
  long left = (long)seat, right = (left + 1) % SEATS;
  pthread_mutex_lock(&chopstick[left]);
  printf("seat %ld has one\n", left);
  pthread_mutex_lock(&chopstick[right]);
  printf("seat %ld eats\n", left);
  pthread_mutex_unlock(&chopstick[right]);
  pthread_mutex_unlock(&chopstick[left]);
  return NULL;
}

int main() {
  pthread_t diner[SEATS];
  for (long i = 0; i < SEATS; i++)
    pthread_create(&diner[i], NULL, dine, (void*)i);
  for (int i = 0; i < SEATS; i++) pthread_join(diner[i], NULL);
}
