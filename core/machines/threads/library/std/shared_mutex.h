// <shared_mutex>.

#include <mutex>

namespace std {

struct __basic_shared_mutex : __basic_mutex {
  constexpr __basic_shared_mutex() : __basic_mutex(PTHREAD_MUTEX_NORMAL) {}

  void lock_shared() { __runtime_lock(this, __native.__kind | __READER); }

  bool try_lock_shared() { return __runtime_try_lock(this, __native.__kind | __READER); }

  void unlock_shared() { unlock(); }
};

struct shared_mutex : __basic_shared_mutex {
  constexpr shared_mutex() {}
};

struct shared_timed_mutex : __basic_shared_mutex {
  constexpr shared_timed_mutex() {}

  __TIMED(try_lock, __lock_until)
  __TIMED(try_lock_shared, __share_until)

private:
  bool __share_until(long deadline) { return __lock_until(deadline, __READER); }
};

__MOVABLE_LOCK(shared_lock, lock_shared, try_lock_shared, unlock_shared)

} // namespace std
