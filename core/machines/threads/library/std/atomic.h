// The start of <atomic>. It goes on in atomic-functions.h, and atomic-classes.h closes the
// namespace.

#include <type_traits>

namespace std {

template <class T>
struct atomic;

// What an atomic's sum is counted in.
template <class T>
constexpr unsigned long __stride = 1;

template <class T>
constexpr unsigned long __stride<T*> = sizeof(T);

#define __ATOMIC atomic
#define __STRIDE(count) count* __stride<T>
