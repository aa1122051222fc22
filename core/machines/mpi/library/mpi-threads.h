// The levels of support for threads. Every level is granted, and the machine holds the program to it.

// A level of -1 leaves it as it is.
int __runtime_thread_level(int level);
int __runtime_is_main_thread();

int MPI_Init_thread(const void* argc, const void* argv, int wanted, int* provided) {
  if (wanted < MPI_THREAD_SINGLE) wanted = MPI_THREAD_SINGLE;
  if (wanted > MPI_THREAD_MULTIPLE) wanted = MPI_THREAD_MULTIPLE;
  *provided = __runtime_thread_level(wanted);
  return MPI_Init(argc, argv);
}

int MPI_Query_thread(int* provided) {
  *provided = __runtime_thread_level(-1);
  return 0;
}

int MPI_Is_thread_main(int* flag) {
  *flag = __runtime_is_main_thread();
  return 0;
}
