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

constexpr size_t hardware_destructive_interference_size = 64;
constexpr size_t hardware_constructive_interference_size = 64;

struct nothrow_t {};

const nothrow_t nothrow = {};

} // namespace std

struct __base_info {
  const std::type_info* type;
  long offset;
  long is_public;
  long is_virtual;
};

struct __stage_entry {
  const void* what;
  long offset;
};

// What an object with virtual bases is, while the constructor or the destructor of one of its
// classes runs. The offsets are from the start of that class's part.
struct __stage {
  long is_whole;
  // These end with a null.
  const __stage_entry* tables;
  // Each is known by its type_info.
  const __stage_entry* virtual_bases;
  // The stages of the bases that the constructor constructs.
  void* const* inner;
};

// The start of a class's table of virtual functions.
struct __table_head {
  // What to add to an object's address, to get that of the whole object that it is a base of.
  long offset_to_top;
  const std::type_info* type;
  __stage* stage;
};

BOTH void* __stage_of(const void* object) noexcept {
  return (*(const __table_head* const*)object)->stage;
}

BOTH bool __is_whole(void* stage) noexcept { return ((__stage*)stage)->is_whole; }

BOTH void* __inner_stage(void* stage, long index) noexcept {
  return ((__stage*)stage)->inner[index];
}

BOTH void __enter_stage(const void* object, void* stage) noexcept {
  for (const __stage_entry* table = ((__stage*)stage)->tables; table->what; table++)
    *(const void**)((char*)object + table->offset) = table->what;
}

BOTH void* __virtual_base(void* object, const std::type_info* wanted) noexcept {
  if (!object) return nullptr;
  const __table_head* table = *(const __table_head* const*)object;
  const __stage_entry* base = table->stage->virtual_bases;
  while (base->what != wanted)
    base++;
  return (char*)object + table->offset_to_top + base->offset;
}

// Where a base lies: so far past the start of a virtual base, or of the object if that is null.
struct __base_place {
  const std::type_info* virtual_base;
  long offset;
};

__base_place __further(__base_place place, const __base_info& base) noexcept {
  if (base.is_virtual) return {base.type, 0};
  return {place.virtual_base, place.offset + base.offset};
}

void* __base_at(void* object, __base_place place) noexcept {
  if (place.virtual_base) object = __virtual_base(object, place.virtual_base);
  return object ? (char*)object + place.offset : nullptr;
}

struct __base_search {
  const std::type_info* wanted;
  __base_place found;
  bool is_found, is_public, is_ambiguous;

  void visit(const std::type_info* type, __base_place place, bool is_way_public) noexcept {
    if (type == wanted) {
      if (is_found)
        is_ambiguous |= place.virtual_base != found.virtual_base || place.offset != found.offset;
      found = place;
      is_found = true;
      is_public |= is_way_public;
      return;
    }
    for (long i = 0; i < type->__base_count; i++) {
      const __base_info& base = type->__bases[i];
      visit(base.type, __further(place, base), is_way_public && base.is_public);
    }
  }

  // Whether the wanted class is a public base of this one, and is there just once.
  bool succeeds(const std::type_info* type) noexcept {
    visit(type, {}, true);
    return is_public && !is_ambiguous;
  }
};

// Returns the part of a whole object that is of the wanted type, or null.
void* __find_base(void* object, const std::type_info* type, const std::type_info* wanted) noexcept {
  __base_search search = {wanted};
  return search.succeeds(type) ? __base_at(object, search.found) : nullptr;
}

// A part of an object.
struct __part {
  void* address;
  const std::type_info* type;

  __part base(long index) const noexcept {
    const __base_info& base = type->__bases[index];
    return {__base_at(address, __further({}, base)), base.type};
  }

  bool has_public_part(const __part& part) const noexcept {
    if (type == part.type) return address == part.address;
    for (long i = 0; i < type->__base_count; i++)
      if (type->__bases[i].is_public && base(i).has_public_part(part)) return true;
    return false;
  }

  // Finds the lowest and the highest of the parts that are a `to`, and have `from` as a public
  // base.
  void find_heirs(const __part& from, const std::type_info* to, void*& lowest,
                  void*& highest) const noexcept {
    if (type == to && has_public_part(from)) {
      if (!lowest || address < lowest) lowest = address;
      if (!highest || address > highest) highest = address;
    }
    for (long i = 0; i < type->__base_count; i++)
      base(i).find_heirs(from, to, lowest, highest);
  }
};

void* __whole_object(const void* object) noexcept {
  return (char*)object + (*(const __table_head* const*)object)->offset_to_top;
}

// A cast goes down if it can, and otherwise across, by way of the whole object.
void* __dynamic_cast(const void* object, const std::type_info* from,
                     const std::type_info* to) noexcept {
  if (!object) return nullptr;
  __part whole = {__whole_object(object), (*(const __table_head* const*)object)->type};
  if (!to) return whole.address;
  __part start = {(void*)object, from};
  void *lowest = nullptr, *highest = nullptr;
  whole.find_heirs(start, to, lowest, highest);
  if (lowest && lowest == highest) return lowest;
  return whole.has_public_part(start) ? __find_base(whole.address, whole.type, to) : nullptr;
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
  __base_search search = {to};
  if (!search.succeeds(from)) return nullptr;
  record->converted = __base_at(*(void**)object, search.found);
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
