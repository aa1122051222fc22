// MPI's collectives, as point-to-point messages. Reductions combine in the order of MPICH's
// algorithms for short messages. None of them relies on buffering.

// Compares this rank's `number`th collective with the others'. A negative count is not compared.
void __runtime_agree(int context, int number, int size, int root, int op, long count, int type);
void __runtime_check_operands(const void* values, long count, int type, int op);

enum { __MOST_OPS = 64 };

struct __Op {
  MPI_User_function* function;
  bool commutes;
};

__Op __ops[__MOST_OPS];

int MPI_Op_create(MPI_User_function* function, int commutes, MPI_Op* op) {
  __enter();
  int slot = 0;
  while (slot < __MOST_OPS && __ops[slot].function)
    slot++;
  if (slot == __MOST_OPS) __runtime_refuse("too-many", 0, __MOST_OPS);
  __ops[slot].function = function, __ops[slot].commutes = commutes;
  *op = __OWN_OPS + slot;
  return __leave();
}

__Op* __own(MPI_Op op) {
  return op >= __OWN_OPS && op < __OWN_OPS + __MOST_OPS && __ops[op - __OWN_OPS].function
             ? __ops + (op - __OWN_OPS)
             : NULL;
}

MPI_User_function* __function_of(MPI_Op op) { return __own(op) ? __own(op)->function : NULL; }

int MPI_Reduce_local(const void* in, void* in_out, int count, MPI_Datatype type, MPI_Op op) {
  __enter();
  if (!__own(op)) {
    __runtime_check_operands(in, count, type, op);
    __runtime_check_operands(in_out, count, type, op);
  }
  __apply_op(op, __function_of(op), (void*)in, in_out, count, type);
  return __leave();
}

int MPI_Op_free(MPI_Op* op) {
  __enter();
  if (!__own(*op)) __runtime_refuse("op", *op, 0);
  __own(*op)->function = NULL, *op = MPI_OP_NULL;
  return __leave();
}

__Team* __collective(MPI_Comm comm, int root, MPI_Op op, long count, MPI_Datatype type) {
  __Team* c = __comm(comm);
  __member(c, root);
  // Groups that meet in MPI_Comm_create_group may share their negative context.
  if (c->context > 0)
    __runtime_agree(c->context, c->collectives++, c->size, root, __own(op) ? __OWN_OPS : op, count,
                    type);
  return c;
}

void __exchange(__Team* c, const void* out, int to, void* in, int from, long count, int type) {
  int receive = __expect(c, in, count, type, from);
  __put(c, out, count, type, to);
  __await(c, receive);
}

char* __element(const void* buffer, long index, MPI_Datatype type) {
  return (char*)buffer + index * __extent(type);
}

void __apart(const void* out, const void* in, long count) {
  if (out == in && count > 0) __runtime_refuse("aliased", 0, 0);
}

// Dissemination: in round k, each rank tells the one 2^k ahead.
int MPI_Barrier(MPI_Comm comm) {
  __enter();
  __Team* c = __collective(comm, 0, 0, -1, 0);
  for (int k = 1; k < c->size; k *= 2)
    __exchange(c, NULL, c->rank + k, NULL, c->rank - k + c->size, 0, MPI_BYTE);
  return __leave();
}

// In a binomial tree, places count from the root. A rank's parent is `__reach` places back, and its
// subtree is the
// `__subtree` places from its own.
int __place(__Team* c, int root) { return (c->rank - root + c->size) % c->size; }

int __reach(__Team* c, int place) {
  int reach = 1;
  while (reach < c->size && !(place & reach))
    reach *= 2;
  return reach;
}

long __subtree(__Team* c, int place, int reach) {
  return reach < c->size - place ? reach : c->size - place;
}

int MPI_Bcast(void* buffer, int count, MPI_Datatype type, int root, MPI_Comm comm) {
  __enter();
  __Team* c = __collective(comm, root, 0, __counted(count), type);
  int place = __place(c, root), reach = __reach(c, place);
  if (place) __get(c, buffer, count, type, root + place - reach);
  for (int k = reach / 2; k; k /= 2)
    if (place + k < c->size) __put(c, buffer, count, type, c->rank + k);
  return __leave();
}

