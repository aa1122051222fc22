struct Quiet { virtual void run() noexcept; };
struct Loud : Quiet {
  void run(); // error: noexcept
};

struct Twice {
  int x;
  Twice(int) : x(1), x(2) {} // error: twice
  Twice() : Twice(1), x(2) {} // error: twice
  bool operator==(const Twice&, const Twice&); // error: two operands
};

struct Plain { int x; void consume() && {} };
struct Left : Plain {};
struct Right : Plain {};
struct Both : Left, Right {};
struct Hidden : private Plain {};
struct Shape { virtual int area() = 0; };

template <class T> struct Box {};
struct Boxes : Box<int>, Box<char> {};
template <class T> void open(Box<T>&) {}

namespace first { int count; }
namespace second { int count; }
using namespace first;
using namespace second;

void exact(int) {}
void exact(double) = delete;

int main() {
  const Plain unset; // error
  Both both;
  both.x = 1; // error
  Hidden hidden;
  Plain& plain = hidden; // error
  Shape shape; // error
  Boxes boxes;
  open(boxes); // error
  count = 1; // error
  exact(1.5f); // error: deleted
  int narrowed[] = {1.5}; // error
  Plain kept{};
  (kept.*&Plain::consume)(); // error
  [kept] { kept.x = 1; }(); // error
}
