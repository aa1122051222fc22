// MPI's windows and their epochs. The machine makes the accesses, and finds their conflicts.

typedef int MPI_Win;

enum {
  MPI_WIN_NULL = 500000,
  MPI_LOCK_EXCLUSIVE = 234,
  MPI_LOCK_SHARED,
  MPI_MODE_NOCHECK = 1024,
  MPI_MODE_NOSTORE = 2048,
  MPI_MODE_NOPUT = 4096,
  MPI_MODE_NOPRECEDE = 8192,
  MPI_MODE_NOSUCCEED = 16384,
  // These are the tags of the notices that a window's ranks send to each other.
  __POSTED = 1,
  __COMPLETED
};

// Each of these starts with a window's context, and the rank of MPI_COMM_WORLD that owns the part.
void __runtime_expose(int context, int owner, void* base, long size, long unit);
void __runtime_withdraw(int context, int owner);
// Returns a request. `op` is an operation, or __PUT, __GET or __SWAP.
int __runtime_access(int context, int owner, int op, const void* out, long out_count, int out_type,
                     bool fetches, void* in, long in_count, int in_type, long displacement,
                     long count, int type, int fences, bool is_locked);
void __runtime_pass_fence(int context, int owner, int fences);
void __runtime_begin_epoch(int context, int owner);
void __runtime_end_epoch(int context, int owner);
int __runtime_lock_window(int context, int owner, bool is_exclusive);
void __runtime_unlock_window(int context, int owner);
void __runtime_flush_window(int context, int owner);

struct __Requests {
  MPI_Request* items;
  int count, room;

  void add(MPI_Request request) {
    if (count == room) {
      room = 2 * room + 4;
      items = (MPI_Request*)realloc(items, room * sizeof(MPI_Request));
    }
    items[count++] = request;
  }

  void finish() {
    for (int i = 0; i < count; i++)
      __finish(items[i], NULL, true);
    count = 0;
  }
};

// What this rank is doing with one rank's part of a window.
struct __Target {
  bool is_locked, is_started;
  __Requests accesses;
};

struct __Window {
  MPI_Comm comm;
  __Team* team;
  __Target* targets;
  // MPI_Win_free frees this, if MPI_Win_allocate made it.
  void* allocated;
  int fences, locks;
  bool is_fenced, is_all_locked, is_started, is_posted;
  // These receive the notices that end the epoch of MPI_Win_post.
  __Requests completions;
};

// A window has the slot that its communicator has among the teams.
__Window* __windows[__MOST_TEAMS];

__Window* __window(MPI_Win win) {
  unsigned slot = win - MPI_WIN_NULL;
  if (slot >= __MOST_TEAMS || !__windows[slot]) __runtime_refuse("window", win, 0);
  return __windows[slot];
}

int MPI_Win_create(void* base, MPI_Aint size, int unit, MPI_Info, MPI_Comm comm, MPI_Win* win) {
  __enter();
  if (size < 0 || unit < 1) __runtime_refuse("window-size", size, unit);
  __Window* w = (__Window*)calloc(1, sizeof(__Window));
  MPI_Comm_split(comm, 0, 0, &w->comm);
  w->team = __comm(w->comm);
  w->targets = (__Target*)calloc(w->team->size, sizeof(__Target));
  __runtime_expose(w->team->context, __world_rank, base, size, unit);
  // No rank may reach for a part that is not there yet.
  MPI_Barrier(w->comm);
  __windows[w->comm - MPI_COMM_NULL] = w;
  *win = MPI_WIN_NULL + (w->comm - MPI_COMM_NULL);
  return __leave();
}

int MPI_Win_allocate(MPI_Aint size, int unit, MPI_Info info, MPI_Comm comm, void* base,
                     MPI_Win* win) {
  __enter();
  void* allocated = size > 0 ? malloc(size) : NULL;
  MPI_Win_create(allocated, size, unit, info, comm, win);
  __window(*win)->allocated = allocated;
  *(void**)base = allocated;
  return __leave();
}

