// Traits, tuples, callables, smart pointers, sum types, durations and complex numbers.
#include <any>
#include <chrono>
#include <complex>
#include <cstddef>
#include <functional>
#include <iostream>
#include <limits>
#include <memory>
#include <optional>
#include <tuple>
#include <type_traits>
#include <utility>
#include <valarray>
#include <variant>
#include <vector>
using namespace std;

#define SHOW(...) cout << #__VA_ARGS__ " = " << (__VA_ARGS__) << '\n'

struct Shape : enable_shared_from_this<Shape> {
  int sides = 3;

  virtual ~Shape() { cout << "~Shape\n"; }

  int scaled(int by) const { return sides * by; }
};

struct Square : Shape {
  Square() { sides = 4; }
};
enum class Small : unsigned char { one };

template <class... F>
struct Overloaded : F... {
  using F::operator()...;
};
template <class... F>
Overloaded(F...) -> Overloaded<F...>;

template <class T, enable_if_t<is_integral<T>::value, int> = 0>
const char* kind(T) {
  return "whole";
}

template <class T, enable_if_t<is_floating_point_v<T>, int> = 0>
const char* kind(T) {
  return "real";
}

int subtract(int a, int b) { return a - b; }

static_assert(is_same_v<decay_t<const int (&)[2]>, const int*> &&
              is_same_v<decay_t<int(int)>, int (*)(int)> &&
              is_same_v<common_type_t<char, long, float>, float>);
static_assert(is_same_v<make_unsigned_t<const long>, const unsigned long> &&
              is_same_v<make_signed_t<Small>, signed char> &&
              is_same_v<remove_pointer_t<int* const>, int> && is_same_v<add_pointer_t<int&>, int*>);
static_assert(is_convertible_v<Square*, Shape*> && !is_convertible_v<Shape*, Square*> &&
              !is_convertible_v<Small, int> && is_base_of_v<Shape, Square> &&
              is_polymorphic_v<Square>);
static_assert(!is_copy_constructible_v<unique_ptr<int>> &&
              is_nothrow_move_constructible_v<vector<int>> &&
              !is_copy_assignable_v<pair<const int, int>> &&
              !is_copy_constructible_v<pair<int, unique_ptr<int>>>);
static_assert(is_signed_v<char> && is_unsigned_v<bool> && rank_v<int[2][3]> == 2 &&
              extent_v<int[2][3], 1> == 3 && is_scalar_v<Small> &&
              is_member_function_pointer_v<decltype(&Shape::scaled)>);
static_assert(is_invocable_r_v<long, decltype(subtract), int, char> &&
              !is_invocable_v<decltype(subtract), int> &&
              conjunction_v<true_type, negation<false_type>> &&
              is_trivially_destructible_v<pair<int, int>>);
static_assert(ratio_add<ratio<1, 2>, ratio<1, 3>>::den == 6 && get<1>(make_tuple(1, 2)) == 2 &&
              optional<int>(3).value_or(0) == 3 && sizeof(unique_ptr<int>) == 8);

template <class T>
void limits() {
  using L = numeric_limits<T>;
  cout << +L::min() << ' ' << +L::max() << ' ' << +L::lowest() << ' ' << +L::epsilon() << ' '
       << +L::denorm_min() << ' ' << L::digits << ' ' << L::digits10 << ' ' << L::max_digits10
       << ' ' << L::min_exponent << ' ' << L::min_exponent10 << ' ' << L::max_exponent10 << ' '
       << L::is_signed << L::is_modulo << L::has_infinity << '\n';
}

