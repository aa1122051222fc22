// Containers and algorithms copy, move and destroy their elements in the order of libstdc++.
#include <algorithm>
#include <cstdio>
#include <deque>
#include <functional>
#include <list>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <stdexcept>
#include <tuple>
#include <unordered_map>
#include <vector>
using namespace std;

int copies_left = -1;

template <bool Quiet>
struct Traced {
  int id;

  Traced(int id = 0) : id(id) { printf(" +%d", id); }

  Traced(const Traced& other) : id(other.id) {
    if (copies_left-- == 0) throw runtime_error("no copy");
    printf(" c%d", id);
  }

  Traced(Traced&& other) noexcept(Quiet) : id(other.id) {
    other.id = -id;
    printf(" m%d", id);
  }

  Traced& operator=(const Traced& other) {
    printf(" %d=c%d", id, other.id);
    id = other.id;
    return *this;
  }

  Traced& operator=(Traced&& other) {
    printf(" %d=m%d", id, other.id);
    id = other.id;
    other.id = -id;
    return *this;
  }

  ~Traced() { printf(" ~%d", id); }

  bool operator<(const Traced& other) const { return id < other.id; }

  bool operator==(const Traced& other) const { return id == other.id; }
};

typedef Traced<true> T;

#define STEP(...)                \
  printf("\n%s:", #__VA_ARGS__); \
  __VA_ARGS__

template <class E>
void vectors() {
  STEP(vector<E> v(2));
  STEP(E one(1));
  STEP(v.push_back(one));
  STEP(v.push_back(E(2)));
  STEP(v.emplace_back(3));
  STEP(v.insert(v.begin() + 1, v[3]));
  STEP(v.insert(v.begin(), E(4)));
  STEP(v.emplace(v.begin() + 2, 5));
  STEP(v.emplace(v.begin() + 2, 6));
  STEP(v.erase(v.begin() + 1));
  STEP(v.erase(v.begin(), v.begin() + 3));
  STEP(v.insert(v.begin() + 1, 2, one));
  STEP(v.insert(v.end() - 1, 3, one));
  STEP(v.resize(3));
  STEP(v.shrink_to_fit());
  STEP(v.resize(4));
  STEP(v.resize(5, one));
  STEP(v.insert(v.begin(), 2, one));
  STEP(vector<E> w{7, 8, 9});
  STEP(w.insert(w.begin() + 1, v.begin(), v.begin() + 2));
  STEP(w.reserve(20));
  STEP(w.insert(w.begin() + 1, v.begin(), v.begin() + 2));
  STEP(w.insert(w.end() - 1, v.begin(), v.begin() + 3));
  STEP(w = v);
  STEP(v.pop_back());
  STEP(v = w);
  STEP(w.assign(2, one));
  STEP(w.assign(3, one));
  STEP(v = move(w));
  STEP(w = v);
  STEP(w.assign(4, one));
  printf(" %zu %zu\n", v.capacity(), w.capacity());
}

struct Row {
  int cells[2];
  int* first;

  Row(int value) : first(cells) { cells[0] = value; }

  Row(const Row& other) : first(cells) { cells[0] = other.cells[0]; }
};

template <class E>
struct Counting {
  using value_type = E;

  Counting() {}

  template <class U>
  Counting(const Counting<U>&) {}

  E* allocate(size_t n) {
    printf(" get%zu", n);
    return (E*)malloc(n * sizeof(E));
  }

  void deallocate(E* memory, size_t n) {
    printf(" put%zu", n);
    free(memory);
  }

  template <class U>
  void construct(U* at) {
    printf(" default");
    new (at) U(42);
  }

  bool operator==(const Counting&) const { return true; }

  bool operator!=(const Counting&) const { return false; }
};

int main() {
  vectors<Traced<true>>();
  vectors<Traced<false>>();
  {
    STEP(vector<Traced<false>> v{1, 2, 3});
    copies_left = 2;
    try {
      STEP(v.emplace_back(4));
    } catch (const exception& error) {
      printf(" %s %zu", error.what(), v.size());
    }
  }
  {
    vector<Row> rows;
    for (int i = 0; i < 3; i++)
      rows.push_back(Row(i + 5));
    printf("\n%d", *rows[0].first);
  }
  {
    STEP(vector<int, Counting<int>> v(2));
    STEP(v.push_back(1));
    STEP(v.resize(7));
    printf(" %d %d", v[2], v[6]);
    STEP(list<int, Counting<int>> l{1, 2});
  }
  {
    STEP(vector<T> v{3, 1, 4, 1, 5, 2});
    STEP(make_heap(v.begin(), v.end()));
    STEP(pop_heap(v.begin(), v.end()));
    STEP(push_heap(v.begin(), v.end()));
    STEP(sort(v.begin(), v.end()));
    STEP(reverse(v.begin(), v.end()));
    STEP(unique(v.begin(), v.end()));
    STEP(remove(v.begin(), v.end(), T(4)));
  }
  {
    STEP(deque<T> d{1, 2, 3, 4});
    STEP(d.emplace_front(5));
    STEP(d.emplace(d.begin() + 1, 6));
    STEP(d.insert(d.end() - 2, T(7)));
    STEP(d.erase(d.begin() + 1));
    STEP(d.erase(d.end() - 2));
    STEP(d.resize(2));
  }
  {
    STEP(list<T> l{3, 1, 2});
    STEP(l.sort());
    STEP(list<T> k(l));
    STEP(k.emplace_back(1));
    STEP(l = k);
    STEP(l.remove(l.front()));
    STEP(k.resize(1));
  }
  {
    STEP(map<int, T> m);
    STEP(m[2]);
    STEP(m[1] = T(1));
    STEP(m.emplace(3, 3));
    STEP(m.emplace(3, 4));
    STEP(m.insert({4, T(4)}));
    STEP(m.insert(make_pair(5, T(5))));
    STEP(m.try_emplace(5, 6));
    STEP(m.insert_or_assign(5, T(7)));
    STEP(auto copy = m);
    STEP(m.erase(4));
  }
  {
    STEP(set<T> s{2, 1, 2});
    STEP(s.emplace(1));
    STEP(s.insert(T(3)));
  }
  {
    STEP(unordered_map<int, T> m);
    STEP(m[2]);
    STEP(m.emplace(3, 3));
    STEP(m.emplace(3, 4));
    STEP(m.insert({4, T(4)}));
    STEP(auto copy = m);
  }
  {
    STEP(T a(1));
    STEP(tuple<T, T> t(a, T(2)));
    STEP(auto u = t);
    STEP(u = move(t));
    STEP(auto p = make_pair(a, T(3)));
    STEP(auto all = tuple_cat(u, move(p)));
  }
  {
    STEP(optional<T> o);
    STEP(o = T(1));
    STEP(o = T(2));
    STEP(auto p = o);
    STEP(o.emplace(3));
    STEP(p = nullopt);
    STEP(p = move(o));
  }
  {
    STEP(T a(1));
    STEP(function<int()> f = [a] { return a.id; });
    STEP(auto g = f);
    STEP(auto h = move(f));
    STEP(g = nullptr);
  }
  {
    STEP(auto u = make_unique<T>(1));
    STEP(u.reset(new T(2)));
    STEP(shared_ptr<T> s = move(u));
    STEP(s = make_shared<T>(3));
    STEP(auto many = make_unique<T[]>(2));
  }
  puts("");
}