// Copies between every rank's block in `all`, and the same blocks side by side, starting with that
// of rank `first`.
void __rotate(__Team* c, const void* all, long count, int type, char* dense, int first,
              bool into_all) {
  for (int half = 0; half < 2; half++) {
    long length = (half ? first : c->size - first) * count;
    char* own = __element(all, half ? 0 : first * count, type);
    if (into_all)
      __transfer(c, own, length, type, dense, length, type | __DENSE);
    else
      __transfer(c, dense, length, type | __DENSE, own, length, type);
    dense += length * __size(type);
  }
}

// Room for some blocks of `count` × `type`, with this rank's own in the first.
char* __blocks(__Team* c, long blocks, const void* out, int out_count, int out_type, void* in,
               long count, int type) {
  char* dense = (char*)malloc(blocks * count * __size(type));
  if (out == MPI_IN_PLACE)
    __transfer(c, dense, count, type | __DENSE, __element(in, c->rank * count, type), count, type);
  else
    __transfer(c, dense, count, type | __DENSE, out, out_count, out_type);
  return dense;
}

#define __OUT const void *out, int out_count, MPI_Datatype out_type
#define __IN void *in, int in_count, MPI_Datatype in_type
#define __OUTS const void *out, const int *out_counts, const int *out_places, MPI_Datatype out_type
#define __INS void *in, const int *in_counts, const int *in_places, MPI_Datatype in_type

int MPI_Gather(__OUT, __IN, int root, MPI_Comm comm) {
  __enter();
  bool is_root = __comm(comm)->rank == root;
  int count = __counted(is_root ? in_count : out_count), type = is_root ? in_type : out_type;
  __Team* c = __collective(comm, root, 0, count, type);
  if (!is_root && out == MPI_IN_PLACE) __runtime_refuse("in-place", 0, 0);
  int place = __place(c, root), reach = __reach(c, place);
  char* dense = __blocks(c, __subtree(c, place, reach), out, out_count, out_type, in, count, type);
  for (int k = 1; k < reach && place + k < c->size; k *= 2)
    __get(c, dense + k * __size(type) * count, __subtree(c, place + k, k) * count, type | __DENSE,
          c->rank + k);
  if (is_root)
    __rotate(c, in, count, type, dense, root, true);
  else
    __put(c, dense, __subtree(c, place, reach) * count, type | __DENSE, root + place - reach);
  __discard(c, dense);
  return __leave();
}

int MPI_Scatter(__OUT, __IN, int root, MPI_Comm comm) {
  __enter();
  bool is_root = __comm(comm)->rank == root;
  int count = __counted(is_root ? out_count : in_count), type = is_root ? out_type : in_type;
  __Team* c = __collective(comm, root, 0, count, type);
  if (!is_root && in == MPI_IN_PLACE) __runtime_refuse("in-place", 0, 0);
  int place = __place(c, root), reach = __reach(c, place);
  char* dense = (char*)malloc(__subtree(c, place, reach) * count * __size(type));
  if (is_root)
    __rotate(c, out, count, type, dense, root, false);
  else
    __get(c, dense, __subtree(c, place, reach) * count, type | __DENSE, root + place - reach);
  for (int k = reach / 2; k; k /= 2)
    if (place + k < c->size)
      __put(c, dense + k * __size(type) * count, __subtree(c, place + k, k) * count, type | __DENSE,
            c->rank + k);
  if (in != MPI_IN_PLACE) __transfer(c, in, in_count, in_type, dense, count, type | __DENSE);
  __discard(c, dense);
  return __leave();
}

// Bruck's: what a rank has doubles in each round.
int MPI_Allgather(__OUT, __IN, MPI_Comm comm) {
  __enter();
  __Team* c = __collective(comm, 0, 0, __counted(in_count), in_type);
  char* dense = __blocks(c, c->size, out, out_count, out_type, in, in_count, in_type);
  for (int k = 1; k < c->size; k *= 2)
    __exchange(c, dense, c->rank - k + c->size, dense + k * __size(in_type) * in_count, c->rank + k,
               __subtree(c, k, k) * in_count, in_type | __DENSE);
  __rotate(c, in, in_count, in_type, dense, c->rank, true);
  __discard(c, dense);
  return __leave();
}

int MPI_Gatherv(__OUT, __INS, int root, MPI_Comm comm) {
  __enter();
  __Team* c = __collective(comm, root, 0, -1, 0);
  if (c->rank != root)
    __put(c, out, out_count, out_type, root);
  else
    for (int i = 0; i < c->size; i++) {
      char* block = __element(in, in_places[i], in_type);
      if (i != root)
        __get(c, block, in_counts[i], in_type, i);
      else if (out != MPI_IN_PLACE)
        __transfer(c, block, in_counts[i], in_type, out, out_count, out_type);
    }
  return __leave();
}

