// What the language itself needs: initialiser lists, types at run time, exceptions, new and delete.
// The compiler knows the names that start with two underscores, and the layout of the first
// classes.

// This ends the run with a fault.
void __throw(const char* what);

struct __base_info;

namespace std {

template <class T>
struct initializer_list {
  const T* __first = nullptr;
  size_t __count = 0;

  using value_type = T;
  using reference = const T&;
  using const_reference = const T&;
  using size_type = size_t;
  using iterator = const T*;
  using const_iterator = const T*;

  __host__ __device__ constexpr initializer_list() noexcept {}

  __host__ __device__ constexpr const T* begin() const noexcept { return __first; }

  __host__ __device__ constexpr const T* end() const noexcept { return __first + __count; }

  __host__ __device__ constexpr size_t size() const noexcept { return __count; }
};

// Equal types have one address.
struct type_info {
  // The mangled name, or null if the compiler cannot work it out.
  const char* __name;
  const char* __spelled;
  // The direct bases. A pointer has a count of -1, and the type_info of what it points to in place
  // of its bases.
  const __base_info* __bases;
  long __base_count;

  const char* name() const noexcept {
    if (!__name) {
      char call[256];
      snprintf(call, sizeof call, "typeid(%s).name()", __spelled);
      __unsupported(call);
    }
    return __name;
  }

  size_t hash_code() const noexcept { return (size_t)this; }

  bool before(const type_info& other) const noexcept { return hash_code() < other.hash_code(); }

  bool operator==(const type_info& other) const noexcept { return this == &other; }

  bool operator!=(const type_info& other) const noexcept { return this != &other; }
};

struct exception {
  exception() noexcept {}

  virtual ~exception() noexcept {}

  virtual const char* what() const noexcept { return "std::exception"; }
};

struct bad_alloc : exception {
  const char* what() const noexcept override { return "std::bad_alloc"; }
};

struct bad_cast : exception {
  const char* what() const noexcept override { return "std::bad_cast"; }
};

struct bad_typeid : exception {
  const char* what() const noexcept override { return "std::bad_typeid"; }
};

struct nothrow_t {};

const nothrow_t nothrow = {};

} // namespace std

struct __base_info {
  const std::type_info* type;
  long offset;
  long is_public;
};

// The start of a class's table of virtual functions.
struct __table_head {
  // What to add to an object's address, to get that of the whole object that it is a base of.
  long offset_to_top;
  const std::type_info* type;
};

// Counts the parts of a class that are of the wanted type, and notes where a public one starts.
long __count_parts(const std::type_info* type, const std::type_info* wanted, long start,
                   long* public_start) noexcept {
  if (type == wanted) {
    if (public_start) *public_start = start;
    return 1;
  }
  long count = 0;
  for (long i = 0; i < type->__base_count; i++) {
    const __base_info& base = type->__bases[i];
    count += __count_parts(base.type, wanted, start + base.offset,
                           base.is_public ? public_start : nullptr);
  }
  return count;
}

// Returns the offset of a base, or -1 unless it is public and there just once.
long __base_offset(const std::type_info* type, const std::type_info* wanted) noexcept {
  long offset = -1;
  return __count_parts(type, wanted, 0, &offset) == 1 ? offset : -1;
}

// Returns the part of a whole object that is of the wanted type, or null.
void* __find_base(void* object, const std::type_info* type, const std::type_info* wanted) noexcept {
  long offset = __base_offset(type, wanted);
  return offset < 0 ? nullptr : (char*)object + offset;
}

bool __has_public_part(const std::type_info* type, const std::type_info* part,
                       long offset) noexcept {
  if (type == part) return offset == 0;
  for (long i = 0; i < type->__base_count; i++) {
    const __base_info& base = type->__bases[i];
    if (base.is_public && __has_public_part(base.type, part, offset - base.offset)) return true;
  }
  return false;
}

// Returns the part of an object that is a `to`, and that has the `from` at `offset` as a public
// base.
void* __find_heir(char* object, const std::type_info* type, const std::type_info* from, long offset,
                  const std::type_info* to) noexcept {
  if (type == to) return __has_public_part(type, from, offset) ? object : nullptr;
  for (long i = 0; i < type->__base_count; i++) {
    const __base_info& base = type->__bases[i];
    void* heir = __find_heir(object + base.offset, base.type, from, offset - base.offset, to);
    if (heir) return heir;
  }
  return nullptr;
}

