// std::byte.

namespace std {

enum class byte : unsigned char {};

template <class T>
constexpr T to_integer(byte value) noexcept {
  return T(value);
}

constexpr byte operator~(byte value) noexcept { return byte(~unsigned(value)); }

#define ON_BYTES(op, assignment, Right)                  \
  constexpr byte operator op(byte a, Right b) noexcept { \
    return byte(unsigned(a) op unsigned(b));             \
  }                                                      \
  constexpr byte& operator assignment(byte & a, Right b) noexcept { return a = a op b; }
ON_BYTES(&, &=, byte)
ON_BYTES(|, |=, byte)
ON_BYTES(^, ^=, byte)
ON_BYTES(<<, <<=, int)
ON_BYTES(>>, >>=, int)

} // namespace std
