// Algorithms leave equal elements where libstdc++ does. Only one header is included, as in
// contests.
#include <bits/stdc++.h>
using namespace std;

typedef pair<int, int> Item;
unsigned state = 1;

int draw(int below) { return (state = state * 1103515245 + 12345) / 65536 % below; }

ostream& operator<<(ostream& out, const Item& item) {
  return out << item.first << ':' << item.second;
}

template <class C>
void show(const char* name, const C& all) {
  cout << name;
  for (const auto& x : all)
    cout << ' ' << x;
  cout << '\n';
}

void digest(const vector<Item>& all) {
  unsigned sum = 0;
  for (auto [key, place] : all)
    sum = sum * 31 + place;
  cout << ' ' << sum;
}

#define ON_COPY(...)                 \
  {                                  \
    auto v = items;                  \
    auto b = v.begin(), e = v.end(); \
    __VA_ARGS__;                     \
    digest(v);                       \
  }
#define SHOW(...)                                     \
  {                                                   \
    vector<int> v{3, 1, 4, 1, 5, 9, 2, 6, 5, 5}, out; \
    auto b = v.begin(), e = v.end();                  \
    auto to = back_inserter(out);                     \
    __VA_ARGS__;                                      \
    show(#__VA_ARGS__, out.empty() ? v : out);        \
  }

int main() {
  long comparisons = 0;
  auto by_key = [&](const Item& a, const Item& b) {
    comparisons++;
    return a.first < b.first;
  };
  auto is_small = [](const Item& item) { return item.first < 3; };
  for (int n : {0, 1, 2, 3, 7, 16, 17, 40, 200}) {
    vector<Item> items;
    for (int i = 0; i < n; i++)
      items.emplace_back(draw(7), i);
    comparisons = 0;
    ON_COPY(sort(b, e, by_key))
    ON_COPY(partial_sort(b, b + n / 3, e, by_key))
        ON_COPY(nth_element(b, b + n / 2, e, by_key))
            ON_COPY(make_heap(b, e, by_key); sort_heap(b, e, by_key)) cout
        << " (" << comparisons << ')';
    ON_COPY(stable_sort(b, e, by_key))
    ON_COPY(partition(b, e, is_small))
        ON_COPY(stable_partition(b, e, is_small)) ON_COPY(rotate(b, b + n / 3, e))
            ON_COPY(partial_sort_copy(items.begin(), items.end(), b, b + n / 2, by_key))
                ON_COPY(sort(v.rbegin(), v.rend(), by_key))
                    ON_COPY(mt19937 engine(n); shuffle(b, e, engine)) ON_COPY(
                        minstd_rand engine; sample(items.begin(), items.end(), b, n / 2, engine))
                        ON_COPY(random_shuffle(b, e)) cout
        << '\n';
  }
  // An organ pipe drives quicksort deep.
  vector<Item> items;
  for (int i = 0; i < 600; i++)
    items.emplace_back(min(i, 600 - i) / 2, i);
  ON_COPY(sort(b, e, by_key)) cout << '\n';

  auto is_odd = [](int x) { return x % 2; };
  const int other[] = {1, 2, 5, 7};
  SHOW(sort(b, e, greater<>()))
  SHOW(v.erase(unique(b, e), e))
  SHOW(v.erase(remove_if(b, e, is_odd), e)) SHOW(unique_copy(b, e, to)) SHOW(
      copy_if(b, e, to, is_odd)) SHOW(copy_n(b, 3, to)) SHOW(copy_backward(b, b + 4, e))
      SHOW(move(b + 2, e, b)) SHOW(replace(b, e, 5, 0)) SHOW(reverse_copy(b, e, to)) SHOW(
          rotate_copy(b, b + 3, e, to)) SHOW(remove_copy(b, e, to, 1))
          SHOW(transform(b, e, v.rbegin(), to, minus<int>())) SHOW(
              generate_n(to, 3, [n = 0]() mutable { return n += 2; })) SHOW(fill_n(b, 2, 7))
              SHOW(swap_ranges(b, b + 2, e - 2)) SHOW(next_permutation(b, e)) SHOW(prev_permutation(
                  b, e)) SHOW(sort(b, e); set_union(b, e, begin(other), end(other), to))
                  SHOW(sort(b, e); set_intersection(b, e, other, other + 4, to))
                      SHOW(sort(b, e); set_symmetric_difference(b, e, other, other + 4, to)) SHOW(
                          sort(b, e); merge(b, e, other, other + 4, to))
                          SHOW(sort(b, b + 4); sort(b + 4, e); inplace_merge(b, b + 4, e)) SHOW(
                              sort(b, e);
                              out = {int(lower_bound(b, e, 5) - b), int(upper_bound(b, e, 5) - b),
                                     binary_search(b, e, 7), includes(b, e, other, other + 3),
                                     is_sorted(b, e)})
                              SHOW(for (auto at : {find(b, e, 9), adjacent_find(b, e),
                                                   search_n(b, e, 2, 5), search(b, e, b + 3, b + 5),
                                                   find_end(b, e, other, other + 1),
                                                   find_first_of(b, e, other + 1, other + 3),
                                                   min_element(b, e), minmax_element(b, e).second,
                                                   is_heap_until(b, e), mismatch(b, e, b).first})
                                       out.push_back(at - b))
                                  SHOW(out = {int(count(b, e, 5)), all_of(b, e, is_odd),
                                              any_of(b, e, is_odd), equal(b, e, b, e - 1),
                                              is_permutation(b, e, v.rbegin()), max({1, 8, 2}),
                                              clamp(9, 1, 5), gcd(12, -18), lcm(4, 6)})
                                      SHOW(iota(b, e, -2)) SHOW(partial_sum(b, e, to)) SHOW(
                                          adjacent_difference(b, e, to))
                                          SHOW(exclusive_scan(b, e, b, 0)) SHOW(
                                              inclusive_scan(b, e, to, multiplies<>(), 2))
                                              SHOW(out = {accumulate(b, e, 0),
                                                          inner_product(b, e, b, 0), reduce(b, e),
                                                          transform_reduce(b, e, 0, plus<>(),
                                                                           negate<>())})
                                                  vector<float>
                                                      fractions;
  for (int i = 1; i < 100; i++)
    fractions.push_back(1.0f / i);
  printf("%.9g %.9g\n", accumulate(fractions.begin(), fractions.end(), 0.0f),
         reduce(fractions.begin(), fractions.end()));
  int a = 1, b = 1;
  cout << (&std::min(a, b) == &a) << (&std::max(a, b) == &a) << '\n';
}
