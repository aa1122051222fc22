// Headers that programs include and then use little or nothing of.
#include <bits/types/clock_t.h>
#include <netinet/in.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/timeb.h>
#include <sys/unistd.h>

int main(void) {
    struct timeb start, end;
    ftime(&start);
    usleep(3000);
    ftime(&end);
    printf("%d\n", (end.time - start.time) * 1000 + end.millitm - start.millitm >= 3);
    return 0;
}
