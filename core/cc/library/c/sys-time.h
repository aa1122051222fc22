// <sys/time.h>: arithmetic on a timeval.

#include <time.h>

#define timerisset(t) ((t)->tv_sec || (t)->tv_usec)
#define timerclear(t) ((t)->tv_sec = (t)->tv_usec = 0)
#define timercmp(a, b, is) \
  ((a)->tv_sec == (b)->tv_sec ? (a)->tv_usec is(b)->tv_usec : (a)->tv_sec is(b)->tv_sec)

// Declarations.

void timeradd(const timeval* a, const timeval* b, timeval* sum) {
  long microseconds = a->tv_usec + b->tv_usec;
  bool carries = microseconds >= 1000000;
  *sum = {a->tv_sec + b->tv_sec + carries, microseconds - 1000000 * carries};
}

void timersub(const timeval* a, const timeval* b, timeval* difference) {
  long microseconds = a->tv_usec - b->tv_usec;
  bool borrows = microseconds < 0;
  *difference = {a->tv_sec - b->tv_sec - borrows, microseconds + 1000000 * borrows};
}
