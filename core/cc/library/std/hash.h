// std::hash, with the values of gcc's library.
#include <bits/traits.h>

namespace std {

// Austin Appleby's MurmurHash64A.
size_t __hash_bytes(const void* bytes, size_t count) {
  const size_t factor = 0xc6a4a7935bd1e995;
  const char* at = (const char*)bytes;
  size_t hash = 0xc70f6907 ^ count * factor;
  for (; count >= 8; count -= 8, at += 8) {
    size_t word;
    memcpy(&word, at, 8);
    word *= factor;
    hash = (hash ^ (word ^ word >> 47) * factor) * factor;
  }
  if (count > 0) {
    size_t rest = 0;
    memcpy(&rest, at, count);
    hash = (hash ^ rest) * factor;
  }
  hash = (hash ^ hash >> 47) * factor;
  return hash ^ hash >> 47;
}

template <class T, bool = is_integral_v<T> || __is_enum(T) || is_pointer_v<T>,
          bool = __is_among<T, float, double>>
struct __scalar_hash {
  __scalar_hash() = delete;
};

template <class T>
struct __scalar_hash<T, true, false> {
  size_t operator()(T value) const noexcept { return (size_t)value; }
};

template <class T>
struct __scalar_hash<T, false, true> {
  size_t operator()(T value) const noexcept {
    return value == 0 ? 0 : __hash_bytes(&value, sizeof value);
  }
};

template <class T>
struct hash : __scalar_hash<T> {};

} // namespace std
