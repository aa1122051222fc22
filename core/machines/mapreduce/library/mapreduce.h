// What map, combine and reduce may call, and what the main that calls them needs.

void __runtime_whole(const char* key, long value);
void __runtime_real(const char* key, double value);
void __runtime_text(const char* key, const char* value);
char** __runtime_words(const char* text);
int __runtime_next();
void* __runtime_pointer(int which);
int __runtime_number();
void __runtime_place(long reducer);

void __emit(const char* key, int value) { __runtime_whole(key, value); }

void __emit(const char* key, unsigned value) { __runtime_whole(key, value); }

void __emit(const char* key, long value) { __runtime_whole(key, value); }

void __emit(const char* key, unsigned long value) { __runtime_whole(key, value); }

void __emit(const char* key, long long value) { __runtime_whole(key, value); }

void __emit(const char* key, unsigned long long value) { __runtime_whole(key, value); }

void __emit(const char* key, double value) { __runtime_real(key, value); }

void __emit(const char* key, const char* value) { __runtime_text(key, value); }

// C has no overloads, but it may call a template.
template <class T>
void emit(const char* key, T value) {
  __emit(key, value);
}

// C++ will not convert a void* to the type that the program gives its parameter, so this does.
struct __Lent {
  void* pointer;

  __Lent(void* pointer) : pointer(pointer) {}

#define __AS(T) \
  operator T() const { return (T)pointer; }
  __AS(char*)
  __AS(signed char*)
  __AS(unsigned char*)
  __AS(int*)
  __AS(long*)
  __AS(long long*)
  __AS(double*)
  __AS(char**)
  __AS(const char**)
  __AS(const char* const*)
#undef __AS
};

char** split_words(const char* text) { return __runtime_words(text); }
