// The standard stream for input.
#include <istream>

namespace std {

__stdio_buffer __standard_input(stdin);
istream cin(&__standard_input);

} // namespace std
