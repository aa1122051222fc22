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
#define SIG_ERR ((sighandler_t)-1L)
#define SIG_DFL ((sighandler_t)0)
#define SIG_IGN ((sighandler_t)1L)

// Declarations.

typedef int sig_atomic_t;
typedef void (*sighandler_t)(int);

sighandler_t __signal_handlers[NSIG];

sighandler_t signal(int number, sighandler_t handler) {
  if (number < 1 || number >= NSIG || number == SIGKILL || number == SIGSTOP) {
    errno = EINVAL;
    return SIG_ERR;
  }
  sighandler_t previous = __signal_handlers[number];
  __signal_handlers[number] = handler;
  return previous;
}

int raise(int number) {
  if (number < 0 || number >= NSIG) {
    errno = EINVAL;
    return -1;
  }
  sighandler_t handler = __signal_handlers[number];
  if (number == 0 || handler == SIG_IGN) return 0;
  if (handler != SIG_DFL) {
    handler(number);
    return 0;
  }
  if (number == SIGABRT) abort();
  if (number == SIGSTOP || number == SIGTSTP) __unsupported("SIGSTOP");
  // A shell gives this status to a process that a signal has ended.
  if (number != SIGCHLD && number != SIGCONT) _exit(128 + number);
  return 0;
}
