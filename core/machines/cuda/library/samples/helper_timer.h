// The samples' stopwatch, which counts milliseconds of the simulated clock.

class StopWatchInterface {
  long started = 0;
  long total = 0;
  int sessions = 0;
  bool is_running = false;

public:
  void start() {
    started = __now();
    is_running = true;
  }

  void stop() {
    total += __now() - started;
    sessions++;
    is_running = false;
  }

  void reset() {
    total = sessions = 0;
    if (is_running) start();
  }

  float getTime() { return (total + (is_running ? __now() - started : 0)) / 1e6; }

  float getAverageTime() { return sessions ? total / 1e6 / sessions : 0; }
};

bool sdkCreateTimer(StopWatchInterface** timer) {
  *timer = new StopWatchInterface;
  return true;
}

bool sdkDeleteTimer(StopWatchInterface** timer) {
  delete *timer;
  *timer = nullptr;
  return true;
}

bool sdkStartTimer(StopWatchInterface** timer) {
  if (*timer) (*timer)->start();
  return true;
}

bool sdkStopTimer(StopWatchInterface** timer) {
  if (*timer) (*timer)->stop();
  return true;
}

bool sdkResetTimer(StopWatchInterface** timer) {
  if (*timer) (*timer)->reset();
  return true;
}

float sdkGetTimerValue(StopWatchInterface** timer) { return *timer ? (*timer)->getTime() : 0; }

float sdkGetAverageTimerValue(StopWatchInterface** timer) {
  return *timer ? (*timer)->getAverageTime() : 0;
}
