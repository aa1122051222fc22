// MPI's start, end and point-to-point calls. The machine adds the constants that it shares with
// this file. Between __enter and __leave only messages take time. Numbers that a program may print
// are MPICH's.

typedef int MPI_Comm, MPI_Group, MPI_Datatype, MPI_Op, MPI_Request, MPI_Info;
typedef long MPI_Aint, MPI_Offset, MPI_Count;

typedef struct MPI_Status {
  int MPI_SOURCE, MPI_TAG, MPI_ERROR, __bytes, __cancelled;
} MPI_Status;

enum {
  MPI_SUCCESS,
  MPI_ERR_BUFFER,
  MPI_ERR_COUNT,
  MPI_ERR_TYPE,
  MPI_ERR_TAG,
  MPI_ERR_COMM,
  MPI_ERR_RANK,
  MPI_ERR_ROOT,
  MPI_ERR_GROUP,
  MPI_ERR_OP,
  MPI_ERR_TOPOLOGY,
  MPI_ERR_DIMS,
  MPI_ERR_ARG,
  MPI_ERR_UNKNOWN,
  MPI_ERR_TRUNCATE,
  MPI_ERR_OTHER,
  MPI_ERR_ACCESS = 20,
  MPI_ERR_AMODE,
  MPI_ERR_FILE_EXISTS = 25,
  MPI_ERR_IO = 32,
  MPI_ERR_NO_SUCH_FILE = 37,
  MPI_ERR_READ_ONLY = 40,
  MPI_THREAD_SINGLE = 0,
  MPI_THREAD_FUNNELED,
  MPI_THREAD_SERIALIZED,
  MPI_THREAD_MULTIPLE,
  MPI_MAX_PROCESSOR_NAME = 128,
  MPI_MAX_OBJECT_NAME = 128,
  MPI_MAX_ERROR_STRING = 512,
  MPI_MAX_LIBRARY_VERSION_STRING = 8192,
  MPI_MAX_INFO_KEY = 255,
  MPI_MAX_INFO_VAL = 1024,
  __MOST_TEAMS = 2048,
  __MOST_DIMENSIONS = 8,
  __STANDARD = 0,
  __SYNCHRONOUS,
  __BUFFERED,
  __IMMEDIATE = 4,
  __SIZE = 0,
  __LOWER,
  __EXTENT,
  __ALIGNMENT
};

constexpr MPI_Info MPI_INFO_NULL = 0;
constexpr MPI_Comm MPI_COMM_NULL = 10000, MPI_COMM_WORLD = 10001, MPI_COMM_SELF = 10002;
constexpr MPI_Group MPI_GROUP_NULL = 9999, MPI_GROUP_EMPTY = 10003;

int __runtime_start();
int __runtime_world_size();
int __runtime_phase();
void __runtime_finalize();
void __runtime_abort(int code);
void __runtime_enter();
int __runtime_leave();
// `what` names a message. With __runtime_doubt, the program goes on.
void __runtime_refuse(const char* what, long value, long most);
void __runtime_doubt(const char* what);
// These two take ranks of MPI_COMM_WORLD, and return requests. `schedule` is the request of the
// non-blocking collective that the message is part of, or MPI_REQUEST_NULL.
int __runtime_send(const void* buffer, long count, int type, int to, int tag, int context, int mode,
                   int own_rank, int schedule, long attached_size);
int __runtime_receive(void* buffer, long count, int type, int from, int tag, int context, int mode,
                      int own_rank, int schedule);
void __runtime_abandon(int request);
// These three return __AGAIN if __progress has to be called first.
int __runtime_finish(int request, MPI_Status* status, bool chosen);
int __runtime_any(const int* requests, int count, bool waits);
int __runtime_probe(int from, int tag, int context, MPI_Status* status, bool waits);
long __runtime_measure(int type, int what);
void __runtime_copy(void* to, long to_count, int to_type, const void* from, long count, int type);
#define __enter __runtime_enter
#define __leave __runtime_leave

// Moves the non-blocking collectives on. The first of them sets it.
void (*__progress)();

