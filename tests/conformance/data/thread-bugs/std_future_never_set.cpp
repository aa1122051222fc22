// expect: deadlock 8
// No thread gives the promise a value.
#include <future>

int main() {
  std::promise<int> promise;
  std::future<int> answer = promise.get_future();
  return answer.get();
}
