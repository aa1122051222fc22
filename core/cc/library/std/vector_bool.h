// vector<bool>, which packs 64 elements into a word. So threads that write neighbours do race.

namespace std {

class __bit_reference {
  unsigned long* word;
  unsigned long mask;

public:
  __bit_reference(unsigned long* words, size_t index)
      : word(words + index / 64), mask(1UL << index % 64) {}

  __bit_reference(const __bit_reference&) = default;

  operator bool() const noexcept { return *word & mask; }

  bool operator~() const noexcept { return !(*word & mask); }

  __bit_reference& operator=(bool value) noexcept {
    if (value)
      *word |= mask;
    else
      *word &= ~mask;
    return *this;
  }

  __bit_reference& operator=(const __bit_reference& other) noexcept { return *this = bool(other); }

  __bit_reference& flip() noexcept {
    *word ^= mask;
    return *this;
  }

  friend void swap(__bit_reference a, __bit_reference b) noexcept {
    bool old = a;
    a = b;
    b = old;
  }
};

template <class Reference>
struct __bit_iterator {
  ITERATOR_TYPES(random_access_iterator_tag, bool, void, Reference);
  unsigned long* __words = nullptr;
  ptrdiff_t __index = 0;

  operator __bit_iterator<bool>() const { return {__words, __index}; }

  Reference operator*() const { return __bit_reference(__words, __index); }

  __bit_iterator& operator++() {
    __index++;
    return *this;
  }

  __bit_iterator& operator--() {
    __index--;
    return *this;
  }

  __bit_iterator& operator+=(ptrdiff_t n) {
    __index += n;
    return *this;
  }
  JUMPS(__bit_iterator)
#define COMPARES_INDICES(op)                               \
  template <class R>                                       \
  auto operator op(const __bit_iterator<R>& other) const { \
    return __index op other.__index;                       \
  }
  EACH_COMPARISON(COMPARES_INDICES)
  COMPARES_INDICES(-)
};

template <class A>
class vector<bool, A> {
  using Word = unsigned long;
  // Every word of the room is in use, so its size is the capacity.
  vector<Word, typename __rebound<A, Word>::type> words;
  size_t count = 0;

public:
  using value_type = bool;
  using reference = __bit_reference;
  using const_reference = bool;
  using size_type = size_t;
  using difference_type = ptrdiff_t;
  using allocator_type = A;
  using iterator = __bit_iterator<__bit_reference>;
  using const_iterator = __bit_iterator<bool>;

  vector() noexcept {}

  explicit vector(size_t n) : vector(n, false) {}

  vector(size_t n, const bool& value) : words((n + 63) / 64, value ? ~0UL : 0), count(n) {}

  template <class I, class = __category_of<I>>
  vector(I first, I last) {
    insert(end(), first, last);
  }

  vector(initializer_list<bool> all) : vector(all.begin(), all.end()) {}

  vector(const vector& other)
      : words(other.words.begin(), other.words.begin() + (other.count + 63) / 64),
        count(other.count) {}

  vector(vector&& other) noexcept { swap(other); }

  vector& operator=(const vector& other) {
    reserve(other.count);
    count = other.count;
    std::copy(other.words.begin(), other.words.begin() + (count + 63) / 64, words.begin());
    return *this;
  }

  vector& operator=(vector&& other) noexcept {
    vector(std::move(other)).swap(*this);
    return *this;
  }

  vector& operator=(initializer_list<bool> all) {
    assign(all);
    return *this;
  }

  void assign(size_t n, const bool& value) {
    __resize(n);
    std::fill(words.begin(), words.end(), value ? ~0UL : 0);
  }

  template <class I, class = __category_of<I>>
  void assign(I first, I last) {
    clear();
    insert(end(), first, last);
  }

  void assign(initializer_list<bool> all) { assign(all.begin(), all.end()); }

  size_t size() const noexcept { return count; }

  size_t max_size() const noexcept { return LONG_MAX - 63; }

  size_t capacity() const noexcept { return words.size() * 64; }

  bool empty() const noexcept { return count == 0; }

  iterator begin() noexcept { return {words.data(), 0}; }

  const_iterator begin() const noexcept { return {(Word*)words.data(), 0}; }

  iterator end() noexcept { return begin() + count; }

  const_iterator end() const noexcept { return begin() + count; }
  REVERSIBLE()

  reference operator[](size_t index) { return reference(words.__items, index); }

  bool operator[](size_t index) const { return words.__items[index / 64] >> index % 64 & 1; }

  reference at(size_t index) { return (*this)[__checked(index)]; }

  bool at(size_t index) const { return (*this)[__checked(index)]; }

  reference front() { return (*this)[0]; }

  bool front() const { return (*this)[0]; }

  reference back() { return (*this)[count - 1]; }

  bool back() const { return (*this)[count - 1]; }

  void reserve(size_t n) {
    if (n > capacity()) {
      words.reserve((n + 63) / 64);
      words.resize((n + 63) / 64);
    }
  }

  void shrink_to_fit() { vector(*this).swap(*this); }

  void clear() noexcept { count = 0; }

  void resize(size_t n, bool value = false) {
    if (count == 0)
      assign(n, value);
    else if (n < count)
      count = n;
    else
      insert(end(), n - count, value);
  }

  void push_back(bool value) {
    __resize(count + 1);
    back() = value;
  }

  reference emplace_back(bool value = false) {
    push_back(value);
    return back();
  }

  void pop_back() { count--; }

  iterator insert(const_iterator at, const bool& value) { return insert(at, 1, value); }

  iterator emplace(const_iterator at, bool value = false) { return insert(at, 1, value); }

  iterator insert(const_iterator at, size_t n, const bool& value) {
    iterator gap = __open(at.__index, n);
    std::fill_n(gap, n, value);
    return gap;
  }

  template <class I, class = __category_of<I>>
  iterator insert(const_iterator at, I first, I last) {
    if constexpr (__is_multipass<I>)
      std::copy(first, last, __open(at.__index, std::distance(first, last)));
    else {
      for (size_t index = at.__index; first != last; ++first)
        *__open(index++, 1) = *first;
    }
    return begin() + at.__index;
  }

  iterator insert(const_iterator at, initializer_list<bool> all) {
    return insert(at, all.begin(), all.end());
  }

  iterator erase(const_iterator at) { return erase(at, at + 1); }

  iterator erase(const_iterator first, const_iterator last) {
    iterator gap = begin() + first.__index;
    count = std::copy(last, cend(), gap).__index;
    return gap;
  }

  void flip() noexcept {
    for (Word& word : words)
      word = ~word;
  }

  void swap(vector& other) noexcept {
    words.swap(other.words);
    std::swap(count, other.count);
  }

  static void swap(reference a, reference b) noexcept {
    bool old = a;
    a = b;
    b = old;
  }

private:
  size_t __checked(size_t index) const {
    if (index >= count)
      __out_of_range("vector<bool>::_M_range_check: __n", index, " >= this->size()", count);
    return index;
  }

  void __resize(size_t n) {
    if (n > capacity()) reserve(std::max(n, 2 * count));
    count = n;
  }

  iterator __open(size_t index, size_t n) {
    __resize(count + n);
    std::copy_backward(begin() + index, end() - n, end());
    return begin() + index;
  }
};

} // namespace std
