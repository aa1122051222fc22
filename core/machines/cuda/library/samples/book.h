// What the programs of CUDA by Example use from its book.h.

void HandleError(cudaError_t error, const char* file, int line) {
  if (!error) return;
  printf("%s in %s at line %d\n", cudaGetErrorString(error), file, line);
  exit(EXIT_FAILURE);
}

template <class T>
T* __random_block(int count) {
  T* block = (T*)malloc(count * sizeof(T));
  for (int i = 0; i < count; i++)
    block[i] = rand();
  return block;
}

void* big_random_block(int size) { return __random_block<unsigned char>(size); }

int* big_random_block_int(int size) { return __random_block<int>(size); }
