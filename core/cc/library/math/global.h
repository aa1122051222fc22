// <math.h> is <cmath>, with its overloads outside std too.

#include <cmath>

// Declarations.

#define GLOBAL(name) using std::name;
UNARY_MATHS(GLOBAL)
BINARY_MATHS(GLOBAL)
SPECIAL_MATHS(GLOBAL)
#undef GLOBAL

using std::abs;
using std::fma;
using std::frexp;
using std::ilogb;
using std::ldexp;
using std::llrint;
using std::llround;
using std::lrint;
using std::lround;
using std::modf;
using std::nextafter;
using std::remquo;
using std::scalbn;