// Refuses if an epoch is open, other than that of a fence.
void __need_no_epoch(__Window* w) {
  if (w->locks || w->is_started || w->is_posted) __runtime_refuse("epoch-open", 0, 0);
}

bool __has_accesses(__Window* w) {
  for (int i = 0; i < w->team->size; i++)
    if (w->targets[i].accesses.count) return true;
  return false;
}

int MPI_Win_free(MPI_Win* win) {
  __enter();
  __Window* w = __window(*win);
  __need_no_epoch(w);
  if (__has_accesses(w)) __runtime_refuse("epoch-unfenced", 0, 0);
  MPI_Barrier(w->comm);
  __runtime_end_epoch(w->team->context, __world_rank);
  __runtime_withdraw(w->team->context, __world_rank);
  for (int i = 0; i < w->team->size; i++)
    free(w->targets[i].accesses.items);
  MPI_Comm_free(&w->comm);
  free(w->completions.items);
  free(w->targets);
  free(w->allocated);
  free(w);
  __windows[*win - MPI_WIN_NULL] = NULL;
  *win = MPI_WIN_NULL;
  return __leave();
}

int MPI_Win_get_group(MPI_Win win, MPI_Group* group) {
  __enter();
  MPI_Comm_group(__window(win)->comm, group);
  return __leave();
}

// Each part has one copy, so there is nothing to bring up to date.
int MPI_Win_sync(MPI_Win win) {
  __enter();
  __window(win);
  return __leave();
}

int MPI_Win_fence(int assertions, MPI_Win win) {
  __enter();
  __Window* w = __window(win);
  __need_no_epoch(w);
  if (assertions & MPI_MODE_NOPRECEDE && __has_accesses(w))
    __runtime_refuse("epoch-unfenced", 0, 0);
  for (int i = 0; i < w->team->size; i++)
    w->targets[i].accesses.finish();
  MPI_Barrier(w->comm);
  __runtime_pass_fence(w->team->context, __world_rank, ++w->fences);
  w->is_fenced = !(assertions & MPI_MODE_NOSUCCEED);
  return __leave();
}

#define __TARGET int rank, MPI_Aint displacement, int count, MPI_Datatype type

int __access(MPI_Op op, __OUT, bool fetches, __IN, __TARGET, MPI_Win win) {
  __enter();
  __Window* w = __window(win);
  int owner = __peer(w->team, rank, 0, false);
  if (owner == MPI_PROC_NULL) return __leave();
  __Target* target = w->targets + rank;
  bool is_fenced = w->is_fenced && !w->locks && !w->is_started;
  if (!is_fenced && !target->is_locked && !target->is_started)
    __runtime_refuse("epoch-none", rank, 0);
  target->accesses.add(__runtime_access(w->team->context, owner, op, out, out_count, out_type,
                                        fetches, in, in_count, in_type, displacement, count, type,
                                        w->fences, target->is_locked));
  return __leave();
}

int MPI_Put(__OUT, __TARGET, MPI_Win win) {
  return __access(__PUT, out, out_count, out_type, false, NULL, 0, 0, rank, displacement, count,
                  type, win);
}

int MPI_Get(__IN, __TARGET, MPI_Win win) {
  return __access(__GET, NULL, 0, 0, true, in, in_count, in_type, rank, displacement, count, type,
                  win);
}

// A number that is no operation must not pass for __PUT or its like.
MPI_Op __window_op(MPI_Op op) { return op < 0 ? (MPI_Op)MPI_OP_NULL : op; }

int MPI_Accumulate(__OUT, __TARGET, MPI_Op op, MPI_Win win) {
  return __access(__window_op(op), out, out_count, out_type, false, NULL, 0, 0, rank, displacement,
                  count, type, win);
}

int MPI_Get_accumulate(__OUT, __IN, __TARGET, MPI_Op op, MPI_Win win) {
  return __access(__window_op(op), out, out_count, out_type, true, in, in_count, in_type, rank,
                  displacement, count, type, win);
}

