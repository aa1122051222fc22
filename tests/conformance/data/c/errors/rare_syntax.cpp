int main() {
    __int128 wide = 1;
    switch (wide) {} // unsupported: __int128
    wchar_t letter; // unsupported: wchar_t
}
