// Every kind of mutex and guard, and condition variables.
#include <chrono>
#include <condition_variable>
#include <cstdio>
#include <mutex>
#include <queue>
#include <shared_mutex>
#include <thread>
#include <vector>
using std::chrono::milliseconds;
using std::chrono::seconds;

struct Account {
  std::mutex lock;
  int balance = 100;
};

void transfer(Account& from, Account& to) {
  for (int i = 0; i < 5; i++) {
    std::scoped_lock both(from.lock, to.lock);
    from.balance -= i;
    to.balance += i;
  }
  std::unique_lock<std::mutex> a(from.lock, std::defer_lock), b(to.lock, std::defer_lock);
  std::lock(a, b);
  to.balance++;
}

std::recursive_mutex again;
int depth(int n) {
  std::lock_guard guard(again);
  return n ? 1 + depth(n - 1) : 0;
}

std::shared_mutex table_lock;
std::once_flag once;
int table;

int main() {
  Account x, y;
  std::thread there(transfer, std::ref(x), std::ref(y)), back(transfer, std::ref(y), std::ref(x));
  there.join();
  back.join();
  printf("%d %d %d\n", x.balance, y.balance, depth(3));

  std::mutex lock;
  std::condition_variable changed;
  std::queue<int> jobs;
  bool closed = false;
  std::vector<std::thread> crew;
  for (int k = 0; k < 3; k++)
    crew.emplace_back([&] {
      std::call_once(once, [](int start) { table = start; }, 1000);
      while (true) {
        std::unique_lock<std::mutex> held(lock);
        changed.wait(held, [&] { return closed || !jobs.empty(); });
        if (jobs.empty()) return;
        int job = jobs.front();
        jobs.pop();
        held.unlock();
        {
          std::shared_lock reading(table_lock);
          if (table < 1000) puts("not ready");
        }
        std::unique_lock writing(table_lock);
        table += job;
      }
    });
  for (int job = 1; job <= 6; job++) {
    std::lock_guard<std::mutex> held(lock);
    jobs.push(job);
    closed = job == 6;
    changed.notify_all();
  }
  for (auto& one : crew)
    one.join();
  printf("%d\n", table);

  std::unique_lock<std::mutex> held(lock);
  printf("%d\n", changed.wait_for(held, milliseconds(2), [] { return false; }));
  std::timed_mutex timed;
  std::condition_variable_any any;
  bool tried = false;
  timed.lock();
  std::thread late([&] {
    printf("%d %d\n", timed.try_lock(), timed.try_lock_for(milliseconds(3)));
    lock.lock();
    tried = true;
    lock.unlock();
    any.notify_one();
    std::unique_lock<std::timed_mutex> got(timed, std::chrono::steady_clock::now() + seconds(20));
    printf("%d\n", got.owns_lock());
  });
  printf("%d\n", any.wait_for(held, seconds(20), [&] { return tried; }));
  timed.unlock();
  late.join();
}