// Returns what the handle is to become. `chosen` says that the program would have gone on without
// this request.
MPI_Request __finish(MPI_Request request, MPI_Status* status, bool chosen) {
  MPI_Request left;
  while ((left = __runtime_finish(request, status, chosen)) == __AGAIN)
    __progress();
  return left;
}

// The index of a request that is done; -1 if none is; MPI_UNDEFINED if all are null.
int __any_done(const MPI_Request* requests, int count, bool waits) {
  int found;
  while ((found = __runtime_any(requests, count, waits)) == __AGAIN)
    __progress();
  return found;
}

struct __Schedule;

// A communicator or, with no context, a group. Its collectives use the context after its own.
struct __Team {
  int size, rank, context, collectives, *members;
  int dimensions, lengths[__MOST_DIMENSIONS], periodic[__MOST_DIMENSIONS];
  // A graph topology starts with its length.
  int* graph;
  char* name;
  bool returns_errors;
  // The non-blocking collective that is being recorded.
  __Schedule* schedule;
};

__Team* __teams[__MOST_TEAMS];
int __world_rank;

int __new_team(int size, const int* members, int context) {
  int slot = 1;
  while (slot < __MOST_TEAMS && __teams[slot])
    slot++;
  if (slot == __MOST_TEAMS) __runtime_refuse("too-many", 0, __MOST_TEAMS);
  __Team* team = __teams[slot] = (__Team*)calloc(1, sizeof(__Team));
  team->size = size, team->rank = MPI_UNDEFINED, team->context = context, team->dimensions = -1;
  team->members = (int*)malloc(size * sizeof(int));
  for (int i = 0; i < size; i++)
    if ((team->members[i] = members ? members[i] : i) == __world_rank) team->rank = i;
  return MPI_COMM_NULL + slot;
}

__Team* __team(int handle, bool is_group) {
  unsigned slot = handle - MPI_COMM_NULL;
  if (slot >= __MOST_TEAMS || !__teams[slot] || !__teams[slot]->context != is_group)
    __runtime_refuse(is_group ? "group" : "communicator", handle, 0);
  return __teams[slot];
}

__Team* __comm(MPI_Comm comm) { return __team(comm, false); }

int __member(__Team* team, int rank) {
  if (rank < 0 || rank >= team->size) __runtime_refuse("rank", rank, team->size - 1);
  return team->members[rank];
}

int __peer(__Team* c, int rank, int tag, bool receives) {
  if (tag < 0 && !(receives && tag == MPI_ANY_TAG)) __runtime_refuse("tag", tag, 0);
  if (rank == MPI_PROC_NULL && !__NAMES_NOBODY) __runtime_doubt("minus-one");
  return rank == MPI_PROC_NULL || receives && rank == MPI_ANY_SOURCE ? rank : __member(c, rank);
}

long __size(MPI_Datatype type) { return __runtime_measure(type, __SIZE); }

long __extent(MPI_Datatype type) { return __runtime_measure(type, __EXTENT); }

int MPI_Init(const void* argc, const void* argv) {
  __world_rank = __runtime_start();
  __new_team(__runtime_world_size(), NULL, 2);
  __new_team(1, &__world_rank, 4 + 2 * __world_rank);
  __new_team(0, NULL, 0);
  return __leave();
}

int MPI_Finalize() {
  __enter();
  __runtime_finalize();
  return __leave();
}

int MPI_Initialized(int* flag) {
  *flag = __runtime_phase() > 0;
  return 0;
}

int MPI_Finalized(int* flag) {
  *flag = __runtime_phase() > 1;
  return 0;
}

// The others have a moment in which to print why.
int MPI_Abort(MPI_Comm, int code) {
  __wait(20000);
  __runtime_abort(code);
  return 0;
}

int MPI_Get_version(int* version, int* subversion) {
  *version = MPI_VERSION, *subversion = MPI_SUBVERSION;
  return 0;
}

int MPI_Get_processor_name(char* name, int* length) {
  __enter();
  *length = sprintf(name, "node%d", __world_rank);
  return __leave();
}