int MPI_Scatterv(__OUTS, __IN, int root, MPI_Comm comm) {
  __enter();
  __Team* c = __collective(comm, root, 0, -1, 0);
  if (c->rank != root)
    __get(c, in, in_count, in_type, root);
  else
    for (int i = 0; i < c->size; i++) {
      char* block = __element(out, out_places[i], out_type);
      if (i != root)
        __put(c, block, out_counts[i], out_type, i);
      else if (in != MPI_IN_PLACE)
        __transfer(c, in, in_count, in_type, block, out_counts[i], out_type);
    }
  return __leave();
}

// A ring: each rank passes on the block that it got last.
int MPI_Allgatherv(__OUT, __INS, MPI_Comm comm) {
  __enter();
  __Team* c = __collective(comm, 0, 0, -1, 0);
  int held = c->rank;
  if (out != MPI_IN_PLACE)
    __transfer(c, __element(in, in_places[held], in_type), in_counts[held], in_type, out, out_count,
               out_type);
  for (int round = 1; round < c->size; round++) {
    int next = (held + c->size - 1) % c->size;
    int receive = __expect(c, __element(in, in_places[next], in_type), in_counts[next], in_type,
                           c->rank + c->size - 1);
    __put(c, __element(in, in_places[held], in_type), in_counts[held], in_type, c->rank + 1);
    __await(c, receive);
    held = next;
  }
  return __leave();
}

// In round k, the ranks whose numbers add up to k trade blocks. That works in place too.
void __trade(__Team* c, int other, __OUT, __IN) {
  if (other == c->rank) return __transfer(c, in, in_count, in_type, out, out_count, out_type);
  int receive = __expect(c, in, in_count, in_type, other);
  __put(c, out, out_count, out_type, other);
  __await(c, receive);
}

int MPI_Alltoall(__OUT, __IN, MPI_Comm comm) {
  __enter();
  __Team* c = __collective(comm, 0, 0, __counted(in_count), in_type);
  __apart(out, in, in_count);
  if (out == MPI_IN_PLACE) out = in, out_count = in_count, out_type = in_type;
  for (int k = 0; k < c->size; k++) {
    long other = (k - c->rank + c->size) % c->size;
    __trade(c, other, __element(out, other * out_count, out_type), out_count, out_type,
            __element(in, other * in_count, in_type), in_count, in_type);
  }
  return __leave();
}

int MPI_Alltoallv(__OUTS, __INS, MPI_Comm comm) {
  __enter();
  __Team* c = __collective(comm, 0, 0, -1, 0);
  if (out == MPI_IN_PLACE)
    out = in, out_counts = in_counts, out_places = in_places, out_type = in_type;
  for (int k = 0; k < c->size; k++) {
    int other = (k - c->rank + c->size) % c->size;
    __trade(c, other, __element(out, out_places[other], out_type), out_counts[other], out_type,
            __element(in, in_places[other], in_type), in_counts[other], in_type);
  }
  return __leave();
}

// A reduction under way. `sum` is this rank's result so far, and `other` takes what arrives.
struct __Reduction {
  __Team* c;
  int count, type, op;
  char *sum, *other;

  void copy(void* to, const void* from) { __transfer(c, to, count, type, from, count, type); }

  void start(const void* values, int own_count, int own_type, int own_op) {
    count = own_count, type = own_type, op = own_op;
    sum = (char*)malloc(count * __extent(type)), other = (char*)malloc(count * __extent(type));
    if (!__own(op)) __runtime_check_operands(values, count, type, op);
    copy(sum, values);
  }

  void combine(void* left, void* right) {
    __combine(c, op, __function_of(op), left, right, count, type);
  }

  void absorb(bool other_is_left) {
    if (other_is_left) return combine(other, sum);
    combine(sum, other);
    char* result = other;
    other = sum, sum = result;
  }

  void end() { __discard(c, sum), __discard(c, other); }
};

#define __REDUCED const void *out, void *in, int count, MPI_Datatype type, MPI_Op op
#define __REDUCTION(root)                                           \
  __enter();                                                        \
  __Team* c = __collective(comm, root, op, __counted(count), type); \
  __Reduction r;                                                    \
  r.c = c;                                                          \
  r.start(out == MPI_IN_PLACE ? in : out, count, type, op)

