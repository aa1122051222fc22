// Drawing whole numbers from an engine, and the algorithms that do.
#include <bits/copying.h>

namespace std {

// The upper 64 bits of a product.
unsigned long __high_product(unsigned long a, unsigned long b) {
  unsigned long middle = (a >> 32) * unsigned(b) + ((unsigned long)unsigned(a) * unsigned(b) >> 32);
  return (a >> 32) * (b >> 32) + (middle >> 32) +
         ((unsigned(a) * (b >> 32) + unsigned(middle)) >> 32);
}

// Draws a number from 0 to `most`. An engine of 32 or 64 whole bits uses Lemire's method.
template <class G>
unsigned long __up_to(G& engine, unsigned long most) {
  constexpr unsigned long least = G::min(), range = G::max() - least;
  unsigned long count = most + 1, value;
  if (most == range) return engine() - least;
  if constexpr (range != ULONG_MAX) {
    while (most > range) {
      unsigned long high = (range + 1) * std::__up_to(engine, most / (range + 1));
      value = high + (engine() - least);
      if (value <= most && value >= high) return value;
    }
  }
  if constexpr (range == ULONG_MAX) {
    do
      value = engine();
    while (value * count < -count % count);
    return __high_product(value, count);
  } else if constexpr (range == UINT_MAX) {
    do
      value = engine() * count;
    while (unsigned(value) < (range + 1) % count);
    return value >> 32;
  } else {
    do
      value = engine() - least;
    while (value >= range / count * count);
    return value / (range / count);
  }
}

// While the engine's range allows, one draw places two elements.
template <class I, class G>
void shuffle(I first, I last, G&& engine) {
  unsigned long n = last - first, i = 1;
  if (n > 0 && (engine.max() - engine.min()) / n >= n) {
    if (n % 2 == 0) std::iter_swap(first + i++, first + std::__up_to(engine, 1));
    for (; i < n; i += 2) {
      unsigned long both = std::__up_to(engine, (i + 1) * (i + 2) - 1);
      std::iter_swap(first + i, first + both / (i + 2));
      std::iter_swap(first + (i + 1), first + both % (i + 2));
    }
  }
  for (; i < n; i++)
    std::iter_swap(first + i, first + std::__up_to(engine, i));
}

// Selection sampling if the size is known, and otherwise reservoir sampling (Knuth, 3.4.2).
template <class I, class O, class N, class G>
O sample(I first, I last, O out, N count, G&& engine) {
  if constexpr (__is_multipass<I>) {
    unsigned long left = std::distance(first, last), wanted = std::min<unsigned long>(count, left);
    auto consider = [&](unsigned long draw) {
      if (draw < wanted) {
        *out = *first;
        ++out;
        wanted--;
      }
      ++first;
      left--;
    };
    if (left > 0 && (engine.max() - engine.min()) / left >= left) {
      while (wanted > 0 && left >= 2) {
        unsigned long fewer = left - 1, both = std::__up_to(engine, left * fewer - 1);
        consider(both / fewer);
        consider(both % fewer);
      }
    }
    while (wanted > 0)
      consider(std::__up_to(engine, left - 1));
    return out;
  } else {
    unsigned long seen = 0, wanted = count;
    for (; first != last; ++first, seen++) {
      unsigned long at = seen < wanted ? seen : std::__up_to(engine, seen);
      if (at < wanted) out[at] = *first;
    }
    return out + std::min(seen, wanted);
  }
}

} // namespace std
