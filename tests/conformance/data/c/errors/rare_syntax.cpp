struct Base { int x; };
struct Derived : virtual Base {}; // unsupported
int main() {
    __int128 wide = 1; // unsupported: __int128
    wchar_t letter; // unsupported: wchar_t
}
