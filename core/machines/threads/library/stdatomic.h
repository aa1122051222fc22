// <stdatomic.h>, which atomic-functions.h completes.

struct atomic_flag {
  bool __value;
};

#define __ATOMIC __atomic
// gcc moves an atomic pointer by bytes here, though not with `+=`.
#define __STRIDE(count) count
