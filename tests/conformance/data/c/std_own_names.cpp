// A program's own functions are not displaced by those of headers that it has not included.
#include <iostream>
#include <vector>
using namespace std;

long gcd(long a, long b) {
  cout << "own gcd ";
  return b ? a % b : a;
}

float clamp(float x, float low, float high) { return x < low ? low : x > high ? high : x + 0.5f; }

void inclusive_scan(const int* in, int* out, size_t n) {
  for (size_t i = 0; i < n; i++)
    out[i] = in[i] + (i ? out[i - 1] : 0);
}

void exchange(const int* row, long n) { cout << "own exchange " << row[n] << ' '; }

int reduce(const int* first, const int* last) { return last - first; }

struct list {
  int map, stack;
};

int rank_of(list set) { return set.map * set.stack; }

int main() {
  int in[] = {1, 2, 3}, out[3], *row = out;
  inclusive_scan(in, out, 3);
  exchange(row, 2);
  cout << gcd(7, 4) << ' ' << clamp(1, 0, 5) << ' ' << reduce(in, in + 3) << ' ' << rank_of({2, 3})
       << endl;
}