void* __whole_object(const void* object) noexcept {
  return (char*)object + (*(const __table_head* const*)object)->offset_to_top;
}

// A cast goes down if it can, and otherwise across, by way of the whole object.
void* __dynamic_cast(const void* object, const std::type_info* from,
                     const std::type_info* to) noexcept {
  if (!object) return nullptr;
  char* whole = (char*)__whole_object(object);
  if (!to) return whole;
  const __table_head* table = *(const __table_head* const*)object;
  long offset = -table->offset_to_top;
  if (void* heir = __find_heir(whole, table->type, from, offset, to)) return heir;
  if (!__has_public_part(table->type, from, offset)) return nullptr;
  return __find_base(whole, table->type, to);
}

void* __dynamic_cast_or_throw(const void* object, const std::type_info* from,
                              const std::type_info* to) {
  void* found = __dynamic_cast(object, from, to);
  if (!found) throw std::bad_cast();
  return found;
}

const std::type_info* __type_of(const void* object) {
  if (!object) throw std::bad_typeid();
  return (*(const __table_head* const*)object)->type;
}

void __pure_virtual() noexcept {
  fputs("pure virtual method called\n", stderr);
  abort();
}

// A thrown object lies just after one of these. Its size keeps the object aligned.
struct alignas(16) __exception {
  const std::type_info* type;
  void (*destroy)(void*);
  long owners;
};

// One throw of an exception. It is in flight until a handler begins, and caught until that ends.
struct __throw_record {
  __exception* exception;
  __throw_record* earlier;
  // A thrown pointer, as the type that the handler asks for.
  void* converted;
};

struct __try_block {
  // A null entry catches everything.
  const std::type_info* const* types;
  long count;
  __try_block* outer;
};

thread_local int __unwinding;
thread_local __try_block* __innermost_try;
thread_local __throw_record* __in_flight;
thread_local __throw_record* __caught;

#ifdef __LOCKSTEP_THREADS__
long __shared_count_add(long* count, long more);
#endif

// Returns how many owners are left. Threads may share an exception through exception_ptr.
long __add_owners(__exception* exception, long more) noexcept {
#ifdef __LOCKSTEP_THREADS__
  return __shared_count_add(&exception->owners, more) + more;
#else
  return exception->owners += more;
#endif
}

void __release_exception(__exception* exception) noexcept {
  if (__add_owners(exception, -1) > 0) return;
  if (exception->destroy) exception->destroy(exception + 1);
  free(exception);
}

// Only the spelling of a pointer tells whether it is to const: it then adds more than a star.
bool __points_to_const(const std::type_info* pointer) noexcept {
  const std::type_info* pointee = (const std::type_info*)pointer->__bases;
  return strlen(pointer->__spelled) > strlen(pointee->__spelled) + 1;
}

// Whether one type is the other, but for more const in what it points to.
bool __gains_const(const std::type_info* from, const std::type_info* to) noexcept {
  if (from == to) return true;
  if (from->__base_count >= 0 || to->__base_count >= 0 || !__points_to_const(to)) return false;
  return __gains_const((const std::type_info*)from->__bases, (const std::type_info*)to->__bases);
}

// Returns the address of what a handler of this type would get, or null if it does not match.
void* __match_exception(__throw_record* record, const std::type_info* wanted) noexcept {
  void* object = record->exception + 1;
  const std::type_info* type = record->exception->type;
  if (!wanted || wanted == type) return object;
  if (wanted->__base_count >= 0) return __find_base(object, type, wanted);

  if (!strcmp(type->__spelled, "nullptr_t")) return object;
  if (type->__base_count >= 0) return nullptr;
  if (__points_to_const(type) && !__points_to_const(wanted)) return nullptr;
  const std::type_info* from = (const std::type_info*)type->__bases;
  const std::type_info* to = (const std::type_info*)wanted->__bases;
  if (__gains_const(type, wanted) || !strcmp(to->__spelled, "void")) return object;
  long offset = __base_offset(from, to);
  if (offset < 0) return nullptr;
  char* pointer = *(char**)object;
  record->converted = pointer ? pointer + offset : pointer;
  return &record->converted;
}

void __terminate() noexcept {
  __throw_record* record = __in_flight ? __in_flight : __caught;
  if (!record) abort();
  const char* type = record->exception->type->__spelled;
  void* standard = __match_exception(record, &typeid(std::exception));
  const char* what = standard ? ((std::exception*)standard)->what() : type;
  // Some exceptions have nothing to say but their own names.
  const char* unqualified = strncmp(what, "std::", 5) ? what : what + 5;
  if (!strcmp(what, type) || !strcmp(unqualified, type)) __throw(what);
  char text[512];
  snprintf(text, sizeof text, "%s: %s", type, what);
  __throw(text);
}

