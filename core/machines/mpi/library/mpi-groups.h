// MPI's communicators, groups and Cartesian grids.

enum { MPI_IDENT, MPI_CONGRUENT, MPI_SIMILAR, MPI_UNEQUAL };

// Above that of every communicator that this rank has been in. With a first member, it makes a
// context.
int __generation = 2;

struct __Joiner {
  int colour, key, generation, rank;
};

int __joins_before(const void* a, const void* b) {
  return (((__Joiner*)a)->key > ((__Joiner*)b)->key) - (((__Joiner*)a)->key < ((__Joiner*)b)->key);
}

// Every other communicator is made by this.
int MPI_Comm_split(MPI_Comm comm, int colour, int key, MPI_Comm* made) {
  __enter();
  __Team* c = __comm(comm);
  if (colour < 0 && colour != MPI_UNDEFINED) __runtime_refuse("colour", colour, 0);
  __Joiner own = {colour, key, __generation, __world_rank},
           *all = (__Joiner*)malloc(c->size * sizeof(__Joiner));
  MPI_Allgather(&own, 4, MPI_INT, all, 4, MPI_INT, comm);
  int size = 0, *members = (int*)malloc(c->size * sizeof(int));
  for (int i = 0; i < c->size; i++) {
    if (all[i].generation > __generation) __generation = all[i].generation;
    if (all[i].colour == colour) all[size++] = all[i];
  }
  qsort(all, size, sizeof(__Joiner), __joins_before);
  for (int i = 0; i < size; i++)
    members[i] = all[i].rank;
  int context = 2 * (__generation++ * __MOST_RANKS + members[0]);
  *made = colour == MPI_UNDEFINED ? MPI_COMM_NULL : __new_team(size, members, context);
  if (*made != MPI_COMM_NULL) __comm(*made)->returns_errors = c->returns_errors;
  free(all), free(members);
  return __leave();
}

int MPI_Comm_dup(MPI_Comm comm, MPI_Comm* made) {
  __enter();
  __Team* old = __comm(comm);
  MPI_Comm_split(comm, 0, 0, made);
  __Team* c = __comm(*made);
  c->dimensions = old->dimensions;
  for (int d = 0; d < c->dimensions; d++)
    c->lengths[d] = old->lengths[d], c->periodic[d] = old->periodic[d];
  if (old->graph) {
    long bytes = old->graph[0] * sizeof(int);
    c->graph = (int*)memcpy(malloc(bytes), old->graph, bytes);
  }
  return __leave();
}

void __free_team(int handle, bool is_group) {
  __Team* team = __team(handle, is_group);
  if (handle == MPI_GROUP_EMPTY) return;
  if (handle < MPI_GROUP_EMPTY) __runtime_refuse("predefined", handle, 0);
  free(team->members), free(team->graph), free(team->name), free(team);
  __teams[handle - MPI_COMM_NULL] = NULL;
}

int MPI_Comm_free(MPI_Comm* comm) {
  __enter();
  __free_team(*comm, false);
  *comm = MPI_COMM_NULL;
  return __leave();
}

__Team* __group(MPI_Group group) { return __team(group, true); }

// For each rank of MPI_COMM_WORLD, its rank in the team.
void __invert(__Team* team, int* ranks) {
  for (int i = __runtime_world_size(); i--;)
    ranks[i] = MPI_UNDEFINED;
  for (int i = 0; i < team->size; i++)
    ranks[team->members[i]] = i;
}

int __new_group(int size, const int* members) {
  return size ? __new_team(size, members, 0) : MPI_GROUP_EMPTY;
}

int MPI_Comm_group(MPI_Comm comm, MPI_Group* group) {
  __enter();
  *group = __new_group(__comm(comm)->size, __comm(comm)->members);
  return __leave();
}

int MPI_Group_size(MPI_Group group, int* size) {
  __enter();
  *size = __group(group)->size;
  return __leave();
}

int MPI_Group_rank(MPI_Group group, int* rank) {
  __enter();
  *rank = __group(group)->rank;
  return __leave();
}

int MPI_Group_free(MPI_Group* group) {
  __enter();
  __free_team(*group, true);
  *group = MPI_GROUP_NULL;
  return __leave();
}

int MPI_Group_incl(MPI_Group group, int count, const int* ranks, MPI_Group* made) {
  __enter();
  int members[__MOST_RANKS];
  bool taken[__MOST_RANKS] = {};
  for (int i = 0; i < __counted(count); i++) {
    int member = __member(__group(group), ranks[i]);
    if (taken[member]) __runtime_refuse("repeated", ranks[i], 0);
    taken[members[i] = member] = true;
  }
  *made = __new_group(count, members);
  return __leave();
}