int MPI_Fetch_and_op(const void* out, void* in, MPI_Datatype type, int rank, MPI_Aint displacement,
                     MPI_Op op, MPI_Win win) {
  return MPI_Get_accumulate(out, 1, type, in, 1, type, rank, displacement, 1, type, op, win);
}

int MPI_Compare_and_swap(const void* out, const void* expected, void* in, MPI_Datatype type,
                         int rank, MPI_Aint displacement, MPI_Win win) {
  __enter();
  // The types that can be compared are those that have a bitwise operation.
  __runtime_check_operands(out, 1, type, MPI_BOR);
  __runtime_check_operands(expected, 1, type, MPI_BOR);
  char* both = (char*)malloc(2 * __size(type));
  __runtime_copy(both, 1, type, out, 1, type);
  __runtime_copy(both + __size(type), 1, type, expected, 1, type);
  __access(__SWAP, both, 2, type, true, in, 1, type, rank, displacement, 1, type, win);
  free(both);
  return __leave();
}

void __lock_target(__Window* w, int rank, bool is_exclusive) {
  int owner = __member(w->team, rank);
  if (w->targets[rank].is_locked || w->is_started) __runtime_refuse("epoch-open", 0, 0);
  if (w->targets[rank].accesses.count) __runtime_refuse("epoch-unfenced", 0, 0);
  while (__runtime_lock_window(w->team->context, owner, is_exclusive) == __AGAIN)
    __progress();
  w->targets[rank].is_locked = true;
  w->locks++;
}

// Completes the accesses to a locked rank: at the origin and, unless `is_local`, at the target.
void __flush_target(__Window* w, int rank, bool is_local) {
  int owner = __member(w->team, rank);
  if (!w->targets[rank].is_locked) __runtime_refuse("epoch-unlocked", rank, 0);
  w->targets[rank].accesses.finish();
  if (!is_local) __runtime_flush_window(w->team->context, owner);
}

void __unlock_target(__Window* w, int rank) {
  __flush_target(w, rank, false);
  __runtime_unlock_window(w->team->context, w->team->members[rank]);
  w->targets[rank].is_locked = false;
  w->locks--;
}

int MPI_Win_lock(int kind, int rank, int assertions, MPI_Win win) {
  __enter();
  __Window* w = __window(win);
  if (kind != MPI_LOCK_EXCLUSIVE && kind != MPI_LOCK_SHARED) __runtime_refuse("lock", kind, 0);
  if (__peer(w->team, rank, 0, false) == MPI_PROC_NULL) return __leave();
  __lock_target(w, rank, kind == MPI_LOCK_EXCLUSIVE);
  // Asking another rank for its lock takes a message each way, as an empty get does.
  if (rank != w->team->rank && !(assertions & MPI_MODE_NOCHECK)) {
    MPI_Get(NULL, 0, MPI_BYTE, rank, 0, 0, MPI_BYTE, win);
    __flush_target(w, rank, true);
  }
  return __leave();
}

int MPI_Win_unlock(int rank, MPI_Win win) {
  __enter();
  __Window* w = __window(win);
  if (w->is_all_locked) __runtime_refuse("epoch-unopened", 0, 0);
  if (rank != MPI_PROC_NULL) __unlock_target(w, rank);
  return __leave();
}

int MPI_Win_lock_all(int, MPI_Win win) {
  __enter();
  __Window* w = __window(win);
  for (int i = 0; i < w->team->size; i++)
    __lock_target(w, i, false);
  w->is_all_locked = true;
  return __leave();
}

int MPI_Win_unlock_all(MPI_Win win) {
  __enter();
  __Window* w = __window(win);
  if (!w->is_all_locked) __runtime_refuse("epoch-unopened", 0, 0);
  for (int i = 0; i < w->team->size; i++)
    __unlock_target(w, i);
  w->is_all_locked = false;
  return __leave();
}

int __flush_one(int rank, MPI_Win win, bool is_local) {
  __enter();
  __Window* w = __window(win);
  if (rank != MPI_PROC_NULL) __flush_target(w, rank, is_local);
  return __leave();
}

