#include "a.h"
Tr t2("a");
namespace {
int an() { return 2; }
struct Loc {
    int f() { return 2; }
};
}  // namespace
const int C = 2;
const int E = 7;
int other() {
    iv++;
    Cnt<int>::c += 2;
    return next();
}
int oan() { return an() + call(Loc()) + C; }
template <class T>
Box<T>::Box(T v) : v(v) {}
template <class T>
T Box<T>::get() const {
    return v;
}
template struct Box<int>;
template <class T>
T tw(T x) {
    return x * 2;
}
template double tw(double);
int A::n = 9;
A::A() = default;
A::~A() {}
void A::dflt(int x) { std::cout << x; }
int operator+(const A&, const A&) { return 11; }
B::~B() { std::cout << "~B"; }
std::string D::name() const { return "D"; }
std::unique_ptr<B> make() { return std::make_unique<D>(); }
void boom() {
    Tr l("l");
    throw Err("e");
}
void boom2() { std::vector<int>().at(1); }
void fill(std::vector<std::string>& v) { v.push_back("s"); }
int ap(std::function<int(int)> f) { return f(1); }
int olam() { return lam(); }
