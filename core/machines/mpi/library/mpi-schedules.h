// The steps that collectives are made of. Each is taken at once, unless the communicator has a
// schedule: then it is recorded, and mpi-nonblocking.h takes it later. So an algorithm is written
// once for both forms. It must not look at the values that it moves.

void __runtime_combine(const void* in, long count, int type, int op, void* in_out);

typedef void MPI_User_function(void* in, void* in_out, int* count, MPI_Datatype* type);

enum __ActionKind { __SEND, __RECEIVE, __FINISH, __COPY, __COMBINE, __FREE };

struct __Action {
  __ActionKind kind;
  // `buffer` is what is sent, received, written or freed, and `source` is what is read besides.
  void *buffer, *source;
  long count, source_count;
  int type, source_type;
  // This is a rank of MPI_COMM_WORLD, or an operation, or the index of the action to finish.
  int operand;
  MPI_User_function* function;
  MPI_Request request;
};

struct __Schedule {
  __Action* actions;
  int count, room, next;
  int context, tag, rank;
  MPI_Request request;
  __Schedule* older;
};

__Action* __record(__Schedule* s, __ActionKind kind, const void* buffer, long count, int type) {
  if (s->count == s->room) {
    s->room = 2 * s->room + 8;
    s->actions = (__Action*)realloc(s->actions, s->room * sizeof(__Action));
  }
  __Action* action = s->actions + s->count++;
  memset(action, 0, sizeof(__Action));
  action->kind = kind;
  action->buffer = (void*)buffer;
  action->count = count;
  action->type = type;
  return action;
}

// Starts a receive, and returns what __await takes.
int __expect(__Team* c, void* buffer, long count, int type, int from) {
  int peer = c->members[from % c->size];
  if (!c->schedule)
    return __runtime_receive(buffer, count, type, peer, 0, c->context + 1, __STANDARD, c->rank,
                             MPI_REQUEST_NULL);
  __record(c->schedule, __RECEIVE, buffer, count, type)->operand = peer;
  return c->schedule->count - 1;
}

void __await(__Team* c, int receive) {
  if (c->schedule)
    __record(c->schedule, __FINISH, NULL, 0, 0)->operand = receive;
  else
    __finish(receive, NULL, false);
}

void __get(__Team* c, void* buffer, long count, int type, int from) {
  __await(c, __expect(c, buffer, count, type, from));
}

// A message is read as it is sent, so a schedule waits for its sends only at its end.
void __put(__Team* c, const void* buffer, long count, int type, int to) {
  int peer = c->members[to % c->size];
  if (c->schedule)
    __record(c->schedule, __SEND, buffer, count, type)->operand = peer;
  else
    __finish(__runtime_send(buffer, count, type, peer, 0, c->context + 1, __STANDARD, c->rank,
                            MPI_REQUEST_NULL, 0),
             NULL, false);
}

void __transfer(__Team* c, void* to, long to_count, int to_type, const void* from, long count,
                int type) {
  if (!c->schedule) return __runtime_copy(to, to_count, to_type, from, count, type);
  __Action* action = __record(c->schedule, __COPY, to, to_count, to_type);
  action->source = (void*)from;
  action->source_count = count;
  action->source_type = type;
}

void __apply_op(int op, MPI_User_function* function, void* left, void* right, int count, int type) {
  if (function)
    function(left, right, &count, &type);
  else
    __runtime_combine(left, count, type, op, right);
}

void __combine(__Team* c, int op, MPI_User_function* function, void* left, void* right, int count,
               int type) {
  if (!c->schedule) return __apply_op(op, function, left, right, count, type);
  __Action* action = __record(c->schedule, __COMBINE, right, count, type);
  action->source = left;
  action->operand = op;
  action->function = function;
}

void __discard(__Team* c, void* scratch) {
  if (c->schedule)
    __record(c->schedule, __FREE, scratch, 0, 0);
  else
    free(scratch);
}
