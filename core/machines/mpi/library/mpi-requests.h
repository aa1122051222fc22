// MPI's persistent requests, and cancelling.

// Keeps the arguments of __runtime_send or __runtime_receive, and returns a persistent request.
int __runtime_prepare(const void* buffer, long count, int type, int peer, int tag, int context,
                      int mode, int own_rank, int schedule, bool receives);
void __runtime_activate(int request, long attached_size);
void __runtime_cancel(int request);

int __prepare(__SENT, int mode, bool receives, MPI_Request* request) {
  __enter();
  __Team* c = __comm(comm);
  *request = __runtime_prepare(buffer, count, type, __peer(c, to, tag, receives), tag, c->context,
                               mode | __IMMEDIATE, c->rank, MPI_REQUEST_NULL, receives);
  return __leave();
}

int MPI_Send_init(__SENT, MPI_Request* request) {
  return __prepare(buffer, count, type, to, tag, comm, __STANDARD, false, request);
}

int MPI_Rsend_init(__SENT, MPI_Request* request) {
  return __prepare(buffer, count, type, to, tag, comm, __STANDARD, false, request);
}

int MPI_Ssend_init(__SENT, MPI_Request* request) {
  return __prepare(buffer, count, type, to, tag, comm, __SYNCHRONOUS, false, request);
}

int MPI_Bsend_init(__SENT, MPI_Request* request) {
  return __prepare(buffer, count, type, to, tag, comm, __BUFFERED, false, request);
}

int MPI_Recv_init(void* buffer, int count, MPI_Datatype type, int from, int tag, MPI_Comm comm,
                  MPI_Request* request) {
  return __prepare(buffer, count, type, from, tag, comm, __STANDARD, true, request);
}

int MPI_Startall(int count, MPI_Request* requests) {
  __enter();
  for (int i = 0; i < __counted(count); i++)
    __runtime_activate(requests[i], __attached_size);
  return __leave();
}

int MPI_Start(MPI_Request* request) { return MPI_Startall(1, request); }

int MPI_Cancel(MPI_Request* request) {
  __enter();
  __runtime_cancel(*request);
  return __leave();
}

int MPI_Test_cancelled(const MPI_Status* status, int* flag) {
  __enter();
  *flag = status->__cancelled;
  return __leave();
}
