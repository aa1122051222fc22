// The engines of <random>.
#include <limits>
#include <vector>

#define ENGINE_MEMBERS(Self, T, least, most, first_seed) \
  using result_type = T;                                 \
  static constexpr T default_seed = first_seed;          \
  Self() { seed(); }                                     \
  explicit Self(T value) { seed(value); }                \
  explicit Self(seed_seq& sequence) { seed(sequence); }  \
  static constexpr T min() { return least; }             \
  static constexpr T max() { return most; }              \
  void discard(unsigned long long n) {                   \
    while (n-- > 0)                                      \
      (*this)();                                         \
  }                                                      \
  bool operator!=(const Self& other) const { return !(*this == other); }

namespace std {

class random_device {
public:
  using result_type = unsigned;

  random_device() {}

  random_device(const random_device&) = delete;

  static constexpr unsigned min() { return 0; }

  static constexpr unsigned max() { return UINT_MAX; }

  double entropy() const noexcept { return 32; }

  unsigned operator()() { return __entropy(); }
};

class seed_seq {
  vector<unsigned> seeds;

public:
  using result_type = unsigned;

  seed_seq() {}

  template <class T>
  seed_seq(initializer_list<T> all) : seeds(all.begin(), all.end()) {}

  template <class I>
  seed_seq(I first, I last) : seeds(first, last) {}

  size_t size() const noexcept { return seeds.size(); }

  template <class O>
  void param(O out) const {
    std::copy(seeds.begin(), seeds.end(), out);
  }

  // The letters are those of the standard, in [rand.util.seedseq].
  template <class I>
  void generate(I out, I last) const {
    size_t n = last - out, s = seeds.size();
    if (n == 0) return;
    size_t t = n >= 623 ? 11 : n >= 68 ? 7 : n >= 39 ? 5 : n >= 7 ? 3 : (n - 1) / 2;
    size_t p = (n - t) / 2, q = p + t, m = std::max(s + 1, n);
    std::fill(out, last, 0x8b8b8b8b);
    for (size_t k = 0; k < m; k++) {
      unsigned mixed = out[k % n] ^ out[(k + p) % n] ^ out[(k + n - 1) % n];
      unsigned r1 = 1664525 * (mixed ^ mixed >> 27), r2 = r1 + (k == 0   ? s
                                                                : k <= s ? k % n + seeds[k - 1]
                                                                         : k % n);
      out[(k + p) % n] = unsigned(out[(k + p) % n] + r1);
      out[(k + q) % n] = unsigned(out[(k + q) % n] + r2);
      out[k % n] = r2;
    }
    for (size_t k = m; k < m + n; k++) {
      unsigned mixed = out[k % n] + out[(k + p) % n] + out[(k + n - 1) % n];
      unsigned r3 = 1566083941 * (mixed ^ mixed >> 27), r4 = r3 - k % n;
      out[(k + p) % n] ^= r3;
      out[(k + q) % n] ^= r4;
      out[k % n] = r4;
    }
  }
};

// A modulus of 0 stands for one more than T can hold.
template <class T, T A, T C, T M>
class linear_congruential_engine {
  T state;

  static constexpr T __reduced(unsigned long value) {
    if constexpr (M == 0)
      return value;
    else
      return value % M;
  }

  static_assert((M & (M - 1)) == 0 || A <= (ULONG_MAX - C) / (M - 1UL),
                "products of more than 64 bits are not supported");

public:
  ENGINE_MEMBERS(linear_congruential_engine, T, C == 0, T(M - 1), 1)
  static constexpr T multiplier = A, increment = C, modulus = M;

  void seed(T value = 1) { state = __reduced(value) == 0 && C == 0 ? 1 : __reduced(value); }

  void seed(seed_seq& sequence) {
    constexpr int words = max() > UINT_MAX ? 2 : 1;
    unsigned parts[5] = {};
    sequence.generate(parts, parts + 3 + words);
    seed(T(parts[3] | (unsigned long)parts[4] << 32));
  }

  T operator()() {
    if constexpr (M == 0)
      return state = state * A + C;
    else
      return state = ((unsigned long)state * A + C) % M;
  }

  bool operator==(const linear_congruential_engine& other) const { return state == other.state; }
};

// Matsumoto and Nishimura's generator, with their letters. Each word is renewed as it is needed.
template <class T, size_t W, size_t N, size_t M, size_t R, T A, size_t U, T D, size_t S, T B,
          size_t Shift, T C, size_t L, T F>
class mersenne_twister_engine {
  static constexpr T __mask = ~0UL >> (64 - W), __low = (T(1) << R) - 1;
  T __state[N];
  size_t __index;

public:
  ENGINE_MEMBERS(mersenne_twister_engine, T, 0, __mask, 5489)
  static constexpr size_t word_size = W, state_size = N;

  void seed(T value = 5489) {
    __state[__index = 0] = value &= __mask;
    for (size_t i = 1; i < N; i++)
      __state[i] = value = (F * (value ^ value >> (W - 2)) + i) & __mask;
  }

