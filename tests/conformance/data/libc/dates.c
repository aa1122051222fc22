#include <sys/time.h>
#include <time.h>
#include "seeded.h"

int main(int argc, char **argv) {
  char line[400];
  is_verbose = argc > 1;
  setenv("TZ", "UTC", 1);
  for (int i = 0; i < 100; i++) {
    time_t time = 86400L * draw(80000) - 2000000000;
    time += draw(86400);
    struct tm date = *localtime(&time);
    strftime(line, sizeof line, "%A %B %c|%C %D %F %g %G %I %j %k %l %p %r %R %s %u %U %V %w %W %z %Z %-d %%", &date);
    note(line);
    date.tm_mon += draw(60) - 30;
    date.tm_mday -= draw(400);
    date.tm_min += 1000;
    time = mktime(&date);
    sprintf(line, "%ld %d %d %s", time, date.tm_yday, date.tm_wday, ctime(&time));
    note(line);
  }
  struct timeval a = {5, 100}, b = {2, 900000}, c;
  timersub(&a, &b, &c);
  printf("%ld %ld %d\n", c.tv_sec, c.tv_usec, timercmp(&a, &b, >));
  time_t zero = 0;
  printf("%zu\n", strftime(line, 10, "%F", gmtime(&zero)));
  return 0;
}
