// expect: not-joined 7
// The thread is still joinable when it is destroyed.
#include <thread>

int main() {
  std::thread helper([] {});
}
