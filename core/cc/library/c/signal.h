// <signal.h>. The only signals are those that the program raises itself.

#define SIGHUP 1
#define SIGINT 2
#define SIGQUIT 3
#define SIGILL 4
#define SIGTRAP 5
#define SIGABRT 6
#define SIGBUS 7
#define SIGFPE 8
#define SIGKILL 9
#define SIGUSR1 10
#define SIGSEGV 11
#define SIGUSR2 12
#define SIGPIPE 13
#define SIGALRM 14
#define SIGTERM 15
#define SIGCHLD 17
#define SIGCONT 18
#define SIGSTOP 19
#define SIGTSTP 20
#define NSIG 65
#define SI_TKILL (-6)
#define SA_SIGINFO 4
#define SA_RESTART 0x10000000
#define SA_NODEFER 0x40000000
#define SA_RESETHAND 0x80000000
#define SIG_ERR ((sighandler_t) - 1L)
#define SIG_DFL ((sighandler_t)0)
#define SIG_IGN ((sighandler_t)1L)

// Declarations.

typedef int sig_atomic_t;
typedef void (*sighandler_t)(int);

struct sigset_t {
  unsigned long __bits[16];
};

struct siginfo_t {
  int si_signo, si_errno, si_code;
};

struct sigaction {
  union {
    sighandler_t sa_handler;
    void (*sa_sigaction)(int, siginfo_t*, void*);
  };

  sigset_t sa_mask;
  int sa_flags;
};

struct sigaction __signal_actions[NSIG];

bool __is_signal(int number) {
  if (number >= 1 && number < NSIG) return true;
  errno = EINVAL;
  return false;
}

int sigemptyset(sigset_t* set) {
  *set = {};
  return 0;
}

int sigfillset(sigset_t* set) {
  *set = {{~0UL}};
  return 0;
}

int sigaddset(sigset_t* set, int number) {
  if (!__is_signal(number)) return -1;
  set->__bits[0] |= 1UL << (number - 1);
  return 0;
}

int sigdelset(sigset_t* set, int number) {
  if (!__is_signal(number)) return -1;
  set->__bits[0] &= ~(1UL << (number - 1));
  return 0;
}

int sigismember(const sigset_t* set, int number) {
  return __is_signal(number) ? set->__bits[0] >> (number - 1) & 1 : -1;
}

int sigaction(int number, const struct sigaction* action, struct sigaction* previous) {
  if (!__is_signal(number) || action && (number == SIGKILL || number == SIGSTOP)) {
    errno = EINVAL;
    return -1;
  }
  struct sigaction old = __signal_actions[number];
  if (action) __signal_actions[number] = *action;
  if (previous) *previous = old;
  return 0;
}

sighandler_t signal(int number, sighandler_t handler) {
  struct sigaction action = {}, previous;
  action.sa_handler = handler;
  action.sa_flags = SA_RESTART;
  return sigaction(number, &action, &previous) ? SIG_ERR : previous.sa_handler;
}

// The signals that wait while the thread's present handler runs, and those of them that have come.
thread_local unsigned long __blocked_signals, __pending_signals;

int raise(int number);

void __handle_signal(int number) {
  struct sigaction action = __signal_actions[number];
  if (action.sa_flags & SA_RESETHAND) __signal_actions[number].sa_handler = SIG_DFL;
  if (!(action.sa_flags & SA_NODEFER)) sigaddset(&action.sa_mask, number);
  unsigned long outer = __blocked_signals;
  __blocked_signals |= action.sa_mask.__bits[0];
  siginfo_t info = {number, 0, SI_TKILL};
  if (action.sa_flags & SA_SIGINFO)
    action.sa_sigaction(number, &info, NULL);
  else
    action.sa_handler(number);
  __blocked_signals = outer;
  while (unsigned long due = __pending_signals & ~outer) {
    __pending_signals ^= due & -due;
    raise(__builtin_ctzl(due) + 1);
  }
}

int raise(int number) {
  if (number == 0) return 0;
  if (!__is_signal(number)) return -1;
  unsigned long bit = 1UL << (number - 1);
  if (__blocked_signals & bit && number != SIGKILL) {
    __pending_signals |= bit;
    return 0;
  }
  sighandler_t handler = __signal_actions[number].sa_handler;
  if (handler == SIG_IGN) return 0;
  if (handler != SIG_DFL) {
    __handle_signal(number);
    return 0;
  }
  if (number == SIGABRT) abort();
  if (number == SIGSTOP || number == SIGTSTP) __unsupported("SIGSTOP");
  // A shell gives this status to a process that a signal has ended.
  if (number != SIGCHLD && number != SIGCONT) _exit(128 + number);
  return 0;
}
