// MPI's derived types. With __DENSE added, a type's values lie side by side, with no gaps.

int __runtime_new_type();
// Appends `count` of `part`, from a byte of `type`.
void __runtime_append(int type, int part, long displacement, long count);
void __runtime_resize(int type, long lower, long extent);
void __runtime_commit(int type);
void __runtime_free_type(int type);

int MPI_Type_create_hvector(int count, int length, MPI_Aint stride, MPI_Datatype old,
                            MPI_Datatype* type) {
  __enter();
  int made = __runtime_new_type();
  for (int i = 0; i < __counted(count); i++)
    __runtime_append(made, old, i * stride, length);
  *type = made;
  return __leave();
}

int MPI_Type_vector(int count, int length, int stride, MPI_Datatype old, MPI_Datatype* type) {
  __enter();
  MPI_Type_create_hvector(count, length, stride * __extent(old), old, type);
  return __leave();
}

int MPI_Type_contiguous(int count, MPI_Datatype old, MPI_Datatype* type) {
  return MPI_Type_create_hvector(1, count, 0, old, type);
}

int MPI_Type_dup(MPI_Datatype old, MPI_Datatype* type) {
  __enter();
  MPI_Type_contiguous(1, old, type);
  __runtime_commit(*type);
  return __leave();
}

#define __BLOCKS(part, displacement, length)            \
  __enter();                                            \
  int made = __runtime_new_type();                      \
  for (int i = 0; i < __counted(count); i++)            \
    __runtime_append(made, part, displacement, length); \
  *type = made

int MPI_Type_indexed(int count, const int* lengths, const int* places, MPI_Datatype old,
                     MPI_Datatype* type) {
  __BLOCKS(old, places[i] * __extent(old), lengths[i]);
  return __leave();
}

int MPI_Type_create_indexed_block(int count, int length, const int* places, MPI_Datatype old,
                                  MPI_Datatype* type) {
  __BLOCKS(old, places[i] * __extent(old), length);
  return __leave();
}

int MPI_Type_create_hindexed(int count, const int* lengths, const MPI_Aint* places,
                             MPI_Datatype old, MPI_Datatype* type) {
  __BLOCKS(old, places[i], lengths[i]);
  return __leave();
}

int MPI_Type_create_struct(int count, const int* lengths, const MPI_Aint* places,
                           const MPI_Datatype* parts, MPI_Datatype* type) {
  __BLOCKS(parts[i], places[i], lengths[i]);
  long alignment = __runtime_measure(made, __ALIGNMENT);
  __runtime_resize(made, __runtime_measure(made, __LOWER),
                   (__extent(made) + alignment - 1) / alignment * alignment);
  return __leave();
}

int MPI_Type_create_resized(MPI_Datatype old, MPI_Aint lower, MPI_Aint extent, MPI_Datatype* type) {
  __enter();
  MPI_Type_contiguous(1, old, type);
  __runtime_resize(*type, lower, extent);
  return __leave();
}

enum { MPI_ORDER_C = 56, MPI_ORDER_FORTRAN };

int MPI_Type_create_subarray(int dimensions, const int* sizes, const int* lengths,
                             const int* starts, int order, MPI_Datatype old, MPI_Datatype* type) {
  __enter();
  for (int i = 0; i < dimensions; i++) {
    int d = order == MPI_ORDER_C ? dimensions - 1 - i : i, made = __runtime_new_type();
    if (starts[d] < 0 || starts[d] + lengths[d] > sizes[d])
      __runtime_refuse("subarray", d, sizes[d]);
    __runtime_append(made, old, starts[d] * __extent(old), lengths[d]);
    __runtime_resize(made, 0, sizes[d] * __extent(old));
    if (i) __runtime_free_type(old);
    *type = old = made;
  }
  return __leave();
}

int MPI_Type_commit(MPI_Datatype* type) {
  __enter();
  __runtime_commit(*type);
  return __leave();
}

// A type that non-blocking collectives are using is freed only when they are over.
struct __Hold {
  int type, count;
  bool is_freed;
  __Hold* next;
};

__Hold* __holds;

__Hold** __hold_on(MPI_Datatype type) {
  __Hold** link = &__holds;
  while (*link && (*link)->type != type)
    link = &(*link)->next;
  return link;
}

void __hold_type(MPI_Datatype type, int change) {
  if (type < __DERIVED_TYPES) return;
  __Hold** link = __hold_on(type);
  if (!*link) *link = (__Hold*)calloc(1, sizeof(__Hold));
  __Hold* hold = *link;
  hold->type = type;
  hold->count += change;
  if (hold->count) return;
  if (hold->is_freed) __runtime_free_type(type);
  *link = hold->next;
  free(hold);
}

int MPI_Type_free(MPI_Datatype* type) {
  __enter();
  __Hold* hold = *__hold_on(*type);
  if (hold)
    hold->is_freed = true;
  else
    __runtime_free_type(*type);
  *type = MPI_DATATYPE_NULL;
  return __leave();
}

int MPI_Type_size(MPI_Datatype type, int* size) {
  __enter();
  *size = __size(type);
  return __leave();
}

int MPI_Type_extent(MPI_Datatype type, MPI_Aint* extent) {
  __enter();
  *extent = __extent(type);
  return __leave();
}

int MPI_Type_get_extent(MPI_Datatype type, MPI_Aint* lower, MPI_Aint* extent) {
  __enter();
  *lower = __runtime_measure(type, __LOWER), *extent = __extent(type);
  return __leave();
}

int MPI_Get_address(const void* place, MPI_Aint* address) {
  *address = (MPI_Aint)place;
  return 0;
}

MPI_Aint MPI_Aint_add(MPI_Aint base, MPI_Aint distance) { return base + distance; }

MPI_Aint MPI_Aint_diff(MPI_Aint a, MPI_Aint b) { return a - b; }

char* __packed(const void* buffer, int size, int* position, long bytes) {
  if (*position + bytes > size) __runtime_refuse("packed", *position + bytes, size);
  *position += bytes;
  return (char*)buffer + (*position - bytes);
}

int MPI_Pack_size(int count, MPI_Datatype type, MPI_Comm, int* size) {
  __enter();
  *size = count * __size(type);
  return __leave();
}

int MPI_Pack(const void* in, int count, MPI_Datatype type, void* out, int size, int* position,
             MPI_Comm) {
  __enter();
  __runtime_copy(__packed(out, size, position, count * __size(type)), count, type | __DENSE, in,
                 count, type);
  return __leave();
}

int MPI_Unpack(const void* in, int size, int* position, void* out, int count, MPI_Datatype type,
               MPI_Comm) {
  __enter();
  __runtime_copy(out, count, type, __packed(in, size, position, count * __size(type)), count,
                 type | __DENSE);
  return __leave();
}
