// <iosfwd>: the names of strings and streams, without their definitions.

namespace std {

template <class C>
struct char_traits;
template <class T>
struct allocator;
template <class C, class Traits = char_traits<C>, class A = allocator<C>>
class basic_string;
template <class C, class Traits = char_traits<C>>
class basic_ostream;
template <class C, class Traits = char_traits<C>>
class basic_istream;
using string = basic_string<char>;
using ostream = basic_ostream<char>;
using istream = basic_istream<char>;

} // namespace std