// As in gcc, nothing is destroyed unless a handler will be found. So an exception that nothing
// catches ends the run at its throw.
void __raise(__exception* exception) {
  __add_owners(exception, 1);
  __throw_record* record = (__throw_record*)malloc(sizeof(__throw_record));
  record->exception = exception;
  record->earlier = __in_flight;
  __in_flight = record;
  for (__try_block* block = __innermost_try; block; block = block->outer)
    for (long i = 0; i < block->count; i++)
      if (__match_exception(record, block->types[i])) __builtin_raise();
  __terminate();
}

void __enter_try(__try_block* block, const std::type_info* const* types, long count) noexcept {
  block->types = types;
  block->count = count;
  block->outer = __innermost_try;
  __innermost_try = block;
}

void __leave_try(__try_block* block) noexcept { __innermost_try = block->outer; }

void* __allocate_exception(size_t size) noexcept {
  return (__exception*)malloc(sizeof(__exception) + size) + 1;
}

void __throw_exception(void* object, const std::type_info* type, void (*destroy)(void*)) {
  __exception* exception = (__exception*)object - 1;
  exception->type = type;
  exception->destroy = destroy;
  exception->owners = 0;
  __raise(exception);
}

// The handlers of a try all lie between these two, the tests of their types included. If none of
// them matches, the exception is thrown again.
void __begin_catch() noexcept {
  __throw_record* record = __in_flight;
  __in_flight = record->earlier;
  record->earlier = __caught;
  __caught = record;
}

void __end_catch() noexcept {
  __throw_record* record = __caught;
  __caught = record->earlier;
  __release_exception(record->exception);
  free(record);
}

void* __caught_as(const std::type_info* type) noexcept { return __match_exception(__caught, type); }

void __rethrow() {
  if (!__caught) __terminate();
  __raise(__caught->exception);
}

namespace std {

struct exception_ptr {
  __exception* __shared = nullptr;

  exception_ptr() noexcept {}

  exception_ptr(nullptr_t) noexcept {}

  exception_ptr(const exception_ptr& other) noexcept { __share(other.__shared); }

  ~exception_ptr() { __share(nullptr); }

  exception_ptr& operator=(const exception_ptr& other) noexcept {
    __share(other.__shared);
    return *this;
  }

  explicit operator bool() const noexcept { return __shared != nullptr; }

  friend bool operator==(const exception_ptr& a, const exception_ptr& b) noexcept {
    return a.__shared == b.__shared;
  }

  friend bool operator!=(const exception_ptr& a, const exception_ptr& b) noexcept {
    return a.__shared != b.__shared;
  }

  void __share(__exception* other) noexcept {
    if (other) __add_owners(other, 1);
    if (__shared) __release_exception(__shared);
    __shared = other;
  }
};

exception_ptr current_exception() noexcept {
  exception_ptr current;
  if (__caught) current.__share(__caught->exception);
  return current;
}

void rethrow_exception(exception_ptr thrown) { __raise(thrown.__shared); }

template <class E>
exception_ptr make_exception_ptr(E error) noexcept {
  try {
    throw error;
  } catch (...) {
    return current_exception();
  }
}

int uncaught_exceptions() noexcept {
  int count = 0;
  for (__throw_record* record = __in_flight; record; record = record->earlier)
    count++;
  return count;
}

void terminate() noexcept { __terminate(); }

} // namespace std

// malloc gives null for a size that no machine has.
void* operator new(size_t size) {
  void* memory = malloc(size);
  if (!memory) throw std::bad_alloc();
  return memory;
}

void* operator new[](size_t size) {
  void* memory = malloc(size);
  if (!memory) throw std::bad_alloc();
  return memory;
}

void* operator new(size_t size, const std::nothrow_t&) noexcept { return malloc(size); }

void* operator new[](size_t size, const std::nothrow_t&) noexcept { return malloc(size); }

__host__ __device__ void* operator new(size_t, void* place) noexcept { return place; }

__host__ __device__ void* operator new[](size_t, void* place) noexcept { return place; }

void operator delete(void* memory) noexcept { free(memory); }

void operator delete[](void* memory) noexcept { free(memory); }
