// std::atomic of numbers, pointers and structs, a lock-free stack, and a shared_ptr's count.
#include <atomic>
#include <cstdio>
#include <memory>
#include <thread>
#include <vector>

struct Node {
  int value;
  Node* next;
};

struct Range {
  int low, high;
};

struct Loud {
  int parts[4] = {};
  ~Loud() { printf("parts %d\n", parts[0] + parts[1] + parts[2] + parts[3]); }
};

std::atomic<Node*> top{nullptr};
std::atomic<double> sum{0};
std::atomic<Range> range{Range{9, 0}};
std::atomic_flag busy = ATOMIC_FLAG_INIT;
std::atomic<bool> go(false);
std::atomic_int count = 0;
int slots[4], guarded;
std::atomic<int*> next_slot(slots);

void work(int id, std::shared_ptr<Loud> shared) {
  while (!go.load(std::memory_order_acquire))
    std::this_thread::yield();
  shared->parts[id] = id;
  *next_slot++ = 1;
  for (int i = 0; i < 4; i++) {
    Node* node = new Node{id, top.load(std::memory_order_relaxed)};
    while (!top.compare_exchange_weak(node->next, node, std::memory_order_release, std::memory_order_relaxed)) {
    }
    double old = sum;
    while (!sum.compare_exchange_weak(old, old + 0.25)) {
    }
    while (busy.test_and_set()) {
    }
    guarded++;
    busy.clear();
    count += 2;
    count--;
  }
  Range seen = range;
  while (!range.compare_exchange_strong(seen, {seen.low < id ? seen.low : id, seen.high > id ? seen.high : id})) {
  }
}

int main() {
  std::vector<std::thread> crew;
  auto shared = std::make_shared<Loud>();
  for (int id = 0; id < 4; id++)
    crew.emplace_back(work, id, shared);
  shared.reset();
  go = true;
  for (auto& one : crew)
    one.join();
  int total = 0;
  for (Node* node = top; node; node = node->next)
    total += node->value;
  printf("%d %g %d %d %d..%d %d\n", total, sum.load(), guarded, count.load(), range.load().low,
         range.load().high, int(next_slot - slots));
  printf("%d ", count.exchange(6));
  printf("%d ", std::atomic_fetch_sub(&count, 1));
  printf("%d\n", count |= 8);
}
