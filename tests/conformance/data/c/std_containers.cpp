// Containers under seeded random operations, with the order in which they then iterate.
#include <algorithm>
#include <array>
#include <bitset>
#include <deque>
#include <forward_list>
#include <iostream>
#include <list>
#include <map>
#include <memory>
#include <queue>
#include <set>
#include <sstream>
#include <stack>
#include <unordered_map>
#include <unordered_set>
#include <vector>
using namespace std;

unsigned state = 7;

int draw(int below) { return (state = state * 1103515245 + 12345) / 65536 % below; }

template <class A, class B>
ostream& operator<<(ostream& out, const pair<A, B>& item) {
  return out << item.first << ':' << item.second;
}

template <class C>
void show(const C& all) {
  for (const auto& x : all)
    cout << x << ' ';
  cout << '\n';
}

void kind(int&) { cout << "mutable\n"; }

void kind(const int&) { cout << "const\n"; }

template <class C>
void sequence() {
  C all;
  for (int i = 0; i < 400; i++) {
    auto at = next(all.begin(), draw(all.size() + 1));
    int value = draw(50) * draw(2);
    switch (draw(9)) {
    case 0: all.insert(at, value); break;
    case 1: all.insert(at, draw(5), value); break;
    case 2: all.insert(at, {bool(value), true, false}); break;
    case 3:
      if (at != all.end()) all.erase(at);
      break;
    case 4: all.erase(at, next(at, min<long>(3, distance(at, all.end())))); break;
    case 5:
      if (!all.empty()) all.pop_back();
      break;
    case 6: all.insert(all.begin(), value); break;
    default: all.push_back(value);
    }
  }
  C copy(all.rbegin(), all.rend());
  copy.resize(40);
  swap(all, copy);
  cout << copy.size() << (all < copy) << (all == all) << ' ';
  show(all);
}

template <class K>
K key(int n) {
  if constexpr (is_same_v<K, string>)
    return to_string(n);
  else
    return n * 7 - 30;
}

template <class M>
void associative() {
  using K = typename M::key_type;
  M all{{key<K>(1), 1}, {key<K>(2), 2}, {key<K>(1), 3}};
  for (int i = 0; i < 300; i++) {
    K k = key<K>(draw(i < 30 ? 8 : 60));
    auto at = next(all.begin(), draw(all.size() + 1));
    switch (draw(7)) {
    case 0: all.erase(k); break;
    case 1:
      if (at != all.end()) all.erase(at);
      break;
    case 2: all.emplace_hint(at, k, i); break;
    case 3: all.insert(all.find(k), {k, i}); break;
    case 4: all.emplace(k, i); break;
    default: all.insert({k, i});
    }
    if (i == 25) show(all);
  }
  M copy = all, ranged(all.begin(), all.end()), moved = move(all);
  all = {{key<K>(5), 5}, {key<K>(6), 6}};
  all.insert(copy.begin(), next(copy.begin(), 20));
  cout << (copy == ranged) << copy.count(key<K>(3)) << ' ';
  show(moved);
  show(ranged);
  show(all);
}

int main() {
  sequence<vector<int>>();
  sequence<vector<bool>>();
  sequence<deque<int>>();
  sequence<list<int>>();
  associative<map<int, int>>();
  associative<multimap<int, int>>();
  associative<unordered_map<int, int>>();
  associative<unordered_map<string, int>>();
  associative<unordered_multimap<int, int>>();
  associative<unordered_multimap<string, int>>();
  const vector<int> fixed_size(1);
  kind(fixed_size[0]);
  kind(*vector<int>(1).begin());

  unordered_set<int> numbers;
  for (int i = 0; i < 600; i++) {
    size_t before = numbers.bucket_count();
    numbers.insert(i);
    if (numbers.bucket_count() != before) cout << numbers.bucket_count() << ' ';
  }
  numbers = unordered_set<int>(20);
  numbers.reserve(100);
  cout << numbers.bucket_count() << ' ';
  numbers.max_load_factor(0.5);
  numbers.insert({5, 108, 211});
  numbers.rehash(0);
  cout << numbers.bucket_count() << ' ' << numbers.bucket_size(numbers.bucket(5)) << ' ';
  show(numbers);

  auto longer = [](const string& a, const string& b) { return a.size() > b.size(); };
  set<string, decltype(longer)> words({"a", "ccc", "bb", "dd"}, longer);
  show(words);
  multiset<int, greater<>> bag{1, 3, 3, 2};
  bag.erase(bag.find(3));
  cout << *bag.lower_bound(2L) << *--bag.end() << *bag.rbegin() << ' ';
  show(bag);
  map<string, vector<int>> index;
  index["b"].push_back(1);
  index["a"];
  auto node = index.extract("b");
  node.key() = "c";
  index.insert(move(node));
  for (const auto& [name, places] : index)
    cout << name << places.size();
  set<int> left{1, 2}, right{2, 3};
  left.merge(right);
  show(left);
  show(right);
  map<int, unique_ptr<int>> owners;
  owners[1] = make_unique<int>(4);
  owners.emplace(piecewise_construct, forward_as_tuple(2), forward_as_tuple(new int(5)));
  cout << *owners.at(2) << '\n';

  list<int> l{5, 1, 4, 1, 1, 3}, k{2, 6};
  l.unique();
  l.sort();
  l.merge(k);
  l.reverse();
  k.splice(k.end(), l, l.begin());
  l.remove_if([](int x) { return x == 1; });
  show(l);
  show(k);
  forward_list<int> f{3, 1, 2, 2};
  f.push_front(9);
  f.sort();
  f.unique();
  f.insert_after(f.begin(), 2, 7);
  f.reverse();
  f.remove(3);
  f.resize(6);
  show(f);
  queue<int> line;
  stack<int, vector<int>> pile;
  long sum = 0;
  for (int i = 0; i < 1000; i++) {
    line.push(i);
    pile.emplace(i);
    if (i % 3) {
      sum += line.front() * pile.top();
      line.pop();
      pile.pop();
    }
  }
  cout << sum << ' ' << line.size() << ' ' << line.back() << '\n';
  auto by_first = [](auto& a, auto& b) { return a.first > b.first; };
  priority_queue<pair<int, int>, vector<pair<int, int>>, decltype(by_first)> heap(by_first);
  for (int i = 0; i < 20; i++)
    heap.push({draw(4), i});
  for (; !heap.empty(); heap.pop())
    cout << heap.top() << ' ';

  constexpr array<int, 3> three{1, 2, 3};
  static_assert(three[1] == 2 && get<2>(three) == 3 && three.size() == 3);
  array deduced{3, 2, 1};
  sort(deduced.begin(), deduced.end());
  auto [x, y, z] = deduced;
  cout << (deduced == three) << x << y << z << sizeof(vector<int>) << '\n';
  vector guessed{1.5, 2.5};
  vector<vector<int>> grid(2, vector<int>(3, 7));
  grid[1] = {1};
  cout << guessed[1] << grid[0][2] << grid[1].size() << '\n';
  bitset<70> bits(0xf0f0);
  bits.set(69).flip(0);
  bits[1] = bits[0];
  cout << bits << ' ' << (bits << 60).count() << ' '
       << (bits >> 8 & bitset<70>("1111111")).to_ulong() << (~bits).any() << '\n';
  bitset<4> few;
  istringstream("101x") >> few;
  cout << few << '\n';
}
