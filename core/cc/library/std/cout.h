// The standard streams for output.
#include <ostream>

namespace std {

__stdio_buffer __standard_output(stdout), __standard_error(stderr);
ostream cout(&__standard_output), cerr(&__standard_error), clog(&__standard_error);

} // namespace std
