// The classic locale changes nothing.
#include <iostream>
#include <locale>
#include <sstream>

int main() {
    std::stringstream text;
    std::locale before = text.imbue(std::locale("C"));
    text << 1234567 << ' ' << 2.5;
    std::locale::global(std::locale::classic());
    std::cout << text.str() << ' ' << before.name() << (text.getloc() == std::locale()) << '\n';
    std::cout.imbue(std::locale(""));
    std::cout << 123 << '\n';
}
