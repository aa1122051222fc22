// expect: data-race 12
// The guard has no name, so it lets go at once.
#include <mutex>
#include <thread>

std::mutex gate;
int count;

void add() {
  std::lock_guard<std::mutex>{gate};
  std::this_thread::yield();
  count++;
}

int main() {
  std::thread first(add), second(add);
  first.join();
  second.join();
}
