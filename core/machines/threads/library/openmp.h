// What sema/openmp calls, and then the everyday part of <omp.h>. Addresses travel as longs.

void __runtime_fork(long function, long environment, long threads);
long __runtime_await(long what);
int __runtime_task(long environment, long flags);
void __runtime_task_done();
void __runtime_taskgroup();
void __runtime_stand_in(long copy, long original);
long __runtime_original(long copy);
void __runtime_depend(long address, long writes);
void __runtime_enter_device();
void __runtime_leave_device();
int __runtime_ancestor(long level, long wants_size);
void __runtime_loop(long count, long kind, long chunk, long ordered);
long __runtime_chunk();
long __runtime_chunk_end();
int __runtime_was_last();
void __runtime_ordered();
int __runtime_single();
void __runtime_critical(const char* name);
void __runtime_reduce();
long __runtime_share(long address);
int __runtime_ask(long what);
void __runtime_tell(long what, long value);

// An environment starts with its function.
void __omp_run(long environment) { (*(void (**)(long))environment)(environment); }

void __omp_parallel(long environment, long threads, long condition) {
  __runtime_fork(*(long*)environment, environment, condition ? threads : 1);
  __omp_run(environment);
}

void __omp_run_task(long task) {
  __omp_run(task);
  free((void*)task);
  __runtime_task_done();
}

// The flags are 1 if the task may be deferred, and 2 if it is final.
void __omp_task(long task, long flags) {
  if (__runtime_task(task, flags)) __omp_run_task(task);
}

// A thread that waits is given tasks to run meanwhile.
void __omp_await(long what) {
  while (long task = __runtime_await(what))
    __omp_run_task(task);
}

void __omp_barrier() { __omp_await(0); }

void __omp_join() { __omp_await(1); }

void __omp_taskwait() { __omp_await(2); }

void __omp_taskgroup() { __omp_await(3); }

// If the task cannot be deferred, its creator waits for its dependences and then runs it.
void __omp_dependent_task(long task, long flags) {
  __omp_task(task, flags);
  __omp_await(4);
}

void __omp_nothing(long) {}

void __omp_await_dependences() {
  void (**task)(long) = (void (**)(long))malloc(sizeof(long));
  *task = __omp_nothing;
  __omp_dependent_task((long)task, 0);
}

// How many tasks a taskloop is cut into. A clause that is not there is 0.
long __omp_loop_tasks(long iterations, long grainsize, long tasks) {
  if (grainsize > 0)
    tasks = iterations < grainsize ? 1 : iterations / grainsize;
  else if (tasks <= 0)
    tasks = __runtime_ask(1);
  return tasks < iterations ? tasks : iterations;
}

// Where one of several blocks starts, if the first few get one of the spare iterations each.
long __omp_block_start(long iterations, long blocks, long block) {
  long spare = iterations % blocks;
  return block * (iterations / blocks) + (block < spare ? block : spare);
}

// The start or the end of a team's chunk of a distributed loop. They are the same if it has no
// more.
long __omp_team_chunk(long iterations, long size, long round, long is_end) {
  long team = __runtime_ask(11), teams = __runtime_ask(12) + 1;
  if (size <= 0) return round > 0 ? 0 : __omp_block_start(iterations, teams, team + is_end);
  long edge = (round * teams + team + is_end) * size;
  return edge < iterations ? edge : iterations;
}

long __omp_chunk_end(long first) { return first < 0 ? first : __runtime_chunk_end(); }

template <class Range>
auto __omp_begin(Range& range) -> decltype(range.begin()) {
  return range.begin();
}

template <class Range>
auto __omp_end(Range& range) -> decltype(range.end()) {
  return range.end();
}

template <class T, size_t count>
T* __omp_begin(T (&array)[count]) {
  return array;
}

template <class T, size_t count>
T* __omp_end(T (&array)[count]) {
  return array + count;
}

int __omp_default_teams, __omp_default_thread_limit;

// As with gcc, the teams run one after another, and there are three unless they are in a target.
void __omp_teams(long environment, long teams, long limit, long is_in_target) {
  if (teams <= 0 && !is_in_target) teams = __omp_default_teams ? __omp_default_teams : 3;
  if (teams <= 0) teams = 1;
  if (limit <= 0 && !is_in_target) limit = __omp_default_thread_limit;
  __runtime_tell(12, teams - 1);
  __runtime_tell(13, limit);
  for (long team = 0; team < teams; team++) {
    __runtime_tell(11, team);
    __omp_run(environment);
  }
  for (long control = 11; control <= 13; control++)
    __runtime_tell(control, 0);
}

