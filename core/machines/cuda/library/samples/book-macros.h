// The macros of book.h, from CUDA by Example.

#define HANDLE_ERROR(error) (HandleError(error, __FILE__, __LINE__))
#define HANDLE_NULL(pointer)                                               \
  {                                                                        \
    if ((pointer) == NULL) {                                               \
      printf("Host memory failed in %s at line %d\n", __FILE__, __LINE__); \
      exit(EXIT_FAILURE);                                                  \
    }                                                                      \
  }
