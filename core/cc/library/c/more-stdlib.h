// The rarer functions of <stdlib.h>, most of them generators with a state for each thread.

// Declarations.

void* valloc(size_t size) { return __malloc_aligned(size, 4096); }

void* reallocarray(void* old, size_t count, size_t size) {
  if (size && count > SIZE_MAX / size) {
    errno = ENOMEM;
    return NULL;
  }
  return realloc(old, count * size);
}

unsigned long __step48_in(unsigned short* parts) {
  unsigned long state = (unsigned long)parts[2] << 32 | (unsigned long)parts[1] << 16 | parts[0];
  __step48(&state);
  memcpy(parts, &state, 6);
  return state;
}

double erand48(unsigned short* state) { return __step48_in(state) / 281474976710656.0; }

long nrand48(unsigned short* state) { return __step48_in(state) >> 17; }

long jrand48(unsigned short* state) { return (int)(__step48_in(state) >> 16); }

unsigned short* seed48(unsigned short* seed) {
  static unsigned short previous[3];
  unsigned long state = __rand48;
  memcpy(&__rand48, seed, 6);
  return (unsigned short*)memcpy(previous, &state, 6);
}

struct drand48_data {
  unsigned long __state, __unused[2];
};

int srand48_r(long seed, drand48_data* data) {
  data->__state = __seed48(seed);
  return 0;
}

int drand48_r(drand48_data* data, double* result) {
  *result = __step48(&data->__state) / 281474976710656.0;
  return 0;
}

int lrand48_r(drand48_data* data, long* result) {
  *result = __step48(&data->__state) >> 17;
  return 0;
}

int mrand48_r(drand48_data* data, long* result) {
  *result = (int)(__step48(&data->__state) >> 16);
  return 0;
}

// A lagged Fibonacci generator on a ring of __length values. With none, it is linear congruential.
struct random_data {
  unsigned* state;
  int __length, __lag, __oldest;
};

int random_r(random_data* data, int32_t* result) {
  unsigned* ring = data->state;
  if (!data->__length) {
    *result = *ring = *ring * 1103515245 + 12345 & RAND_MAX;
    return 0;
  }
  int oldest = data->__oldest;
  ring[oldest] += ring[(oldest + data->__length - data->__lag) % data->__length];
  *result = ring[oldest] >> 1;
  data->__oldest = (oldest + 1) % data->__length;
  return 0;
}

int srandom_r(unsigned seed, random_data* data) {
  data->state[0] = seed ? seed : 1;
  for (int i = 1; i < data->__length; i++)
    data->state[i] = (16807L * (int)data->state[i - 1] % RAND_MAX + RAND_MAX) % RAND_MAX;
  data->__oldest = data->__lag;
  int32_t discarded;
  for (int i = 0; i < 10 * data->__length; i++)
    random_r(data, &discarded);
  return 0;
}

int initstate_r(unsigned seed, char* buffer, size_t size, random_data* data) {
  if (size < 8) {
    errno = EINVAL;
    return -1;
  }
  data->state = (unsigned*)buffer + 1;
  data->__length = size < 32 ? 0 : size < 64 ? 7 : size < 128 ? 15 : size < 256 ? 31 : 63;
  data->__lag = data->__length == 7 || data->__length == 31 ? 3 : 1;
  return srandom_r(seed, data);
}
