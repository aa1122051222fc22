// MPI's non-blocking collectives. Each records what its blocking form would do as a schedule, and
// runs that as far as it can. The rest is run whenever the rank waits or tests in MPI.

int __runtime_open_schedule();
// Names a buffer that the program must leave alone until it has waited for the schedule.
void __runtime_lend(int schedule, const void* buffer, long count, int type, bool is_written);
// Returns false if the awaited request is done already.
bool __runtime_suspend(int schedule, int awaited);
// Returns a schedule that can go on, or MPI_REQUEST_NULL.
int __runtime_resume_schedule();
void __runtime_conclude_schedule(int schedule);

// The schedules that are under way, newest first.
__Schedule* __schedules;

// Returns false if the action has to wait.
bool __perform(__Schedule* s, __Action* a) {
  switch (a->kind) {
  case __SEND:
    a->request = __runtime_send(a->buffer, a->count, a->type, a->operand, s->tag, s->context,
                                __STANDARD, s->rank, s->request, 0);
    break;
  case __RECEIVE:
    a->request = __runtime_receive(a->buffer, a->count, a->type, a->operand, s->tag, s->context,
                                   __STANDARD, s->rank, s->request);
    break;
  case __FINISH:
    if (__runtime_suspend(s->request, s->actions[a->operand].request)) return false;
    __runtime_finish(s->actions[a->operand].request, NULL, true);
    break;
  case __COPY:
    __runtime_copy(a->buffer, a->count, a->type, a->source, a->source_count, a->source_type);
    break;
  case __COMBINE:
    __apply_op(a->operand, a->function, a->source, a->buffer, a->count, a->type);
    break;
  case __FREE: free(a->buffer);
  }
  return true;
}

// The program may free a datatype while a collective still uses it.
void __hold_types(__Schedule* s, int change) {
  for (int i = 0; i < s->count; i++) {
    __hold_type(s->actions[i].type & ~__DENSE, change);
    __hold_type(s->actions[i].source_type & ~__DENSE, change);
  }
}

__Schedule** __link_to(MPI_Request request) {
  __Schedule** link = &__schedules;
  while ((*link)->request != request)
    link = &(*link)->older;
  return link;
}

void __run_schedule(__Schedule* s) {
  for (; s->next < s->count; s->next++)
    if (!__perform(s, s->actions + s->next)) return;
  *__link_to(s->request) = s->older;
  __hold_types(s, -1);
  __runtime_conclude_schedule(s->request);
  free(s->actions);
  free(s);
}

void __run_ready_schedules() {
  MPI_Request ready;
  while ((ready = __runtime_resume_schedule()) != MPI_REQUEST_NULL)
    __run_schedule(*__link_to(ready));
}

// Enters a call, and starts to record. The tag keeps its messages from other collectives'.
__Team* __begin_schedule(MPI_Comm comm) {
  __enter();
  __Team* c = __comm(comm);
  __Schedule* s = (__Schedule*)calloc(1, sizeof(__Schedule));
  s->context = c->context + 1;
  s->tag = c->collectives + 1;
  s->rank = c->rank;
  s->request = __runtime_open_schedule();
  c->schedule = s;
  return c;
}

// Stops recording, starts the schedule, and leaves the call.
int __launch_schedule(__Team* c, MPI_Request* request) {
  __Schedule* s = c->schedule;
  for (int i = 0; i < s->count; i++)
    if (s->actions[i].kind == __SEND) __await(c, i);
  c->schedule = NULL;
  __hold_types(s, 1);
  s->older = __schedules;
  __schedules = s;
  __progress = __run_ready_schedules;
  *request = s->request;
  __run_schedule(s);
  return __leave();
}

void __lend(__Team* c, const void* buffer, long count, MPI_Datatype type, bool is_written) {
  if (buffer != MPI_IN_PLACE) __runtime_lend(c->schedule->request, buffer, count, type, is_written);
}

void __lend_blocks(__Team* c, const void* buffer, const int* counts, const int* places,
                   MPI_Datatype type, bool is_written) {
  if (buffer == MPI_IN_PLACE) return;
  for (int i = 0; i < c->size; i++)
    __lend(c, __element(buffer, places[i], type), counts[i], type, is_written);
}

int MPI_Ibarrier(MPI_Comm comm, MPI_Request* request) {
  __Team* c = __begin_schedule(comm);
  MPI_Barrier(comm);
  return __launch_schedule(c, request);
}

int MPI_Ibcast(void* buffer, int count, MPI_Datatype type, int root, MPI_Comm comm,
               MPI_Request* request) {
  __Team* c = __begin_schedule(comm);
  MPI_Bcast(buffer, count, type, root, comm);
  __lend(c, buffer, count, type, c->rank != root);
  return __launch_schedule(c, request);
}

int MPI_Igather(__OUT, __IN, int root, MPI_Comm comm, MPI_Request* request) {
  __Team* c = __begin_schedule(comm);
  MPI_Gather(out, out_count, out_type, in, in_count, in_type, root, comm);
  __lend(c, out, out_count, out_type, false);
  if (c->rank == root) __lend(c, in, (long)c->size * in_count, in_type, true);
  return __launch_schedule(c, request);
}

