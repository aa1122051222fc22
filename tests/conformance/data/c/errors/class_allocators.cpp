#include <cstdlib>

struct Base { virtual ~Base() {} };
struct Pooled : Base { static void operator delete(void* memory) { free(memory); } }; // unsupported

struct Counted {
  ~Counted() {}
  static void* operator new[](size_t size) { return malloc(size); }
};

int main() {
  new Counted[2]; // unsupported
}
