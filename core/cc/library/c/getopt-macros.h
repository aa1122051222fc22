// <getopt.h>. <unistd.h> has its functions too, but not these names.

#include <__getopt.h>

#define no_argument 0
#define required_argument 1
#define optional_argument 2
