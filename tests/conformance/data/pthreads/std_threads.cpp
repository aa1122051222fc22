// std::thread with every kind of callable, ids, and thread_local objects.
#include <chrono>
#include <iostream>
#include <map>
#include <memory>
#include <sstream>
#include <string>
#include <system_error>
#include <thread>
#include <vector>
using namespace std::chrono_literals;

struct Account {
  int balance = 0;
  void add(int more) { balance += more; }
  void operator()(int& out) const { out = balance + 1; }
};

struct Noisy {
  int uses = 0;
  ~Noisy() { std::cout << "used " << uses << "\n"; }
};

thread_local int counter = 5;

void use(int times) {
  thread_local Noisy noisy;
  noisy.uses += times;
  counter += times;
  std::cout << "counter " << counter << "\n";
}

void sum(const std::vector<int>& values, size_t from, size_t to, long& total) {
  for (size_t i = from; i < to; i++)
    total += values[i];
}

int main() {
  std::vector<int> values(40, 3);
  std::vector<long> totals(4);
  std::vector<std::thread> crew;
  for (int k = 0; k < 4; k++)
    crew.emplace_back(sum, std::cref(values), 10 * k, 10 * k + 10, std::ref(totals[k]));
  std::map<std::thread::id, int> numbers;
  for (auto& one : crew)
    numbers[one.get_id()]++;
  for (auto& one : crew)
    one.join();
  std::cout << totals[0] + totals[3] << " " << numbers.size() << "\n";

  Account account;
  int seen = 0;
  std::thread(&Account::add, &account, 7).join();
  std::thread(&Account::add, account, 100).join();
  std::thread(account, std::ref(seen)).join();
  std::thread([](std::unique_ptr<int> p, std::string s) { std::cout << s << *p << "\n"; },
              std::make_unique<int>(9), "moved ")
      .join();
  std::cout << account.balance << " " << seen << "\n";

  counter = 50;
  std::thread(use, 1).join();
  std::thread(use, 2).join();
  use(3);

  std::thread::id inner;
  std::thread first([&] {
    std::this_thread::sleep_for(2ms);
    inner = std::this_thread::get_id();
  });
  std::thread::id outer = first.get_id();
  std::thread second = std::move(first);
  std::cout << first.joinable() << second.joinable() << " " << first.get_id() << "\n";
  second.join();
  std::ostringstream text;
  text << inner;
  std::cout << (inner == outer) << (inner != std::this_thread::get_id()) << !text.str().empty() << "\n";
  try {
    second.join();
  } catch (const std::system_error& error) {
    std::cout << error.what() << " " << error.code().value() << "\n";
  }
}
