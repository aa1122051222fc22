// MPI's files, over C's. Each access opens the file anew, so it sees all that other ranks have
// written. A call that fails for a reason outside the program returns its class of error.

typedef int MPI_File;

enum {
  MPI_FILE_NULL = 700000,
  MPI_MODE_CREATE = 1,
  MPI_MODE_RDONLY = 2,
  MPI_MODE_WRONLY = 4,
  MPI_MODE_RDWR = 8,
  MPI_MODE_DELETE_ON_CLOSE = 16,
  MPI_MODE_UNIQUE_OPEN = 32,
  MPI_MODE_EXCL = 64,
  MPI_MODE_APPEND = 128,
  MPI_SEEK_SET = 600,
  MPI_SEEK_CUR = 602,
  MPI_SEEK_END = 604
};

// Returns the offset or the length of one of a type's blocks. Past the last, both are 0.
long __runtime_block(int type, long index, bool wants_length);

struct __Stretch {
  long offset, length;
};

// The bytes of a file that one rank sees: copies of some stretches, `extent` apart.
struct __View {
  long start, unit, size, extent, count;
  __Stretch* stretches;

  void set(long displacement, MPI_Datatype element, MPI_Datatype pattern) {
    start = displacement;
    unit = __size(element);
    size = __size(pattern);
    extent = __extent(pattern);
    if (start < 0 || !unit || size % unit || (size && extent <= 0)) __runtime_refuse("view", 0, 0);
    count = 0;
    while (__runtime_block(pattern, count, true))
      count++;
    free(stretches);
    stretches = (__Stretch*)malloc(count * sizeof(__Stretch));
    for (long i = 0; i < count; i++) {
      stretches[i].offset = __runtime_block(pattern, i, false);
      stretches[i].length = __runtime_block(pattern, i, true);
      if (stretches[i].offset < (i ? stretches[i - 1].offset : 0)) __runtime_refuse("view", 0, 0);
    }
  }

  // Moves bytes between memory and the view, from its byte `first`. Returns how many it could.
  long move(FILE* stream, char* data, long first, long bytes, bool writes) {
    if (!size) return 0;
    long copy = first / size, skipped = first % size, moved = 0;
    bool has_gaps = count > 1 || size != extent;
    for (long i = 0; moved < bytes; i++) {
      if (i == count) i = 0, copy++;
      if (skipped >= stretches[i].length) {
        skipped -= stretches[i].length;
        continue;
      }
      long length = bytes - moved;
      if (has_gaps && length > stretches[i].length - skipped)
        length = stretches[i].length - skipped;
      fseek(stream, start + copy * extent + stretches[i].offset + skipped, SEEK_SET);
      long done =
          writes ? fwrite(data + moved, 1, length, stream) : fread(data + moved, 1, length, stream);
      moved += done;
      if (done < length) break;
      skipped = 0;
    }
    return moved;
  }

  // How many of the view's bytes lie before this byte of the file.
  long bytes_before(long end) {
    long bytes = 0;
    for (long i = 0; i < count; i++) {
      long span = end - start - stretches[i].offset, length = stretches[i].length;
      if (span > 0)
        bytes += span / extent * length + (span % extent < length ? span % extent : length);
    }
    return bytes;
  }
};

struct __File {
  MPI_Comm comm;
  char* path;
  int mode;
  __View view;
  // These are the rank's own place and the one that all share, in the view's units.
  long position, shared_position;
};

// A file has the slot that its communicator has among the teams.
__File* __files[__MOST_TEAMS];

__File* __file(MPI_File file) {
  unsigned slot = file - MPI_FILE_NULL;
  if (slot >= __MOST_TEAMS || !__files[slot]) __runtime_refuse("file", 0, 0);
  return __files[slot];
}

// Leaves a call, with its class of error.
int __leave_with(int error) {
  __leave();
  return error;
}

// Returns -1 if there is no such file.
long __length_of_file(const char* path) {
  FILE* stream = fopen(path, "rb");
  if (!stream) return -1;
  fseek(stream, 0, SEEK_END);
  long length = ftell(stream);
  fclose(stream);
  return length;
}

int __find_or_create(const char* path, int mode) {
  int access = mode & (MPI_MODE_RDONLY | MPI_MODE_WRONLY | MPI_MODE_RDWR);
  if (access != MPI_MODE_RDONLY && access != MPI_MODE_WRONLY && access != MPI_MODE_RDWR)
    return MPI_ERR_AMODE;
  if (access == MPI_MODE_RDONLY && mode & (MPI_MODE_CREATE | MPI_MODE_EXCL)) return MPI_ERR_AMODE;
  const char* how = !(mode & MPI_MODE_CREATE) ? "rb" : mode & MPI_MODE_EXCL ? "wbx" : "ab";
  FILE* stream = fopen(path, how);
  if (!stream) return __length_of_file(path) < 0 ? MPI_ERR_NO_SUCH_FILE : MPI_ERR_FILE_EXISTS;
  fclose(stream);
  return MPI_SUCCESS;
}

