// The threads of C++20: jthread, barrier, latch and semaphore.
#include <barrier>
#include <cstdio>
#include <latch>
#include <semaphore>
#include <thread>
#include <vector>

int main() {
    int parts[3] = {}, total = 0;
    std::barrier step(3, [&]() noexcept { printf("%d\n", total += parts[0] + parts[1] + parts[2]); });
    std::latch done(3);
    std::binary_semaphore turn(0);
    {
        std::vector<std::jthread> workers;
        for (int i = 0; i < 3; i++)
            workers.emplace_back([&](int own) {
                for (int round = 1; round <= own + 1; round++) {
                    parts[own] = round * 10 + own;
                    step.arrive_and_wait();
                }
                step.arrive_and_drop();
                done.count_down();
            }, i);
        done.wait();
        printf("done %d %d\n", total, done.try_wait());
    }
    std::jthread poller;
    poller = std::jthread([&](std::stop_token token) {
        total = -1;
        turn.release();
        while (!token.stop_requested()) std::this_thread::yield();
        puts("stopped");
    });
    turn.acquire();
    printf("%d %d", total, turn.try_acquire());
    printf(" %d\n", turn.try_acquire_for(std::chrono::milliseconds(1)));
}