// Each range is a first rank, a last one and a stride. Returns how many ranks they name.
int __ranks_in_ranges(MPI_Group group, int count, int ranges[][3], int* ranks) {
  int size = 0;
  for (int i = 0; i < __counted(count); i++) {
    int last = ranges[i][1], stride = ranges[i][2];
    for (int rank = ranges[i][0]; stride < 0 ? rank >= last : rank <= last; rank += stride) {
      __member(__group(group), rank);
      if (size == __group(group)->size) __runtime_refuse("repeated", rank, 0);
      ranks[size++] = rank;
    }
  }
  return size;
}

int MPI_Group_range_incl(MPI_Group group, int count, int ranges[][3], MPI_Group* made) {
  __enter();
  int ranks[__MOST_RANKS];
  MPI_Group_incl(group, __ranks_in_ranges(group, count, ranges, ranks), ranks, made);
  return __leave();
}

// The members of `from` that are, or are not, in `other`; after all of `other`, if `joined`.
int __select(MPI_Group from, MPI_Group other, bool inside, bool joined, MPI_Group* made) {
  __enter();
  __Team *a = __group(from), *b = __group(other);
  int ranks[__MOST_RANKS], members[__MOST_RANKS], size = 0;
  __invert(b, ranks);
  for (; joined && size < b->size; size++)
    members[size] = b->members[size];
  for (int i = 0; i < a->size; i++)
    if (ranks[a->members[i]] >= 0 == inside) members[size++] = a->members[i];
  *made = __new_group(size, members);
  return __leave();
}

int MPI_Group_union(MPI_Group a, MPI_Group b, MPI_Group* made) {
  return __select(b, a, false, true, made);
}

int MPI_Group_intersection(MPI_Group a, MPI_Group b, MPI_Group* made) {
  return __select(a, b, true, false, made);
}

int MPI_Group_difference(MPI_Group a, MPI_Group b, MPI_Group* made) {
  return __select(a, b, false, false, made);
}

int MPI_Group_excl(MPI_Group group, int count, const int* ranks, MPI_Group* made) {
  __enter();
  MPI_Group left_out;
  MPI_Group_incl(group, count, ranks, &left_out);
  MPI_Group_difference(group, left_out, made);
  MPI_Group_free(&left_out);
  return __leave();
}

int MPI_Group_range_excl(MPI_Group group, int count, int ranges[][3], MPI_Group* made) {
  __enter();
  int ranks[__MOST_RANKS];
  MPI_Group_excl(group, __ranks_in_ranges(group, count, ranges, ranks), ranks, made);
  return __leave();
}

int MPI_Group_translate_ranks(MPI_Group from, int count, const int* ranks, MPI_Group to,
                              int* translated) {
  __enter();
  int theirs[__MOST_RANKS];
  __invert(__group(to), theirs);
  for (int i = 0; i < count; i++)
    translated[i] =
        ranks[i] == MPI_PROC_NULL ? ranks[i] : theirs[__member(__group(from), ranks[i])];
  return __leave();
}

int __compare(__Team* a, __Team* b, int same) {
  int ranks[__MOST_RANKS];
  __invert(b, ranks);
  for (int i = 0; i < a->size; i++) {
    if (ranks[a->members[i]] < 0) return MPI_UNEQUAL;
    if (ranks[a->members[i]] != i) same = MPI_SIMILAR;
  }
  return a->size == b->size ? same : MPI_UNEQUAL;
}

int MPI_Group_compare(MPI_Group a, MPI_Group b, int* result) {
  __enter();
  *result = __compare(__group(a), __group(b), MPI_IDENT);
  return __leave();
}

int MPI_Comm_compare(MPI_Comm a, MPI_Comm b, int* result) {
  __enter();
  *result = __compare(__comm(a), __comm(b), a == b ? MPI_IDENT : MPI_CONGRUENT);
  return __leave();
}

int MPI_Comm_create(MPI_Comm comm, MPI_Group group, MPI_Comm* made) {
  __enter();
  __Team* g = __group(group);
  MPI_Comm_split(comm, g->rank < 0 ? MPI_UNDEFINED : g->members[0], g->rank, made);
  return __leave();
}

// Only the members call it, so they meet in a communicator that lasts for this call.
int MPI_Comm_create_group(MPI_Comm comm, MPI_Group group, int, MPI_Comm* made) {
  __enter();
  __Team* g = __group(group);
  __comm(comm);
  *made = MPI_COMM_NULL;
  if (g->rank >= 0) {
    MPI_Comm meeting = __new_team(g->size, g->members, -2 - 2 * g->members[0]);
    MPI_Comm_split(meeting, 0, 0, made);
    MPI_Comm_free(&meeting);
  }
  return __leave();
}

// Splits `nodes` among the lengths that are 0, each at most `most` and as small as can be.
bool __factor(int nodes, int dimensions, int* lengths, int most) {
  if (!dimensions) return nodes == 1;
  if (*lengths)
    return nodes % *lengths == 0 && __factor(nodes / *lengths, dimensions - 1, lengths + 1, most);
  for (int length = 1; length <= most && length <= nodes; length++)
    if (nodes % length == 0 && __factor(nodes / length, dimensions - 1, lengths + 1, length))
      return *lengths = length;
  return false;
}