int MPI_Igatherv(__OUT, __INS, int root, MPI_Comm comm, MPI_Request* request) {
  __Team* c = __begin_schedule(comm);
  MPI_Gatherv(out, out_count, out_type, in, in_counts, in_places, in_type, root, comm);
  __lend(c, out, out_count, out_type, false);
  if (c->rank == root) __lend_blocks(c, in, in_counts, in_places, in_type, true);
  return __launch_schedule(c, request);
}

int MPI_Iscatter(__OUT, __IN, int root, MPI_Comm comm, MPI_Request* request) {
  __Team* c = __begin_schedule(comm);
  MPI_Scatter(out, out_count, out_type, in, in_count, in_type, root, comm);
  if (c->rank == root) __lend(c, out, (long)c->size * out_count, out_type, false);
  __lend(c, in, in_count, in_type, true);
  return __launch_schedule(c, request);
}

int MPI_Iscatterv(__OUTS, __IN, int root, MPI_Comm comm, MPI_Request* request) {
  __Team* c = __begin_schedule(comm);
  MPI_Scatterv(out, out_counts, out_places, out_type, in, in_count, in_type, root, comm);
  if (c->rank == root) __lend_blocks(c, out, out_counts, out_places, out_type, false);
  __lend(c, in, in_count, in_type, true);
  return __launch_schedule(c, request);
}

int MPI_Iallgather(__OUT, __IN, MPI_Comm comm, MPI_Request* request) {
  __Team* c = __begin_schedule(comm);
  MPI_Allgather(out, out_count, out_type, in, in_count, in_type, comm);
  __lend(c, out, out_count, out_type, false);
  __lend(c, in, (long)c->size * in_count, in_type, true);
  return __launch_schedule(c, request);
}

int MPI_Iallgatherv(__OUT, __INS, MPI_Comm comm, MPI_Request* request) {
  __Team* c = __begin_schedule(comm);
  MPI_Allgatherv(out, out_count, out_type, in, in_counts, in_places, in_type, comm);
  __lend(c, out, out_count, out_type, false);
  __lend_blocks(c, in, in_counts, in_places, in_type, true);
  return __launch_schedule(c, request);
}

int MPI_Ialltoall(__OUT, __IN, MPI_Comm comm, MPI_Request* request) {
  __Team* c = __begin_schedule(comm);
  MPI_Alltoall(out, out_count, out_type, in, in_count, in_type, comm);
  __lend(c, out, (long)c->size * out_count, out_type, false);
  __lend(c, in, (long)c->size * in_count, in_type, true);
  return __launch_schedule(c, request);
}

int MPI_Ialltoallv(__OUTS, __INS, MPI_Comm comm, MPI_Request* request) {
  __Team* c = __begin_schedule(comm);
  MPI_Alltoallv(out, out_counts, out_places, out_type, in, in_counts, in_places, in_type, comm);
  __lend_blocks(c, out, out_counts, out_places, out_type, false);
  __lend_blocks(c, in, in_counts, in_places, in_type, true);
  return __launch_schedule(c, request);
}

int __launch_reduction(__Team* c, const void* out, long out_count, void* in, long in_count,
                       MPI_Datatype type, MPI_Request* request) {
  __lend(c, out, out_count, type, false);
  __lend(c, in, out == MPI_IN_PLACE ? out_count : in_count, type, true);
  return __launch_schedule(c, request);
}

int MPI_Ireduce(__REDUCED, int root, MPI_Comm comm, MPI_Request* request) {
  __Team* c = __begin_schedule(comm);
  MPI_Reduce(out, in, count, type, op, root, comm);
  return __launch_reduction(c, out, count, in, c->rank == root ? count : 0, type, request);
}

int MPI_Iallreduce(__REDUCED, MPI_Comm comm, MPI_Request* request) {
  __Team* c = __begin_schedule(comm);
  MPI_Allreduce(out, in, count, type, op, comm);
  return __launch_reduction(c, out, count, in, count, type, request);
}

int MPI_Iscan(__REDUCED, MPI_Comm comm, MPI_Request* request) {
  __Team* c = __begin_schedule(comm);
  MPI_Scan(out, in, count, type, op, comm);
  return __launch_reduction(c, out, count, in, count, type, request);
}

int MPI_Iexscan(__REDUCED, MPI_Comm comm, MPI_Request* request) {
  __Team* c = __begin_schedule(comm);
  MPI_Exscan(out, in, count, type, op, comm);
  return __launch_reduction(c, out, count, in, c->rank ? count : 0, type, request);
}

int MPI_Ireduce_scatter(const void* out, void* in, const int* counts, MPI_Datatype type, MPI_Op op,
                        MPI_Comm comm, MPI_Request* request) {
  __Team* c = __begin_schedule(comm);
  MPI_Reduce_scatter(out, in, counts, type, op, comm);
  long total = 0;
  for (int i = 0; i < c->size; i++)
    total += counts[i];
  return __launch_reduction(c, out, total, in, counts[c->rank], type, request);
}

int MPI_Ireduce_scatter_block(__REDUCED, MPI_Comm comm, MPI_Request* request) {
  __Team* c = __begin_schedule(comm);
  MPI_Reduce_scatter_block(out, in, count, type, op, comm);
  return __launch_reduction(c, out, (long)c->size * count, in, count, type, request);
}
