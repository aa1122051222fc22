// Promises, packaged tasks and async, with values, references and exceptions.
#include <chrono>
#include <cstdio>
#include <future>
#include <memory>
#include <stdexcept>
#include <string>
#include <thread>
#include <vector>

long fibonacci(int n) {
  if (n < 2) return n;
  auto first = std::async(n > 3 ? std::launch::async : std::launch::deferred, fibonacci, n - 1);
  return fibonacci(n - 2) + first.get();
}

int main() {
  printf("%ld\n", fibonacci(7));

  std::promise<void> start;
  std::shared_future<void> started = start.get_future().share();
  int setting = 0;
  std::vector<std::future<std::string>> answers;
  for (int k = 0; k < 3; k++)
    answers.push_back(std::async(std::launch::async, [&setting, started, k] {
      started.get();
      return std::to_string(setting + k);
    }));
  printf("%d\n", answers[0].wait_for(std::chrono::milliseconds(1)) == std::future_status::timeout);
  setting = 40;
  start.set_value();
  for (auto& answer : answers)
    printf("%s ", answer.get().c_str());
  printf("%d\n", answers[0].valid());

  std::packaged_task<int(int, int)> task([own = std::make_unique<int>(2)](int a, int b) { return a * b + *own; });
  std::future<int> product = task.get_future();
  std::thread runner(std::move(task), 6, 7);
  printf("%d\n", product.get());
  runner.join();

  std::promise<int&> place;
  place.set_value(setting);
  place.get_future().get()++;
  auto lazy = std::async(std::launch::deferred, [&] { return std::make_unique<int>(setting); });
  printf("%d ", lazy.wait_for(std::chrono::seconds(0)) == std::future_status::deferred);
  printf("%d\n", *lazy.get());

  try {
    std::async([] { throw std::runtime_error("from afar"); }).get();
  } catch (const std::exception& error) {
    puts(error.what());
  }
  std::promise<int> promise;
  std::future<int> broken = promise.get_future();
  std::thread([](std::promise<int>) {}, std::move(promise)).join();
  try {
    broken.get();
  } catch (const std::future_error& error) {
    printf("%s %d\n", error.what(), error.code() == std::future_errc::broken_promise);
  }
  { auto waited = std::async(std::launch::async, [&] { setting = 7; }); }
  printf("%d\n", setting);
}
