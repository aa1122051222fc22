// <bitset>.
#include <bits/string.h>
#include <vector>

namespace std {

template <size_t N>
class bitset {
  static constexpr size_t __word_count = N ? (N + 63) / 64 : 1;
  static constexpr unsigned long __last_mask = N ? ~0UL >> (-N % 64) : 0;
  // The bits past the last are always 0.
  unsigned long words[__word_count] = {};
  friend struct hash<bitset>;

  bitset& __trim() {
    words[__word_count - 1] &= __last_mask;
    return *this;
  }

  static size_t __checked(size_t index, const char* subject) {
    if (index >= N) __out_of_range(subject, index, " >= _Nb", N);
    return index;
  }

  unsigned long __only_word(const char* caller) const {
    for (size_t i = 1; i < __word_count; i++)
      if (words[i]) throw overflow_error(caller);
    return words[0];
  }

  void __parse(string_view text, char zero, char one) {
    text = text.substr(0, N);
    for (size_t i = 0; i < text.size(); i++) {
      if (text[i] != zero && text[i] != one) throw invalid_argument("bitset::_M_copy_from_ptr");
      (*this)[text.size() - 1 - i] = text[i] == one;
    }
  }

public:
  using reference = __bit_reference;

  constexpr bitset() noexcept {}

  constexpr bitset(unsigned long long value) noexcept
      : words{N < 64 ? value & __last_mask : value} {}

  explicit bitset(const string& text, size_t at = 0, size_t n = -1, char zero = '0',
                  char one = '1') {
    __parse(text.__view().__part(at, n, "bitset::bitset: __position", " > __s.size()"), zero, one);
  }

  template <class C>
  explicit bitset(const C* text, size_t n = -1, char zero = '0', char one = '1') {
    __parse(n == size_t(-1) ? string_view(text) : string_view(text, n), zero, one);
  }

  constexpr size_t size() const noexcept { return N; }

  constexpr bool operator[](size_t index) const { return words[index / 64] >> index % 64 & 1; }

  reference operator[](size_t index) { return reference(words, index); }

  bool test(size_t index) const { return (*this)[__checked(index, "bitset::test: __position")]; }

  size_t count() const noexcept {
    size_t n = 0;
    for (unsigned long word : words)
      for (; word; word &= word - 1)
        n++;
    return n;
  }

  bool any() const noexcept { return *this != bitset(); }

  bool none() const noexcept { return !any(); }

  bool all() const noexcept { return (~*this).none(); }

  bitset& set() noexcept { return reset().flip(); }

  bitset& set(size_t index, bool value = true) {
    (*this)[__checked(index, "bitset::set: __position")] = value;
    return *this;
  }

  bitset& reset() noexcept {
    memset(words, 0, sizeof words);
    return *this;
  }

  bitset& reset(size_t index) {
    (*this)[__checked(index, "bitset::reset: __position")] = false;
    return *this;
  }

  bitset& flip() noexcept {
    for (unsigned long& word : words)
      word = ~word;
    return __trim();
  }

  bitset& flip(size_t index) {
    (*this)[__checked(index, "bitset::flip: __position")].flip();
    return *this;
  }

  bitset operator~() const noexcept { return bitset(*this).flip(); }

#define COMBINES_BITS(op, assignment)                          \
  bitset& operator assignment(const bitset & other) noexcept { \
    for (size_t i = 0; i < __word_count; i++)                  \
      words[i] assignment other.words[i];                      \
    return *this;                                              \
  }                                                            \
  bitset operator op(const bitset& other) const noexcept { return bitset(*this) assignment other; }
  COMBINES_BITS(&, &=)
  COMBINES_BITS(|, |=)
  COMBINES_BITS(^, ^=)

  bitset operator<<(size_t n) const noexcept {
    bitset moved;
    for (size_t from = 0, to = n / 64; to < __word_count; from++, to++)
      moved.words[to] =
          words[from] << n % 64 | (from > 0 && n % 64 ? words[from - 1] >> -n % 64 : 0);
    return moved.__trim();
  }

  bitset operator>>(size_t n) const noexcept {
    bitset moved;
    for (size_t from = n / 64, to = 0; from < __word_count; from++, to++)
      moved.words[to] = words[from] >> n % 64 |
                        (from + 1 < __word_count && n % 64 ? words[from + 1] << -n % 64 : 0);
    return moved;
  }

  bitset& operator<<=(size_t n) noexcept { return *this = *this << n; }

  bitset& operator>>=(size_t n) noexcept { return *this = *this >> n; }

  bool operator==(const bitset& other) const noexcept {
    return std::equal(words, words + __word_count, other.words);
  }

  bool operator!=(const bitset& other) const noexcept { return !(*this == other); }

  unsigned long to_ulong() const { return __only_word("_Base_bitset::_M_do_to_ulong"); }

  unsigned long long to_ullong() const { return __only_word("_Base_bitset::_M_do_to_ullong"); }

  string to_string(char zero = '0', char one = '1') const {
    string text(N, zero);
    for (size_t i = 0; i < N; i++)
      if ((*this)[i]) text[N - 1 - i] = one;
    return text;
  }
};

template <class C, size_t N>
basic_ostream<C>& operator<<(basic_ostream<C>& out, const bitset<N>& bits) {
  return out << bits.to_string();
}

template <class C, size_t N>
basic_istream<C>& operator>>(basic_istream<C>& in, bitset<N>& bits) {
  if (!in.__begin(true)) return in;
  string digits;
  while (digits.size() < N && (in.peek() | 1) == '1')
    digits += in.get();
  if (digits.empty())
    in.setstate(in.failbit);
  else
    bits = bitset<N>(digits);
  return in;
}

template <size_t N>
struct hash<bitset<N>> {
  size_t operator()(const bitset<N>& bits) const noexcept {
    return __hash_bytes(bits.words, (N + 7) / 8);
  }
};

} // namespace std