int MPI_Dims_create(int nodes, int dimensions, int* lengths) {
  __enter();
  if (!__factor(nodes, __counted(dimensions), lengths, nodes))
    __runtime_refuse("lengths", nodes, 0);
  return __leave();
}

__Team* __grid(MPI_Comm comm) {
  if (__comm(comm)->dimensions < 0) __runtime_refuse("grid", comm, 0);
  return __comm(comm);
}

int __stride(__Team* c, int dimension) {
  return dimension + 1 < c->dimensions ? c->lengths[dimension + 1] * __stride(c, dimension + 1) : 1;
}

int __coordinate(__Team* c, int rank, int dimension) {
  return rank / __stride(c, dimension) % c->lengths[dimension];
}

// Negative past an edge that does not wrap.
int __wrapped(__Team* c, int dimension, int at) {
  int length = c->lengths[dimension];
  return c->periodic[dimension] ? (at % length + length) % length : at < length ? at : -1;
}

int MPI_Cart_create(MPI_Comm comm, int dimensions, const int* lengths, const int* periodic, int,
                    MPI_Comm* made) {
  __enter();
  if (__counted(dimensions) > __MOST_DIMENSIONS) __runtime_refuse("too-many", 0, __MOST_DIMENSIONS);
  long nodes = 1;
  for (int d = 0; d < dimensions; d++)
    nodes *= __counted(lengths[d]);
  if (nodes < 1 || nodes > __comm(comm)->size)
    __runtime_refuse("grid-size", nodes, __comm(comm)->size);
  MPI_Comm_split(comm, __comm(comm)->rank < nodes ? 0 : MPI_UNDEFINED, 0, made);
  if (*made != MPI_COMM_NULL) {
    __Team* c = __comm(*made);
    c->dimensions = dimensions;
    for (int d = 0; d < dimensions; d++)
      c->lengths[d] = lengths[d], c->periodic[d] = periodic[d] != 0;
  }
  return __leave();
}

int MPI_Cart_sub(MPI_Comm comm, const int* kept, MPI_Comm* made) {
  __enter();
  __Team* old = __grid(comm);
  int colour = 0;
  for (int d = 0; d < old->dimensions; d++)
    if (!kept[d]) colour += __coordinate(old, old->rank, d) * __stride(old, d);
  MPI_Comm_split(comm, colour, 0, made);
  __Team* c = __comm(*made);
  c->dimensions = 0;
  for (int d = 0; d < old->dimensions; d++)
    if (kept[d])
      c->lengths[c->dimensions] = old->lengths[d], c->periodic[c->dimensions++] = old->periodic[d];
  return __leave();
}

int MPI_Cartdim_get(MPI_Comm comm, int* dimensions) {
  __enter();
  *dimensions = __grid(comm)->dimensions;
  return __leave();
}

int MPI_Cart_coords(MPI_Comm comm, int rank, int, int* coordinates) {
  __enter();
  __Team* c = __grid(comm);
  __member(c, rank);
  for (int d = 0; d < c->dimensions; d++)
    coordinates[d] = __coordinate(c, rank, d);
  return __leave();
}

int MPI_Cart_get(MPI_Comm comm, int most, int* lengths, int* periodic, int* coordinates) {
  __enter();
  __Team* c = __grid(comm);
  for (int d = 0; d < c->dimensions; d++)
    lengths[d] = c->lengths[d], periodic[d] = c->periodic[d];
  MPI_Cart_coords(comm, c->rank, most, coordinates);
  return __leave();
}

int MPI_Cart_rank(MPI_Comm comm, const int* coordinates, int* rank) {
  __enter();
  __Team* c = __grid(comm);
  int found = 0;
  for (int d = 0; d < c->dimensions; d++) {
    if (__wrapped(c, d, coordinates[d]) < 0)
      __runtime_refuse("coordinate", coordinates[d], c->lengths[d] - 1);
    found += __wrapped(c, d, coordinates[d]) * __stride(c, d);
  }
  *rank = found;
  return __leave();
}

int __neighbour(__Team* c, int dimension, int distance) {
  int own = __coordinate(c, c->rank, dimension), theirs = __wrapped(c, dimension, own + distance);
  return theirs < 0 ? MPI_PROC_NULL : c->rank + (theirs - own) * __stride(c, dimension);
}

int MPI_Cart_shift(MPI_Comm comm, int dimension, int distance, int* source, int* target) {
  __enter();
  __Team* c = __grid(comm);
  if (dimension < 0 || dimension >= c->dimensions)
    __runtime_refuse("dimension", dimension, c->dimensions - 1);
  *source = __neighbour(c, dimension, -distance), *target = __neighbour(c, dimension, distance);
  return __leave();
}
