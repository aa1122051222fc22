#include <filesystem>
#include <regex>
using namespace std;
int main() {
    regex word("a+"); // unsupported: regex
    std::filesystem::path folder; // unsupported: std::filesystem
}