int MPI_File_open(MPI_Comm comm, const char* path, int mode, MPI_Info, MPI_File* file) {
  __enter();
  MPI_Comm own;
  MPI_Comm_split(comm, 0, 0, &own);
  long error_and_length[2] = {0, 0};
  if (!__comm(own)->rank) {
    error_and_length[0] = __find_or_create(path, mode);
    if (!error_and_length[0]) error_and_length[1] = __length_of_file(path);
  }
  MPI_Bcast(error_and_length, 2, MPI_LONG, 0, own);
  *file = MPI_FILE_NULL;
  if (error_and_length[0]) {
    MPI_Comm_free(&own);
    return __leave_with(error_and_length[0]);
  }
  __File* f = (__File*)calloc(1, sizeof(__File));
  f->comm = own;
  f->path = strcpy((char*)malloc(strlen(path) + 1), path);
  f->mode = mode;
  f->view.set(0, MPI_BYTE, MPI_BYTE);
  if (mode & MPI_MODE_APPEND) f->position = f->shared_position = error_and_length[1];
  __files[own - MPI_COMM_NULL] = f;
  *file = MPI_FILE_NULL + (own - MPI_COMM_NULL);
  return __leave();
}

int MPI_File_delete(const char* path, MPI_Info) {
  __enter();
  return __leave_with(remove(path) ? MPI_ERR_NO_SUCH_FILE : MPI_SUCCESS);
}

int MPI_File_close(MPI_File* file) {
  __enter();
  __File* f = __file(*file);
  MPI_Barrier(f->comm);
  if (f->mode & MPI_MODE_DELETE_ON_CLOSE && !__comm(f->comm)->rank) remove(f->path);
  MPI_Comm_free(&f->comm);
  free(f->view.stretches);
  free(f->path);
  free(f);
  __files[*file - MPI_FILE_NULL] = NULL;
  *file = MPI_FILE_NULL;
  return __leave();
}

// Every access is in the file at once, so the ranks only have to agree that they call this.
int MPI_File_sync(MPI_File file) {
  __enter();
  __collective(__file(file)->comm, 0, 0, -1, 0);
  return __leave();
}

int MPI_File_set_atomicity(MPI_File file, int) { return MPI_File_sync(file); }

int MPI_File_get_size(MPI_File file, MPI_Offset* size) {
  __enter();
  *size = __length_of_file(__file(file)->path);
  return __leave_with(*size < 0 ? MPI_ERR_NO_SUCH_FILE : MPI_SUCCESS);
}

int __resize_file(__File* f, long size) {
  if (f->mode & MPI_MODE_RDONLY) return MPI_ERR_READ_ONLY;
  FILE* stream = fopen(f->path, "rb");
  if (!stream) return MPI_ERR_NO_SUCH_FILE;
  void* contents = calloc(size + 1, 1);
  fread(contents, 1, size, stream);
  fclose(stream);
  stream = fopen(f->path, "wb");
  long written = fwrite(contents, 1, size, stream);
  free(contents);
  return fclose(stream) || written < size ? MPI_ERR_IO : MPI_SUCCESS;
}

int MPI_File_set_size(MPI_File file, MPI_Offset size) {
  __enter();
  __File* f = __file(file);
  if (size < 0) __runtime_refuse("offset", size, 0);
  MPI_Barrier(f->comm);
  int error = __comm(f->comm)->rank ? 0 : __resize_file(f, size);
  MPI_Bcast(&error, 1, MPI_INT, 0, f->comm);
  return __leave_with(error);
}

int MPI_File_set_view(MPI_File file, MPI_Offset displacement, MPI_Datatype element,
                      MPI_Datatype pattern, const char* representation, MPI_Info) {
  __enter();
  __File* f = __file(file);
  MPI_File_sync(file);
  if (strcmp(representation, "native") && strcmp(representation, "NATIVE") &&
      strcmp(representation, "internal"))
    __runtime_refuse("representation", 0, 0);
  f->view.set(displacement, element, pattern);
  f->position = f->shared_position = 0;
  return __leave();
}