int __flush_all(MPI_Win win, bool is_local) {
  __enter();
  __Window* w = __window(win);
  if (!w->locks) __runtime_refuse("epoch-unopened", 0, 0);
  for (int i = 0; i < w->team->size; i++)
    if (w->targets[i].is_locked) __flush_target(w, i, is_local);
  return __leave();
}

int MPI_Win_flush(int rank, MPI_Win win) { return __flush_one(rank, win, false); }

int MPI_Win_flush_local(int rank, MPI_Win win) { return __flush_one(rank, win, true); }

int MPI_Win_flush_all(MPI_Win win) { return __flush_all(win, false); }

int MPI_Win_flush_local_all(MPI_Win win) { return __flush_all(win, true); }

// A notice never waits for its receive.
void __notify(__Window* w, int to, int tag) {
  __finish(__runtime_send(NULL, 0, MPI_BYTE, to, tag, w->team->context + 1, __BUFFERED,
                          w->team->rank, MPI_REQUEST_NULL, 0),
           NULL, true);
}

MPI_Request __expect_notice(__Window* w, int from, int tag) {
  return __runtime_receive(NULL, 0, MPI_BYTE, from, tag, w->team->context + 1, __STANDARD,
                           w->team->rank, MPI_REQUEST_NULL);
}

// Finds the rank that each member of a group has in the window.
__Team* __ranks_in_window(__Window* w, MPI_Group group, int* ranks) {
  __Team* g = __group(group);
  int own[__MOST_RANKS];
  __invert(w->team, own);
  for (int i = 0; i < g->size; i++) {
    ranks[i] = own[g->members[i]];
    if (ranks[i] == MPI_UNDEFINED) __runtime_refuse("outsider", g->members[i], 0);
  }
  return g;
}

int MPI_Win_post(MPI_Group group, int, MPI_Win win) {
  __enter();
  __Window* w = __window(win);
  if (w->is_posted) __runtime_refuse("epoch-open", 0, 0);
  int ranks[__MOST_RANKS];
  __Team* g = __ranks_in_window(w, group, ranks);
  __runtime_begin_epoch(w->team->context, __world_rank);
  for (int i = 0; i < g->size; i++) {
    w->completions.add(__expect_notice(w, g->members[i], __COMPLETED));
    __notify(w, g->members[i], __POSTED);
  }
  w->is_posted = true;
  return __leave();
}

int MPI_Win_start(MPI_Group group, int, MPI_Win win) {
  __enter();
  __Window* w = __window(win);
  if (w->is_started || w->locks) __runtime_refuse("epoch-open", 0, 0);
  if (__has_accesses(w)) __runtime_refuse("epoch-unfenced", 0, 0);
  int ranks[__MOST_RANKS];
  __Team* g = __ranks_in_window(w, group, ranks);
  for (int i = 0; i < g->size; i++) {
    __finish(__expect_notice(w, g->members[i], __POSTED), NULL, false);
    w->targets[ranks[i]].is_started = true;
  }
  w->is_started = true;
  return __leave();
}

int MPI_Win_complete(MPI_Win win) {
  __enter();
  __Window* w = __window(win);
  if (!w->is_started) __runtime_refuse("epoch-unopened", 0, 0);
  for (int i = 0; i < w->team->size; i++) {
    if (!w->targets[i].is_started) continue;
    w->targets[i].accesses.finish();
    w->targets[i].is_started = false;
    __notify(w, w->team->members[i], __COMPLETED);
  }
  w->is_started = false;
  return __leave();
}

int MPI_Win_wait(MPI_Win win) {
  __enter();
  __Window* w = __window(win);
  if (!w->is_posted) __runtime_refuse("epoch-unopened", 0, 0);
  w->completions.finish();
  __runtime_end_epoch(w->team->context, __world_rank);
  w->is_posted = false;
  return __leave();
}

int MPI_Win_test(MPI_Win win, int* flag) {
  __enter();
  __Window* w = __window(win);
  *flag = __are_done(w->completions.count, w->completions.items);
  if (*flag) MPI_Win_wait(win);
  return __leave();
}
