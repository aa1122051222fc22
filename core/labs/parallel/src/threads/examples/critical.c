#include <stdio.h>

int steps(long n) {
  int count = 0;
  for (; n > 1; count++) n = n % 2 ? 3 * n + 1 : n / 2;
  return count;
}

// Only one thread at a time can be in the critical section.
// Move the call out of it, and see the waits shrink.
int main() {
  int longest = 0;
  #pragma omp parallel for schedule(static, 1)
  for (int n = 10; n < 26; n++) {
    #pragma omp critical
    {
      int length = steps(n);
      if (length > longest) longest = length;
    }
  }
  printf("longest chain: %d steps\n", longest);
}
