// MPI's error strings and handlers, info objects, names and memory.

typedef int MPI_Errhandler;

enum {
  MPI_ERRHANDLER_NULL = 600000,
  MPI_ERRORS_ARE_FATAL,
  MPI_ERRORS_RETURN,
  MPI_COMM_TYPE_SHARED = 1,
  MPI_TAG_UB = 600010,
  __MOST_INFOS = 256
};

// The handler is only remembered. A mistake is reported and stops the run under either of them.
int MPI_Comm_set_errhandler(MPI_Comm comm, MPI_Errhandler handler) {
  __enter();
  if (handler != MPI_ERRORS_ARE_FATAL && handler != MPI_ERRORS_RETURN)
    __runtime_refuse("handler", 0, 0);
  __comm(comm)->returns_errors = handler == MPI_ERRORS_RETURN;
  return __leave();
}

int MPI_Errhandler_set(MPI_Comm comm, MPI_Errhandler handler) {
  return MPI_Comm_set_errhandler(comm, handler);
}

int MPI_Comm_get_errhandler(MPI_Comm comm, MPI_Errhandler* handler) {
  __enter();
  *handler = __comm(comm)->returns_errors ? MPI_ERRORS_RETURN : MPI_ERRORS_ARE_FATAL;
  return __leave();
}

int MPI_Errhandler_free(MPI_Errhandler* handler) {
  *handler = MPI_ERRHANDLER_NULL;
  return 0;
}

int MPI_Error_class(int code, int* error_class) {
  *error_class = code;
  return 0;
}

const char* __error_text(int code) {
  switch (code) {
  case MPI_SUCCESS: return "No MPI error";
  case MPI_ERR_BUFFER: return "Invalid buffer pointer";
  case MPI_ERR_COUNT: return "Invalid count";
  case MPI_ERR_TYPE: return "Invalid datatype";
  case MPI_ERR_TAG: return "Invalid tag";
  case MPI_ERR_COMM: return "Invalid communicator";
  case MPI_ERR_RANK: return "Invalid rank";
  case MPI_ERR_ROOT: return "Invalid root";
  case MPI_ERR_GROUP: return "Invalid group";
  case MPI_ERR_OP: return "Invalid MPI_Op";
  case MPI_ERR_TOPOLOGY: return "Invalid topology";
  case MPI_ERR_DIMS: return "Invalid dimension argument";
  case MPI_ERR_ARG: return "Invalid argument";
  case MPI_ERR_UNKNOWN: return "Unknown error.  Please file a bug report.";
  case MPI_ERR_TRUNCATE: return "Message truncated";
  case MPI_ERR_OTHER: return "Other MPI error";
  case MPI_ERR_ACCESS: return "Access denied to file";
  case MPI_ERR_AMODE: return "Invalid amode value in MPI_File_open ";
  case MPI_ERR_FILE_EXISTS: return "File exists";
  case MPI_ERR_IO: return "Other I/O error ";
  case MPI_ERR_NO_SUCH_FILE: return "File does not exist";
  case MPI_ERR_READ_ONLY: return "Read-only file or filesystem name";
  }
  __runtime_refuse("error-code", code, 0);
  return NULL;
}

int MPI_Error_string(int code, char* text, int* length) {
  *length = sprintf(text, "%s", __error_text(code));
  return 0;
}

int MPI_Get_library_version(char* text, int* length) {
  *length = sprintf(text, "Lockstep");
  return 0;
}

int MPI_Alloc_mem(MPI_Aint size, MPI_Info, void* base) {
  __enter();
  *(void**)base = malloc(size);
  return __leave();
}

int MPI_Free_mem(void* base) {
  __enter();
  free(base);
  return __leave();
}

// Every rank is on a node of its own, as MPI_Get_processor_name says.
int MPI_Comm_split_type(MPI_Comm comm, int kind, int key, MPI_Info, MPI_Comm* made) {
  __enter();
  if (kind != MPI_COMM_TYPE_SHARED && kind != MPI_UNDEFINED) __runtime_refuse("split-type", 0, 0);
  MPI_Comm_split(comm, kind == MPI_UNDEFINED ? kind : __world_rank, key, made);
  return __leave();
}

// The largest tag is the largest int.
int __tag_bound = 0x7fffffff;

