// What a program may do with std, without `using namespace std`.
#include <algorithm>
#include <cstdio>
#include <iostream>
#include <numeric>
#include <string>
#include <unordered_set>
#include <vector>

struct Key {
  int id;

  bool operator==(const Key& other) const { return id == other.id; }
};

template <class T>
struct Box {
  T item;
};

struct Other {
  int id;
};

size_t scrambled(int id) { return id * 31; }

namespace std {
template <>
struct hash<Key> {
  size_t operator()(const Key& key) const { return scrambled(key.id); }
};

template <class T>
struct hash<Box<T>> {
  size_t operator()(const Box<T>& box) const { return hash<Key>()(Key{box.item}); }
};
} // namespace std

template <>
struct std::hash<Other> {
  size_t operator()(const Other& other) const noexcept { return scrambled(other.id); }
};

void swap(int* a, int* b) { std::swap(*a, *b); }

int main() {
  std::unordered_set<Key> keys{{1}, {2}, {1}};
  std::cout << keys.size() << ' ' << std::hash<Box<int>>()({2}) << ' ' << std::hash<Other>()({3})
            << '\n';

  // Iterators lead to the algorithms, and a returned one can be stepped.
  std::vector<int> v{3, 1, 2, 1};
  sort(v.begin(), v.end());
  v.erase(remove(begin(v), end(v), 1), v.end());
  auto first = v.begin(), last = v.end();
  std::cout << accumulate(first, last, 0) << *--v.end() << *++v.begin()
            << *--upper_bound(first, last, 2) << *(v.begin() += 1) << '\n';
  std::string text = "abc";
  reverse(text.begin(), text.end());
  text.erase(--text.end());
  int *a = &v[0], *b = &v[1];
  swap(a, b);
  std::cout << text << v[0] << '\n';
}