// If the order of operands matters, the tree is rooted at rank 0, which passes the result on.
int MPI_Reduce(__REDUCED, int root, MPI_Comm comm) {
  __REDUCTION(root);
  if (c->rank == root)
    __apart(out, in, count);
  else if (out == MPI_IN_PLACE)
    __runtime_refuse("in-place", 0, 0);
  int top = __own(op) && !__own(op)->commutes ? 0 : root, place = __place(c, top),
      reach = __reach(c, place);
  for (int k = 1; k < reach && place + k < c->size; k *= 2)
    __get(c, r.other, count, type, c->rank + k), r.absorb(false);
  if (place) __put(c, r.sum, count, type, top + place - reach);
  if (c->rank == top && top != root)
    __put(c, r.sum, count, type, root);
  else if (c->rank == top)
    r.copy(in, r.sum);
  else if (c->rank == root)
    __get(c, in, count, type, top);
  r.end();
  return __leave();
}

// Recursive doubling. Ranks beyond a power of two are first paired off, and the even one of each
// pair sits out.
int MPI_Allreduce(__REDUCED, MPI_Comm comm) {
  __REDUCTION(0);
  __apart(out, in, count);
  int active = 1, rank = c->rank;
  while (2 * active <= c->size)
    active *= 2;
  int pairs = c->size - active, place = rank < 2 * pairs ? rank / 2 : rank - pairs;
  if (rank < 2 * pairs && rank % 2 == 0)
    __put(c, r.sum, count, type, rank + 1), __get(c, r.sum, count, type, rank + 1);
  else {
    if (rank < 2 * pairs) __get(c, r.other, count, type, rank - 1), r.absorb(true);
    for (int k = 1; k < active; k *= 2) {
      int other = (place ^ k) < pairs ? 2 * (place ^ k) + 1 : (place ^ k) + pairs;
      __exchange(c, r.sum, other, r.other, other, count, type);
      r.absorb(other < rank);
    }
    if (rank < 2 * pairs) __put(c, r.sum, count, type, rank - 1);
  }
  r.copy(in, r.sum);
  r.end();
  return __leave();
}

int __prefix(__REDUCED, MPI_Comm comm, bool has_result) {
  __REDUCTION(0);
  __apart(out, in, count);
  if (has_result) r.copy(in, r.sum);
  for (int k = 1; k < c->size; k *= 2) {
    int other = c->rank ^ k;
    if (other >= c->size) continue;
    __exchange(c, r.sum, other, r.other, other, count, type);
    if (other < c->rank)
      has_result ? r.combine(r.other, in) : r.copy(in, r.other), has_result = true;
    r.absorb(other < c->rank);
  }
  r.end();
  return __leave();
}

int MPI_Scan(__REDUCED, MPI_Comm comm) { return __prefix(out, in, count, type, op, comm, true); }

int MPI_Exscan(__REDUCED, MPI_Comm comm) { return __prefix(out, in, count, type, op, comm, false); }

// With no counts, each rank gets `each`.
int __reduce_scatter(const void* out, void* in, const int* counts, int each, MPI_Datatype type,
                     MPI_Op op, MPI_Comm comm) {
  __enter();
  __Team* c = __comm(comm);
  int total = 0, *places = (int*)malloc(c->size * sizeof(int));
  for (int i = 0; i < c->size; i++)
    places[i] = total, total += __counted(counts ? counts[i] : each);
  void* all = malloc(total * __extent(type));
  MPI_Reduce(out == MPI_IN_PLACE ? in : out, all, total, type, op, 0, comm);
  if (counts)
    MPI_Scatterv(all, counts, places, type, in, counts[c->rank], type, 0, comm);
  else
    MPI_Scatter(all, each, type, in, each, type, 0, comm);
  __discard(c, all);
  free(places);
  return __leave();
}

int MPI_Reduce_scatter(const void* out, void* in, const int* counts, MPI_Datatype type, MPI_Op op,
                       MPI_Comm comm) {
  return __reduce_scatter(out, in, counts, 0, type, op, comm);
}

int MPI_Reduce_scatter_block(__REDUCED, MPI_Comm comm) {
  return __reduce_scatter(out, in, NULL, count, type, op, comm);
}