  void seed(seed_seq& sequence) {
    constexpr size_t words = (W + 31) / 32;
    unsigned parts[N * words];
    sequence.generate(parts, parts + N * words);
    for (size_t i = 0; i < N; i++)
      __state[i] = (parts[i * words] | (unsigned long)parts[i * words + words - 1] << 32) & __mask;
    __index = 0;
  }

  T operator()() {
    size_t at = __index;
    __index = (at + 1) % N;
    T y = (__state[at] & ~__low) | (__state[__index] & __low);
    y = __state[at] = __state[(at + M) % N] ^ y >> 1 ^ (y & 1) * A;
    y ^= y >> U & D;
    y ^= y << S & B;
    y ^= y << Shift & C;
    return y ^ y >> L;
  }

  bool operator==(const mersenne_twister_engine& other) const {
    return __index == other.__index && std::equal(__state, __state + N, other.__state);
  }
};

// Marsaglia and Zaman's generator, with lags of S and R.
template <class T, size_t W, size_t S, size_t R>
class subtract_with_carry_engine {
  static constexpr T __mask = ~0UL >> (64 - W);
  static constexpr size_t __words = (W + 31) / 32;
  T __state[R];
  size_t __index;
  bool __carry;

  void __load(const unsigned* parts) {
    for (size_t i = 0; i < R; i++)
      __state[i] =
          (parts[i * __words] | (unsigned long)parts[i * __words + __words - 1] << 32) & __mask;
    __carry = __state[R - 1] == 0;
    __index = 0;
  }

public:
  ENGINE_MEMBERS(subtract_with_carry_engine, T, 0, __mask, 19780503)

  void seed(T value = 0) {
    linear_congruential_engine<T, 40014, 0, 2147483563> source(value == 0 ? default_seed : value);
    unsigned parts[R * __words];
    for (unsigned& part : parts)
      part = source();
    __load(parts);
  }

  void seed(seed_seq& sequence) {
    unsigned parts[R * __words];
    sequence.generate(parts, parts + R * __words);
    __load(parts);
  }

  T operator()() {
    T recent = __state[(__index + R - S) % R], taken = __state[__index] + __carry;
    __carry = recent < taken;
    T value = __state[__index] = (recent - taken) & __mask;
    __index = (__index + 1) % R;
    return value;
  }

  bool operator==(const subtract_with_carry_engine& other) const {
    return __index == other.__index && __carry == other.__carry &&
           std::equal(__state, __state + R, other.__state);
  }
};

// Uses the first R numbers of every P.
template <class E, size_t P, size_t R>
class discard_block_engine {
  using T = typename E::result_type;
  E source;
  size_t used;

public:
  ENGINE_MEMBERS(discard_block_engine, T, E::min(), E::max(), E::default_seed)

  template <class... Seed>
  void seed(Seed&&... value) {
    source.seed(value...);
    used = 0;
  }

  T operator()() {
    if (used == R) {
      source.discard(P - R);
      used = 0;
    }
    used++;
    return source();
  }

  bool operator==(const discard_block_engine& other) const {
    return used == other.used && source == other.source;
  }
};

// Each number picks the next from a table of K.
template <class E, size_t K>
class shuffle_order_engine {
  using T = typename E::result_type;
  E source;
  T table[K], last;

public:
  ENGINE_MEMBERS(shuffle_order_engine, T, E::min(), E::max(), E::default_seed)

  template <class... Seed>
  void seed(Seed&&... value) {
    source.seed(value...);
    for (T& entry : table)
      entry = source();
    last = source();
  }

  T operator()() {
    T& entry = table[size_t(K * ((last - min()) / (max() - min() + 1.0)))];
    return last = std::exchange(entry, source());
  }

  bool operator==(const shuffle_order_engine& other) const {
    return last == other.last && source == other.source;
  }
};

using minstd_rand0 = linear_congruential_engine<unsigned long, 16807, 0, 2147483647>;
using minstd_rand = linear_congruential_engine<unsigned long, 48271, 0, 2147483647>;
using default_random_engine = minstd_rand0;
using mt19937 = mersenne_twister_engine<unsigned long, 32, 624, 397, 31, 0x9908b0df, 11, 0xffffffff,
                                        7, 0x9d2c5680, 15, 0xefc60000, 18, 1812433253>;
using mt19937_64 = mersenne_twister_engine<unsigned long, 64, 312, 156, 31, 0xb5026f5aa96619e9, 29,
                                           0x5555555555555555, 17, 0x71d67fffeda60000, 37,
                                           0xfff7eee000000000, 43, 6364136223846793005>;
using ranlux24_base = subtract_with_carry_engine<unsigned long, 24, 10, 24>;
using ranlux48_base = subtract_with_carry_engine<unsigned long, 48, 5, 12>;
using ranlux24 = discard_block_engine<ranlux24_base, 223, 23>;
using ranlux48 = discard_block_engine<ranlux48_base, 389, 11>;
using knuth_b = shuffle_order_engine<minstd_rand0, 256>;

} // namespace std
