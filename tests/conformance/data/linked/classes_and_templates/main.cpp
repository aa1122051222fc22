#include <iostream>
#include "a.h"
Tr t1("main");
namespace {
int an() { return 1; }
struct Loc {
    int f() { return 1; }
};
}  // namespace
const int C = 1;
int main() {
    std::cout << next() << other() << next() << Box<int>(3).get() << tw(2.5) << A::n << A::m << an()
              << oan() << iv << Cnt<int>::c << C << E << "\n";
    auto p = make();
    std::cout << p->name() << (dynamic_cast<D*>(p.get()) != nullptr) << (typeid(*p) == typeid(D))
              << "\n";
    try {
        boom();
    } catch (const Err& e) {
        std::cout << e.what() << "\n";
    }
    try {
        boom2();
    } catch (std::exception& e) {
        std::cout << e.what() << "\n";
    }
    std::vector<std::string> v;
    fill(v);
    std::cout << v[0] << call(Loc()) << ap([](int x) { return x + 1; }) << lam() << olam() << "\n";
    std::cout << A{} + A{} << "\n";
    A a;
    a.dflt();
}