int MPI_Comm_get_attr(MPI_Comm comm, int key, void* value, int* flag) {
  __enter();
  __comm(comm);
  if (key != MPI_TAG_UB) __runtime_refuse("attribute", 0, 0);
  *(int**)value = &__tag_bound;
  *flag = 1;
  return __leave();
}

// Returns a new copy of a string's first `most` characters.
char* __copy_text(const char* text, int most) {
  char* copy = (char*)calloc(most + 1, 1);
  return strncpy(copy, text, most);
}

int MPI_Comm_set_name(MPI_Comm comm, const char* name) {
  __enter();
  free(__comm(comm)->name);
  __comm(comm)->name = __copy_text(name, MPI_MAX_OBJECT_NAME - 1);
  return __leave();
}

int MPI_Comm_get_name(MPI_Comm comm, char* name, int* length) {
  __enter();
  const char* own = "";
  if (comm == MPI_COMM_WORLD) own = "MPI_COMM_WORLD";
  if (comm == MPI_COMM_SELF) own = "MPI_COMM_SELF";
  if (__comm(comm)->name) own = __comm(comm)->name;
  *length = sprintf(name, "%s", own);
  return __leave();
}

// An info object is a list of hints, oldest first, behind an empty one. No call heeds any.
struct __Hint {
  char *key, *value;
  __Hint* next;
};

__Hint* __infos[__MOST_INFOS];

__Hint* __info(MPI_Info info) {
  if (info <= 0 || info >= __MOST_INFOS || !__infos[info]) __runtime_refuse("info", 0, 0);
  return __infos[info];
}

// Returns the link to the hint with this key, or else the empty link at the end.
__Hint** __hint(MPI_Info info, const char* key) {
  __Hint** link = &__info(info)->next;
  while (*link && strcmp((*link)->key, key))
    link = &(*link)->next;
  return link;
}

void __drop_hint(__Hint** link) {
  __Hint* hint = *link;
  *link = hint->next;
  free(hint->key);
  free(hint->value);
  free(hint);
}

int MPI_Info_create(MPI_Info* info) {
  int slot = 1;
  while (slot < __MOST_INFOS && __infos[slot])
    slot++;
  if (slot == __MOST_INFOS) __runtime_refuse("too-many", 0, __MOST_INFOS - 1);
  __infos[slot] = (__Hint*)calloc(1, sizeof(__Hint));
  *info = slot;
  return 0;
}

int MPI_Info_free(MPI_Info* info) {
  __info(*info);
  while (__infos[*info])
    __drop_hint(__infos + *info);
  *info = MPI_INFO_NULL;
  return 0;
}

int MPI_Info_set(MPI_Info info, const char* key, const char* value) {
  __Hint** link = __hint(info, key);
  if (!*link) {
    *link = (__Hint*)calloc(1, sizeof(__Hint));
    (*link)->key = __copy_text(key, strlen(key));
  }
  free((*link)->value);
  (*link)->value = __copy_text(value, strlen(value));
  return 0;
}

int MPI_Info_delete(MPI_Info info, const char* key) {
  __Hint** link = __hint(info, key);
  if (!*link) __runtime_refuse("info-key", 0, 0);
  __drop_hint(link);
  return 0;
}

int MPI_Info_get(MPI_Info info, const char* key, int most, char* value, int* flag) {
  __Hint* hint = *__hint(info, key);
  *flag = hint != NULL;
  if (hint) sprintf(value, "%.*s", most, hint->value);
  return 0;
}

int MPI_Info_get_valuelen(MPI_Info info, const char* key, int* length, int* flag) {
  __Hint* hint = *__hint(info, key);
  *flag = hint != NULL;
  if (hint) *length = strlen(hint->value);
  return 0;
}

int MPI_Info_get_nkeys(MPI_Info info, int* count) {
  *count = 0;
  for (__Hint* hint = __info(info)->next; hint; hint = hint->next)
    ++*count;
  return 0;
}

int MPI_Info_get_nthkey(MPI_Info info, int index, char* key) {
  __Hint* hint = __info(info)->next;
  for (int i = 0; hint && i < index; i++)
    hint = hint->next;
  if (!hint || index < 0) __runtime_refuse("info-key", 0, 0);
  strcpy(key, hint->key);
  return 0;
}

int MPI_Info_dup(MPI_Info info, MPI_Info* made) {
  __Hint* hint = __info(info)->next;
  for (MPI_Info_create(made); hint; hint = hint->next)
    MPI_Info_set(*made, hint->key, hint->value);
  return 0;
}
