// Which function or specialisation a name comes to mean.
#include <cstdio>
#include <functional>
#include <type_traits>
#include <utility>

#define SHOW(e) printf("%s = %d\n", #e, int(e))

struct Point { int x, y; };
namespace std {
template <> struct hash<Point> {
  size_t operator()(const Point& p) const { return p.x + p.y; }
};
}

namespace space {
struct Own {};
template <class> struct Box {};
void visit(Own) {}
int through_function(void (*)(Own)) { return 1; }
template <class T> int through_template(T) { return 2; }
}
template <template <class> class> struct Wraps {};

int seen(long) { return 1; }
template <class T> int early(T value) { return seen(value); }
int seen(int) { return 2; }

enum Small : unsigned char { small };
int promoted(int) { return 1; }
int promoted(unsigned char) { return 2; }
int fitted(const int (&)[2]) { return 2; }
int fitted(const int (&)[3]) { return 3; }
template <class T> int pointed(const T*) { return 1; }
int pointed(bool) { return 2; }

template <auto> constexpr int kind = 0;
template <> constexpr int kind<1> = 1;

template <class To, class From> auto widens(int) -> decltype(To{std::declval<From>()}, 1) { return 1; }
template <class, class> int widens(...) { return 0; }

template <class T> struct Nest { Nest(T) {} };
template <class T> Nest(Nest<T>) -> Nest<Nest<T>>;

template <class T> struct Chain {
  struct Link;
  template <class U> std::enable_if_t<std::is_integral_v<U>, int> pick(U);
  template <class U> std::enable_if_t<!std::is_integral_v<U>, int> pick(U) { return 2; }
};
template <class U> struct Chain<U>::Link { U value; U twice(); };
template <class T> T Chain<T>::Link::twice() { return 2 * value; }

int main() {
  SHOW(std::hash<Point>()({3, 4}));
  SHOW(through_function(space::visit));
  SHOW(through_template(Wraps<space::Box>()));
  SHOW(early(0));
  SHOW(promoted(small));
  SHOW(fitted({1}));
  SHOW(pointed(space::visit));
  SHOW(kind<1>);
  SHOW(kind<1L>);
  SHOW((widens<long, int>(0)));
  SHOW((widens<char, int>(0)));
  Nest inner(1);
  Nest outer(inner);
  SHOW((std::is_same_v<decltype(outer), Nest<Nest<int>>>));
  SHOW(Chain<short>::Link{21}.twice());
  SHOW(Chain<int>().pick(1.5));
  int (*next)(int) = [](auto x) { return x + 1; };
  SHOW(next(1));
}
