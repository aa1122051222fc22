// Clocks, and sleeping.

// Nanoseconds of simulated time. The calendar starts on 1 January 2024.
long __now();
// This is the same by the calendar, in which each rank starts at a moment of its own.
long __wall_time();
void __wait(long nanoseconds);
const long __epoch = 1704067200;

BOTH clock_t clock();

// The time stamp counter ticks once a nanosecond, as /proc/cpuinfo says.
unsigned long long __builtin_ia32_rdtsc() { return __now(); }

// This is `rdtsc` in inline assembly. Each argument points to an output, or is 0 if there is none.
template <class Low, class High>
void __read_time_stamp(Low low, High high) {
  unsigned long ticks = __now();
  if constexpr (!__is_same(Low, int)) *low = (unsigned)ticks;
  if constexpr (!__is_same(High, int)) *high = ticks >> 32;
}

struct timeval {
  long tv_sec, tv_usec;
};

struct timespec {
  long tv_sec, tv_nsec;
};

struct timezone {
  int tz_minuteswest, tz_dsttime;
};

int clock_gettime(clockid_t kind, timespec* t) {
  long now =
      kind == CLOCK_PROCESS_CPUTIME_ID ? clock() * 1000 : __epoch * 1000000000 + __wall_time();
  *t = {now / 1000000000, now % 1000000000};
  return 0;
}

int clock_getres(clockid_t kind, timespec* t) {
  if (t) *t = {0, kind == CLOCK_PROCESS_CPUTIME_ID ? 1000 : 1};
  return 0;
}

int timespec_get(timespec* t, int base) {
  if (base != TIME_UTC) return 0;
  clock_gettime(CLOCK_REALTIME, t);
  return base;
}

int gettimeofday(timeval* t, void*) {
  long now = __wall_time() / 1000;
  *t = {__epoch + now / 1000000, now % 1000000};
  return 0;
}

time_t time(time_t* t) {
  time_t now = __epoch + __wall_time() / 1000000000;
  if (t) *t = now;
  return now;
}

double difftime(time_t a, time_t b) { return a - b; }

unsigned sleep(unsigned seconds) {
  __wait(seconds * 1000000000L);
  return 0;
}

int usleep(unsigned microseconds) {
  __wait(microseconds * 1000L);
  return 0;
}

int nanosleep(const timespec* t, timespec*) {
  if (t->tv_sec < 0 || t->tv_nsec < 0 || t->tv_nsec >= 1000000000) {
    errno = EINVAL;
    return -1;
  }
  __wait(t->tv_sec * 1000000000 + t->tv_nsec);
  return 0;
}
