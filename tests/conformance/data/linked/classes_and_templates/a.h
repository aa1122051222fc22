#pragma once
#include <iostream>
#include <memory>
#include <vector>
#include <string>
#include <functional>
#include <stdexcept>
#include <typeinfo>
struct Tr {
    const char* s;
    Tr(const char* s) : s(s) { std::cout << "+" << s; }
    ~Tr() { std::cout << "-" << s; }
};
inline int next() {
    static int n = 0;
    return ++n;
}
int other();
int oan();
inline int iv = 5;
extern const int E;
inline Tr it("inl");
template <class T>
struct Box {
    T v;
    Box(T);
    T get() const;
};
template <class T>
T tw(T);
template <class T>
struct Cnt {
    static int c;
};
template <class T>
int Cnt<T>::c = 0;
extern template struct Box<int>;
struct A {
    static int n;
    static constexpr int m = 4;
    A();
    ~A();
    void dflt(int = 3);
};
int operator+(const A&, const A&);
struct B {
    virtual ~B();
    virtual std::string name() const = 0;
};
struct D : B {
    std::string name() const override;
};
std::unique_ptr<B> make();
struct Err : std::runtime_error {
    using runtime_error::runtime_error;
};
void boom();
void boom2();
void fill(std::vector<std::string>&);
template <class T>
int call(T t) {
    return t.f();
}
int ap(std::function<int(int)>);
inline int lam() {
    auto f = [] {
        static int k;
        return ++k;
    };
    return f();
}
int olam();