int MPI_File_seek(MPI_File file, MPI_Offset offset, int from) {
  __enter();
  __File* f = __file(file);
  if (from == MPI_SEEK_CUR)
    offset += f->position;
  else if (from == MPI_SEEK_END)
    offset += (f->view.bytes_before(__length_of_file(f->path)) + f->view.unit - 1) / f->view.unit;
  else if (from != MPI_SEEK_SET)
    __runtime_refuse("whence", 0, 0);
  if (offset < 0) __runtime_refuse("offset", offset, 0);
  f->position = offset;
  return __leave();
}

int MPI_File_get_position(MPI_File file, MPI_Offset* offset) {
  __enter();
  *offset = __file(file)->position;
  return __leave();
}

#define __FILED const void *buffer, int count, MPI_Datatype type, MPI_Status *status

// If a read meets the end of the file, the rest of the buffer is left as it was.
int __move_items(__File* f, long offset, __FILED, bool writes) {
  long bytes = __counted(count) * __size(type);
  if (offset < 0) __runtime_refuse("offset", offset, 0);
  if (bytes % f->view.unit) __runtime_refuse("view-unit", bytes, f->view.unit);
  if (writes && f->mode & MPI_MODE_RDONLY) return MPI_ERR_READ_ONLY;
  if (!writes && f->mode & MPI_MODE_WRONLY) return MPI_ERR_ACCESS;
  FILE* stream = fopen(f->path, writes ? "r+b" : "rb");
  if (!stream) return MPI_ERR_NO_SUCH_FILE;
  char* dense = (char*)malloc(bytes);
  long first = offset * f->view.unit, moved = 0;
  if (writes) {
    __runtime_copy(dense, count, type | __DENSE, buffer, count, type);
    moved = f->view.move(stream, dense, first, bytes, true);
  } else {
    long left = f->view.bytes_before(__length_of_file(f->path)) - first;
    long touched = left >= bytes ? count : left > 0 ? (left - 1) / __size(type) + 1 : 0;
    if (left < bytes) __runtime_copy(dense, touched, type | __DENSE, buffer, touched, type);
    moved = f->view.move(stream, dense, first, bytes, false);
    __runtime_copy((void*)buffer, touched, type, dense, touched, type | __DENSE);
  }
  free(dense);
  if (status && status != MPI_STATUS_IGNORE) status->__bytes = moved, status->__cancelled = 0;
  return fclose(stream) || (writes && moved < bytes) ? MPI_ERR_IO : MPI_SUCCESS;
}

int __move_at(MPI_File file, long offset, __FILED, bool writes, bool is_collective) {
  __enter();
  __File* f = __file(file);
  int error = __move_items(f, offset, buffer, count, type, status, writes);
  if (is_collective) MPI_Barrier(f->comm);
  return __leave_with(error);
}

int __move_next(MPI_File file, __FILED, bool writes, bool is_collective) {
  __enter();
  __File* f = __file(file);
  MPI_Status own;
  if (!status || status == MPI_STATUS_IGNORE) status = &own;
  int error = __move_at(file, f->position, buffer, count, type, status, writes, is_collective);
  if (!error) f->position += status->__bytes / f->view.unit;
  return __leave_with(error);
}

// The ranks' items follow each other from the shared place.
int __move_ordered(MPI_File file, __FILED, bool writes) {
  __enter();
  __File* f = __file(file);
  long units = __counted(count) * __size(type) / f->view.unit, through, total;
  MPI_Scan(&units, &through, 1, MPI_LONG, MPI_SUM, f->comm);
  int error =
      __move_items(f, f->shared_position + through - units, buffer, count, type, status, writes);
  MPI_Allreduce(&units, &total, 1, MPI_LONG, MPI_SUM, f->comm);
  f->shared_position += total;
  return __leave_with(error);
}

#define __MOVES(name, writes)                                                   \
  int name(MPI_File file, __FILED) {                                            \
    return __move_next(file, buffer, count, type, status, writes, false);       \
  }                                                                             \
  int name##_all(MPI_File file, __FILED) {                                      \
    return __move_next(file, buffer, count, type, status, writes, true);        \
  }                                                                             \
  int name##_at(MPI_File file, MPI_Offset offset, __FILED) {                    \
    return __move_at(file, offset, buffer, count, type, status, writes, false); \
  }                                                                             \
  int name##_at_all(MPI_File file, MPI_Offset offset, __FILED) {                \
    return __move_at(file, offset, buffer, count, type, status, writes, true);  \
  }                                                                             \
  int name##_ordered(MPI_File file, __FILED) {                                  \
    return __move_ordered(file, buffer, count, type, status, writes);           \
  }
__MOVES(MPI_File_read, false)
__MOVES(MPI_File_write, true)
