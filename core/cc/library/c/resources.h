// <sys/resource.h>, <sys/times.h> and <sys/sysinfo.h>. All time counts as the user's.

#define RUSAGE_SELF 0
#define RUSAGE_CHILDREN (-1)

// Declarations.

// Only the times are kept. The other counts are 0, as Linux leaves those that it does not keep.
struct rusage {
  timeval ru_utime, ru_stime;
  long ru_maxrss, ru_ixrss, ru_idrss, ru_isrss, ru_minflt, ru_majflt, ru_nswap, ru_inblock,
      ru_oublock, ru_msgsnd, ru_msgrcv, ru_nsignals, ru_nvcsw, ru_nivcsw;
};

int getrusage(int who, rusage* usage) {
  long microseconds = who == RUSAGE_SELF ? clock() : 0;
  memset(usage, 0, sizeof(rusage));
  usage->ru_utime = {microseconds / 1000000, microseconds % 1000000};
  return 0;
}

struct tms {
  clock_t tms_utime, tms_stime, tms_cutime, tms_cstime;
};

// A tick is a hundredth of a second.
clock_t times(tms* usage) {
  if (usage) *usage = {clock() / 10000, 0, 0, 0};
  return __wall_time() / 10000000;
}

int get_nprocs() { return __processors(); }

int get_nprocs_conf() { return __processors(); }