long __omp_broadcast(long address, long is_source) {
  if (is_source) __runtime_share(address);
  __omp_barrier();
  return __runtime_share(0);
}

void __omp_copy(long to, long from, long size) { memcpy((void*)to, (void*)from, size); }

// The test is <, <=, >, >= or !=, from 0.
long __omp_count(long distance, long step, long test) {
  if (test == 2 || test == 3 || test == 4 && step < 0) distance = -distance, step = -step;
  distance += test & 1;
  if (distance <= 0) return 0;
  if (step <= 0) __assert_fail("omp for: step > 0");
  return (distance - 1) / step + 1;
}

template <class T>
T __omp_min(T a, T b) {
  return b < a ? b : a;
}

template <class T>
T __omp_max(T a, T b) {
  return b > a ? b : a;
}

bool __omp_and(bool a, bool b) { return a && b; }

bool __omp_or(bool a, bool b) { return a || b; }

int omp_get_thread_num() { return __runtime_ask(0); }

int omp_get_num_threads() { return __runtime_ask(1); }

int omp_get_max_threads() { return __runtime_ask(2); }

int omp_get_num_procs() { return __runtime_ask(3); }

int omp_get_level() { return __runtime_ask(4); }

int omp_get_active_level() { return __runtime_ask(5); }

int omp_get_max_active_levels() { return __runtime_ask(6); }

int omp_get_dynamic() { return __runtime_ask(7); }

int omp_get_thread_limit() { return __runtime_ask(13) ? __runtime_ask(13) : 256; }

int omp_in_parallel() { return omp_get_active_level() > 0; }

int omp_get_nested() { return omp_get_max_active_levels() > 1; }

int __omp_master() { return omp_get_thread_num() == 0; }

int __omp_masked(long number) { return omp_get_thread_num() == number; }

void omp_set_num_threads(int threads) { __runtime_tell(2, threads < 1 ? 1 : threads); }

void omp_set_max_active_levels(int levels) { __runtime_tell(6, levels); }

void omp_set_nested(int nested) { omp_set_max_active_levels(nested ? 255 : 1); }

void omp_set_dynamic(int dynamic) { __runtime_tell(7, dynamic != 0); }

enum omp_sched_t { omp_sched_static = 1, omp_sched_dynamic, omp_sched_guided, omp_sched_auto };

void omp_set_schedule(omp_sched_t kind, int chunk) {
  __runtime_tell(8, kind);
  if (kind != omp_sched_auto) __runtime_tell(9, chunk < 1 ? 0 : chunk);
}

void omp_get_schedule(omp_sched_t* kind, int* chunk) {
  *kind = (omp_sched_t)__runtime_ask(8);
  *chunk = __runtime_ask(9);
  if (*chunk == 0 && (*kind == omp_sched_dynamic || *kind == omp_sched_guided)) *chunk = 1;
}

double omp_get_wtime() { return __now() * 1e-9; }

double omp_get_wtick() { return 1e-9; }

typedef pthread_mutex_t omp_lock_t, omp_nest_lock_t;

void omp_init_lock(omp_lock_t* lock) { pthread_mutex_init(lock, NULL); }

void omp_destroy_lock(omp_lock_t* lock) { pthread_mutex_destroy(lock); }

void omp_set_lock(omp_lock_t* lock) { pthread_mutex_lock(lock); }

void omp_unset_lock(omp_lock_t* lock) { pthread_mutex_unlock(lock); }

int omp_test_lock(omp_lock_t* lock) { return __runtime_try_lock(lock, lock->__kind); }

void omp_init_nest_lock(omp_lock_t* lock) {
  omp_init_lock(lock);
  lock->__kind = PTHREAD_MUTEX_RECURSIVE;
}

void omp_destroy_nest_lock(omp_lock_t* lock) { omp_destroy_lock(lock); }

void omp_set_nest_lock(omp_lock_t* lock) { omp_set_lock(lock); }

void omp_unset_nest_lock(omp_lock_t* lock) { omp_unset_lock(lock); }

int omp_test_nest_lock(omp_lock_t* lock) { return omp_test_lock(lock); }
