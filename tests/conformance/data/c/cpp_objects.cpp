// Where objects are copied, moved and destroyed, and what is known of them at run time.
#include <cstdio>
#include <cstdlib>
#include <typeinfo>

struct Noisy {
  Noisy() {}
  Noisy(const Noisy&) { printf(" copy"); }
  Noisy(Noisy&&) { printf(" move"); }
  void which() { printf(" plain"); }
  void which() const { printf(" const"); }
};
struct Louder : Noisy {};
struct Takes { Takes(Noisy) {} };
struct Inherits : Takes { using Takes::Takes; };

Noisy sliced() { Louder whole; return whole; }
void thrower() { Noisy dying; throw dying; }

void copies() {
  printf("sliced"); sliced();
  printf("\nthrown"); try { thrower(); } catch (Noisy&) {}
  printf("\nstill seen"); { Noisy kept; try { throw kept; } catch (Noisy&) {} }
  printf("\ninherited"); Inherits inherits{Noisy()};
  void (*pointer)(Noisy) = [](Noisy) {};
  printf("\npointer"); pointer(Noisy());
  const Noisy fixed;
  printf("\nconditional"); (pointer ? Noisy() : fixed).which();
  printf("\ncast"); static_cast<const Noisy>(Noisy()).which();
  puts("");
}

struct Root { virtual ~Root() {} virtual void quiet() noexcept {} };
struct Shared : Root {};
struct Left : Shared {};
struct Right : Shared {};
struct Both : Left, Right {};
struct Secret : private Left { Root* root() { return this; } };

void casts() {
  Both both;
  Root* right = static_cast<Right*>(&both);
  printf("repeated %d", dynamic_cast<Shared*>(right) == static_cast<Right*>(&both));
  printf(" across %d\n", dynamic_cast<Left*>(right) == &both);
  Secret secret;
  printf("private %d %d\n", !!dynamic_cast<Left*>(secret.root()), !!dynamic_cast<Secret*>(secret.root()));
  printf("noexcept %d %s\n", noexcept(right->quiet()), typeid(const volatile int*).name());
  int* pointer = nullptr;
  try { throw &pointer; } catch (const int**) { puts("unsafe"); } catch (const int* const*) { puts("safe"); }
}

struct Bomb { ~Bomb() noexcept(false) { throw 1; } };
struct Holder { Bomb bomb; ~Holder() { printf("holder"); } };
struct Pooled {
  long data[3];
  static void* operator new(size_t size) { return malloc(size); }
  static void operator delete(void* memory, size_t size) { printf("released %zu\n", size); free(memory); }
};

void endings() {
  try { Holder holder; } catch (int) { puts(" threw"); }
  delete new Pooled;
  delete static_cast<Pooled*>(nullptr);
}

struct Counter {
  mutable int uses = 0;
  static int one() { return 1; }
  void name() const { puts(__PRETTY_FUNCTION__); }
};
constexpr Counter counter;
const Counter* find() { printf("found "); return &counter; }
struct Handle { int value = 1; operator int&() { return value; } };

void members() {
  printf("%d\n", find()->one());
  printf("%d\n", ++counter.uses);
  counter.name();
  Handle handle;
  handle += 2;
  union { int whole; char low; };
  whole = 0x100 + handle;
  printf("%d\n", low);
}

int main() {
  copies();
  casts();
  endings();
  members();
}
