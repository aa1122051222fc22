#include <iostream>
extern "C" {
int cf(int);
extern int cv;
int cb(int x) { return x + 1; }
}
namespace n {
extern "C" int cg(void);
}
extern "C" int dec(int);
int dec(int x) { return x - 1; }
int main() { std::cout << cf(1) << cv << n::cg() << "\n"; }