double MPI_Wtime() { return __now() / 1e9; }

double MPI_Wtick() { return 1e-9; }

int MPI_Comm_rank(MPI_Comm comm, int* rank) {
  __enter();
  *rank = __comm(comm)->rank;
  return __leave();
}

int MPI_Comm_size(MPI_Comm comm, int* size) {
  __enter();
  *size = __comm(comm)->size;
  return __leave();
}

void* __attached;
int __attached_size;

int MPI_Buffer_attach(void* buffer, int size) {
  __enter();
  __attached = buffer, __attached_size = size;
  return __leave();
}

int MPI_Buffer_detach(void* buffer, int* size) {
  __enter();
  *size = __attached_size, __attached_size = 0;
  // Programs often pass the array itself, which may be too short for a pointer.
  if (__allocation_size(buffer) >= sizeof(void*)) *(void**)buffer = __attached;
  return __leave();
}

#define __SENT const void *buffer, int count, MPI_Datatype type, int to, int tag, MPI_Comm comm

int __start_send(__SENT, int mode) {
  __Team* c = __comm(comm);
  return __runtime_send(buffer, count, type, __peer(c, to, tag, false), tag, c->context, mode,
                        c->rank, MPI_REQUEST_NULL, __attached_size);
}

#define __SENDS(waiting, immediate, mode)                                            \
  int waiting(__SENT) {                                                              \
    __enter();                                                                       \
    __finish(__start_send(buffer, count, type, to, tag, comm, mode), NULL, false);   \
    return __leave();                                                                \
  }                                                                                  \
  int immediate(__SENT, MPI_Request* request) {                                      \
    __enter();                                                                       \
    *request = __start_send(buffer, count, type, to, tag, comm, mode | __IMMEDIATE); \
    return __leave();                                                                \
  }
__SENDS(MPI_Send, MPI_Isend, __STANDARD)
__SENDS(MPI_Rsend, MPI_Irsend, __STANDARD)
__SENDS(MPI_Ssend, MPI_Issend, __SYNCHRONOUS)
__SENDS(MPI_Bsend, MPI_Ibsend, __BUFFERED)

int __start_receive(void* buffer, int count, MPI_Datatype type, int from, int tag, MPI_Comm comm,
                    int mode) {
  __Team* c = __comm(comm);
  return __runtime_receive(buffer, count, type, __peer(c, from, tag, true), tag, c->context, mode,
                           c->rank, MPI_REQUEST_NULL);
}

int MPI_Recv(void* buffer, int count, MPI_Datatype type, int from, int tag, MPI_Comm comm,
             MPI_Status* status) {
  __enter();
  __finish(__start_receive(buffer, count, type, from, tag, comm, __STANDARD), status, false);
  return __leave();
}

int MPI_Irecv(void* buffer, int count, MPI_Datatype type, int from, int tag, MPI_Comm comm,
              MPI_Request* request) {
  __enter();
  *request = __start_receive(buffer, count, type, from, tag, comm, __IMMEDIATE);
  return __leave();
}

int MPI_Sendrecv(const void* out, int out_count, MPI_Datatype out_type, int to, int out_tag,
                 void* in, int in_count, MPI_Datatype in_type, int from, int in_tag, MPI_Comm comm,
                 MPI_Status* status) {
  __enter();
  int receive = __start_receive(in, in_count, in_type, from, in_tag, comm, __STANDARD);
  MPI_Send(out, out_count, out_type, to, out_tag, comm);
  __finish(receive, status, false);
  return __leave();
}

// A message is read as it is sent, and written only as its receive finishes.
int MPI_Sendrecv_replace(void* buffer, int count, MPI_Datatype type, int to, int out_tag, int from,
                         int in_tag, MPI_Comm comm, MPI_Status* status) {
  return MPI_Sendrecv(buffer, count, type, to, out_tag, buffer, count, type, from, in_tag, comm,
                      status);
}

