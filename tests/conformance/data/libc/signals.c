// Handlers that sigaction installs, and the signals that wait while one runs.
#include <signal.h>
#include <stdio.h>

static void plain(int number) { printf("plain %d\n", number); }

static void informed(int number, siginfo_t *info, void *context) {
    raise(SIGUSR2);
    raise(SIGINT);
    printf("informed %d %d\n", number, info->si_signo);
}

int main(void) {
    struct sigaction action, previous;
    action.sa_sigaction = informed;
    action.sa_flags = SA_SIGINFO | SA_RESETHAND;
    sigemptyset(&action.sa_mask);
    sigaddset(&action.sa_mask, SIGUSR2);
    printf("%d\n", sigaction(SIGUSR1, &action, NULL));
    printf("%d\n", sigaction(SIGKILL, &action, NULL));
    signal(SIGUSR2, plain);
    signal(SIGINT, plain);
    raise(SIGUSR1);
    sigaction(SIGUSR1, NULL, &previous);
    printf("%d %d\n", previous.sa_handler == SIG_DFL, sigismember(&action.sa_mask, SIGUSR2));
    return 0;
}
