// A second thread waits for messages, while the first computes and sends to every rank.
#include <mpi.h>
#include <pthread.h>
#include <stdio.h>

int size;

void* listen_to_all(void* sum) {
  for (int i = 0; i < size; i++) {
    long value;
    MPI_Recv(&value, 1, MPI_LONG, MPI_ANY_SOURCE, 7, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    *(long*)sum += value;
  }
  return NULL;
}

int main(int argc, char** argv) {
  int rank, provided;
  long sum = 0, most;
  pthread_t listener;
  MPI_Init_thread(&argc, &argv, MPI_THREAD_MULTIPLE, &provided);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &size);
  pthread_create(&listener, NULL, listen_to_all, &sum);
  for (int to = 0; to < size; to++) {
    long value = 0;
    for (int i = 0; i < 300 * (rank + 1); i++) value += i % (to + 2);
    MPI_Send(&value, 1, MPI_LONG, to, 7, MPI_COMM_WORLD);
  }
  pthread_join(listener, NULL);
  MPI_Reduce(&sum, &most, 1, MPI_LONG, MPI_MAX, 0, MPI_COMM_WORLD);
  if (rank == 0) printf("%ld %ld\n", sum, most);
  MPI_Finalize();
  return 0;
}
