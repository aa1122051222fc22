// An operator in a template sees a later overload only if an operand depends on the template.
#include <cstdio>

struct Mark {};
int operator+(Mark, double) { return 1; }
int operator-(const Mark&) { return 1; }

template <class T>
void show(T dependent) {
  Mark plain;
  printf("%d %d\n", plain + 1, dependent + 1);
  printf("%d %d\n", -plain, -dependent);
}

int operator+(Mark, int) { return 2; }
int operator-(Mark&) { return 2; }

int main() { show(Mark()); }
