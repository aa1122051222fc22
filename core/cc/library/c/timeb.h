// <sys/timeb.h>.

// Declarations.

struct timeb {
  time_t time;
  unsigned short millitm;
  short timezone, dstflag;
};

int ftime(timeb* now) {
  timeval exact;
  gettimeofday(&exact, NULL);
  *now = {exact.tv_sec, (unsigned short)(exact.tv_usec / 1000), 0, 0};
  return 0;
}