int main() {
  limits<bool>();
  limits<char>();
  limits<unsigned short>();
  limits<int>();
  limits<long>();
  limits<unsigned long long>();
  limits<float>();
  limits<double>();
  SHOW(kind(1));
  SHOW(kind(1.0));
  int a = 1, b = 2;
  string name;
  tie(a, ignore, name) = make_tuple(7, 'x', "seven");
  tie(a, b) = make_pair(b, a);
  SHOW(a * 10 + b);
  tuple t{1, 2.5, string("s")};
  auto& [whole, real, text] = t;
  whole++;
  SHOW(get<int>(t));
  SHOW(t < make_tuple(2, 2.5, "t"));
  SHOW(apply(subtract, make_pair(5, 3)));
  SHOW(tuple_size_v<decltype(tuple_cat(t, t))>);
  get<0>(make_tuple(ref(a))) = 9;
  SHOW(exchange(a, 4));
  SHOW(pair(1, 'b') > pair(1, 'a'));

  using namespace placeholders;
  Square square;
  function<int(int)> factorial = [&](int n) { return n ? n * factorial(n - 1) : 1; };
  SHOW(factorial(5));
  function<int(const Shape&, int)> method = &Shape::scaled;
  SHOW(method(square, 2));
  function<void(int, int)> dropped = subtract;
  dropped(1, 2);
  SHOW(dropped != nullptr);
  dropped = {};
  SHOW(bool(dropped));
  SHOW(bind(subtract, _2, _1)(1, 10));
  SHOW(bind(&Shape::scaled, &square, bind(subtract, _1, 1))(4));
  auto later = bind(subtract, cref(a), 1);
  a = 50;
  SHOW(function<int()>(later)());
  SHOW(invoke(&Shape::sides, ref(square)));
  SHOW(mem_fn(&Shape::scaled)(square, 3));
  SHOW(not_fn(less<int>())(1, 2));
  vector<reference_wrapper<int>> references{a, b};
  references[1].get()++;
  SHOW(b);

  weak_ptr<Shape> watcher;
  {
    shared_ptr<Shape> shape = make_shared<Square>();
    watcher = shape;
    auto again = shape->shared_from_this();
    SHOW(shape.use_count());
    SHOW(dynamic_pointer_cast<Square>(watcher.lock())->sides);
    SHOW(again == shape);
    shared_ptr<int> part(shape, &shape->sides);
    SHOW(*part);
    shared_ptr<void> erased(new Square);
    shared_ptr<int[]> many(new int[2]{1, 2});
    SHOW(many[1]);
  }
  SHOW(watcher.expired());
  SHOW(watcher.lock() == nullptr);
  {
    auto say = [](int* p) {
      cout << "deleting " << *p << '\n';
      delete p;
    };
    unique_ptr<int, decltype(say)> u(new int(1), say);
    auto v = move(u);
    shared_ptr<int> s(new int(2), say);
    unique_ptr<void, decltype(&free)> raw(malloc(4), free);
  }
  {
    unique_ptr<Shape> base = make_unique<Square>();
    base = make_unique<Shape>();
    SHOW(base->sides);
  }
  allocator<string> source;
  string* raw = source.allocate(2);
  uninitialized_fill_n(raw, 2, "raw");
  SHOW(raw[1]);
  destroy_n(raw, 2);
  source.deallocate(raw, 2);

  optional<string> maybe;
  SHOW(maybe.value_or("none"));
  maybe = "some";
  SHOW(maybe->size());
  SHOW(maybe == "some");
  SHOW(nullopt < maybe);
  optional<int> number = 3;
  number = {};
  SHOW(number.has_value());
  vector<variant<monostate, int, double, string>> values{1, 2.5, "text", {}};
  for (auto& value : values)
    cout << value.index()
         << visit(Overloaded{[](monostate) { return "-"s; }, [](const string& s) { return s; },
                             [](auto n) { return to_string(n); }},
                  value)
         << ' ';
  values[0] = values[2];
  SHOW(get<string>(values[0]));
  SHOW(get_if<int>(&values[1]) == nullptr);
  SHOW(values[1] < values[2]);
  SHOW(visit([](auto x, auto y) -> double { return x + y; }, variant<int, float>(1.5f),
             variant<char, long>(2L)));
  any anything = 5;
  SHOW(any_cast<int>(anything));
  anything = string("any");
  any_cast<string&>(anything) += "!";
  SHOW(*any_cast<string>(&anything));
  SHOW(anything.type() == typeid(int));

  using namespace chrono;
  SHOW((1h + 30min).count());
  SHOW(duration_cast<seconds>(2999ms).count());
  SHOW(duration<double, milli>(1500us).count());
  SHOW(round<seconds>(2500ms).count());
  SHOW(floor<seconds>(-1ms).count());
  SHOW(1s / 10ms);
  SHOW((1s * 2.5).count());
  SHOW((7s % 2).count());
  SHOW(1000ms == 1s);
  SHOW(milliseconds(duration_cast<milliseconds>(0.25s)).count());
  auto start = steady_clock::now();
  time_point<steady_clock> stop = start + 5ms;
  duration<float> span = stop - start;
  SHOW(span.count());
  SHOW(steady_clock::now() >= start);

  complex<double> z(3, 4), w = 1.0 - 2i;
  SHOW(z * w);
  SHOW(z / w);
  SHOW(2.0 / z + conj(w));
  SHOW(abs(z));
  SHOW(norm(z));
  SHOW(sqrt(-z));
  SHOW(exp(w));
  SHOW(log(z));
  SHOW(pow(z, 3));
  SHOW(pow(z, 0.5));
  SHOW(pow(z, w));
  SHOW(cos(w));
  SHOW(polar(2.0f, 1.0f));
  SHOW(z != w);

  valarray<float> terms{1e8f, -1e8f, 1, 2}, ones(1.0f, 4);
  SHOW(terms.sum());
  SHOW((terms * ones).sum());
  terms[slice(0, 2, 1)] = 9;
  terms = sqrt(terms + 0.0f).cshift(1) * 2.0f;
  terms -= ones;
  for (float term : terms)
    cout << term << ' ';
  SHOW(valarray<float>(terms[slice(1, 2, 2)]).max());
  SHOW(to_integer<int>(byte{3} << 2 | byte{1}));
}
