// Engines and distributions, which give the same numbers as gcc's library.

namespace std {

// There is no entropy here: every run of a link must be the same.
struct random_device {
  typedef unsigned result_type;

  unsigned operator()() { return __entropy(); }
};

struct mt19937 {
  typedef unsigned long result_type;
  unsigned state[624];
  int index;

  explicit mt19937(unsigned long value = 5489) { seed(value); }

  void seed(unsigned long value = 5489) {
    state[0] = value;
    for (index = 1; index < 624; index++)
      state[index] = 1812433253 * (state[index - 1] ^ state[index - 1] >> 30) + index;
  }

  static constexpr unsigned long min() { return 0; }

  static constexpr unsigned long max() { return UINT_MAX; }

  unsigned long operator()() {
    int at = index % 624;
    index = at + 1;
    unsigned y = state[at] & 0x80000000 | state[index % 624] & 0x7fffffff;
    y = state[at] = state[(at + 397) % 624] ^ y >> 1 ^ (y & 1) * 0x9908b0df;
    y ^= y >> 11;
    y ^= y << 7 & 0x9d2c5680;
    y ^= y << 15 & 0xefc60000;
    return y ^ y >> 18;
  }

  void discard(unsigned long n) {
    while (n--)
      (*this)();
  }
};

template <long A>
struct __lehmer {
  typedef unsigned long result_type;
  unsigned long state;

  explicit __lehmer(unsigned long value = 1) { seed(value); }

  void seed(unsigned long value = 1) { state = value % INT_MAX ? value % INT_MAX : 1; }

  static constexpr unsigned long min() { return 1; }

  static constexpr unsigned long max() { return INT_MAX - 1; }

  unsigned long operator()() { return state = state * A % INT_MAX; }
};

typedef __lehmer<16807> minstd_rand0, default_random_engine;
typedef __lehmer<48271> minstd_rand;

// From 0 up to but not including 1: one draw for a float, and two for a double.
template <class T, class G>
T __canonical(G& engine) {
  double range = G::max() - G::min() + 1.0;
  T sum = engine() - G::min(), scale = range;
  if (sizeof(T) == 8) sum += (engine() - G::min()) * scale, scale *= range;
  return sum / scale < 1 ? sum / scale : 1 - numeric_limits<T>::epsilon() / 2;
}

// Draws a number from 0 to `most`. A 32-bit engine uses Lemire's method.
template <class G>
unsigned long __up_to(G& engine, unsigned long most) {
  unsigned long range = G::max() - G::min(), count = most + 1, value;
  if (most == range) return engine() - G::min();
  if (most > range) {
    unsigned long high;
    do
      high = (range + 1) * __up_to(engine, most / (range + 1)),
      value = high + (engine() - G::min());
    while (value > most || value < high);
    return value;
  }
  if (range == UINT_MAX) {
    do
      value = engine() * count;
    while ((unsigned)value < (range + 1) % count);
    return value >> 32;
  }
  do
    value = engine() - G::min();
  while (value >= range / count * count);
  return value / (range / count);
}

template <class T = int>
struct uniform_int_distribution {
  T low, high;

  explicit uniform_int_distribution(T low = 0, T high = numeric_limits<T>::max())
      : low(low), high(high) {}

  T min() const { return low; }

  T max() const { return high; }

  template <class G>
  T operator()(G& engine) const {
    return __up_to(engine, (unsigned long)high - low) + low;
  }
};

template <class T = double>
struct uniform_real_distribution {
  T low, high;

  explicit uniform_real_distribution(T low = 0, T high = 1) : low(low), high(high) {}

  T min() const { return low; }

  T max() const { return high; }

  template <class G>
  T operator()(G& engine) const {
    return __canonical<T>(engine) * (high - low) + low;
  }
};

struct bernoulli_distribution {
  double chance;

  explicit bernoulli_distribution(double chance = 0.5) : chance(chance) {}

  template <class G>
  bool operator()(G& engine) const {
    return __canonical<double>(engine) < chance;
  }
};

// Marsaglia's polar method, which makes two values at a time.
template <class T = double>
struct normal_distribution {
  T centre, spread, spare = 0;
  bool saved = false;

  explicit normal_distribution(T centre = 0, T spread = 1) : centre(centre), spread(spread) {}

  T mean() const { return centre; }

  T stddev() const { return spread; }

  template <class G>
  T operator()(G& engine) {
    if (!(saved = !saved)) return spare * spread + centre;
    T x, y, square;
    do
      x = 2 * __canonical<T>(engine) - 1.0, y = 2 * __canonical<T>(engine) - 1.0,
      square = x * x + y * y;
    while (square > 1 || square == 0);
    T factor = sqrt(-2 * log(square) / square);
    spare = x * factor;
    return y * factor * spread + centre;
  }
};

// While the engine's range allows, one draw places two elements.
template <class I, class G>
void shuffle(I first, I end, G&& engine) {
  unsigned long n = end - first, i = 1;
  if (n && (engine.max() - engine.min()) / n >= n) {
    if (n % 2 == 0) swap(first[i++], first[__up_to(engine, 1)]);
    for (; i < n; i += 2) {
      unsigned long both = __up_to(engine, (i + 1) * (i + 2) - 1);
      swap(first[i], first[both / (i + 2)]);
      swap(first[i + 1], first[both % (i + 2)]);
    }
  }
  for (; i < n; i++)
    swap(first[i], first[__up_to(engine, i)]);
}

} // namespace std