bool __probe(int from, int tag, MPI_Comm comm, MPI_Status* status, bool waits) {
  __Team* c = __comm(comm);
  int peer = __peer(c, from, tag, true), found;
  while ((found = __runtime_probe(peer, tag, c->context, status, waits)) == __AGAIN)
    __progress();
  return found;
}

int MPI_Probe(int from, int tag, MPI_Comm comm, MPI_Status* status) {
  __enter();
  __probe(from, tag, comm, status, true);
  return __leave();
}

int MPI_Iprobe(int from, int tag, MPI_Comm comm, int* flag, MPI_Status* status) {
  __enter();
  *flag = __probe(from, tag, comm, status, false);
  return __leave();
}

int MPI_Get_count(const MPI_Status* status, MPI_Datatype type, int* count) {
  __enter();
  long size = __size(type);
  *count = !size ? 0 : status->__bytes % size ? MPI_UNDEFINED : status->__bytes / size;
  return __leave();
}

void __complete(MPI_Request* request, MPI_Status* statuses, int index, bool chosen) {
  *request = __finish(*request, statuses && statuses != MPI_STATUS_IGNORE ? statuses + index : NULL,
                      chosen);
}

bool __complete_any(int count, MPI_Request* requests, int* index, MPI_Status* status, bool waits) {
  int found = __any_done(requests, count, waits);
  if (found >= 0)
    __complete(requests + found, status, 0, true);
  else if (found == MPI_UNDEFINED)
    __finish(MPI_REQUEST_NULL, status, true);
  if (index) *index = found < 0 ? MPI_UNDEFINED : found;
  return found != -1;
}

int __complete_some(int count, MPI_Request* requests, int* indices, MPI_Status* statuses,
                    bool waits) {
  int done = 0, next = 0, found = __any_done(requests, count, waits);
  if (found == MPI_UNDEFINED) return found;
  for (; found >= 0; found = __any_done(requests + next, count - next, false)) {
    indices[done] = next += found;
    __complete(requests + next, statuses, done++, true);
  }
  return done;
}

bool __are_done(int count, const MPI_Request* requests) {
  for (int i = 0; i < count; i++)
    if (__any_done(requests + i, 1, false) == -1) return false;
  return true;
}

int MPI_Waitall(int count, MPI_Request* requests, MPI_Status* statuses) {
  __enter();
  for (int i = 0; i < count; i++)
    __complete(requests + i, statuses, i, false);
  return __leave();
}

int MPI_Testall(int count, MPI_Request* requests, int* flag, MPI_Status* statuses) {
  __enter();
  *flag = __are_done(count, requests);
  for (int i = 0; *flag && i < count; i++)
    __complete(requests + i, statuses, i, true);
  return __leave();
}

int MPI_Wait(MPI_Request* request, MPI_Status* status) {
  __enter();
  __complete(request, status, 0, false);
  return __leave();
}

int MPI_Test(MPI_Request* request, int* flag, MPI_Status* status) {
  __enter();
  *flag = __complete_any(1, request, NULL, status, false);
  return __leave();
}

int MPI_Waitany(int count, MPI_Request* requests, int* index, MPI_Status* status) {
  __enter();
  __complete_any(count, requests, index, status, true);
  return __leave();
}

int MPI_Testany(int count, MPI_Request* requests, int* index, int* flag, MPI_Status* status) {
  __enter();
  *flag = __complete_any(count, requests, index, status, false);
  return __leave();
}

int MPI_Waitsome(int count, MPI_Request* requests, int* done, int* indices, MPI_Status* statuses) {
  __enter();
  *done = __complete_some(count, requests, indices, statuses, true);
  return __leave();
}

int MPI_Testsome(int count, MPI_Request* requests, int* done, int* indices, MPI_Status* statuses) {
  __enter();
  *done = __complete_some(count, requests, indices, statuses, false);
  return __leave();
}

int MPI_Request_free(MPI_Request* request) {
  __enter();
  __runtime_abandon(*request);
  *request = MPI_REQUEST_NULL;
  return __leave();
}

int __counted(int count) {
  if (count < 0) __runtime_refuse("count", count, 0);
  return count;
}
