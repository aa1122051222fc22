// Persistent requests round a ring, and a receive that is cancelled.
#include <mpi.h>
#include <stdio.h>

int main(int argc, char** argv) {
  int rank, size, out[4], in[4], flag, index, total = 0;
  char room[1000];
  MPI_Comm world = MPI_COMM_WORLD;
  MPI_Request r[8];
  MPI_Status status, statuses[8];
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(world, &rank);
  MPI_Comm_size(world, &size);
  MPI_Buffer_attach(room, sizeof room);
  int next = (rank + 1) % size, before = (rank + size - 1) % size;
  for (int i = 0; i < 4; i++) MPI_Recv_init(&in[i], 1, MPI_INT, before, i, world, &r[i]);
  MPI_Send_init(&out[0], 1, MPI_INT, next, 0, world, &r[4]);
  MPI_Ssend_init(&out[1], 1, MPI_INT, next, 1, world, &r[5]);
  MPI_Bsend_init(&out[2], 1, MPI_INT, next, 2, world, &r[6]);
  MPI_Rsend_init(&out[3], 1, MPI_INT, next, 3, world, &r[7]);
  for (int round = 0; round < 3; round++) {
    for (int i = 0; i < 4; i++) out[i] = total + rank + i;
    MPI_Startall(4, r);
    MPI_Barrier(world);
    for (int i = 4; i < 8; i++) MPI_Start(&r[i]);
    if (round == 0) MPI_Waitall(8, r, statuses);
    if (round == 1) for (flag = 0; !flag;) MPI_Testall(8, r, &flag, statuses);
    if (round == 2) for (int i = 0; i < 9; i++) MPI_Waitany(8, r, &index, &status);
    for (int i = 0; i < 4; i++) total += in[i];
    if (!rank) printf("%d from %d, kept %d\n", total, statuses[2].MPI_SOURCE, r[0] != MPI_REQUEST_NULL);
  }
  MPI_Test(&r[0], &flag, &status);
  if (!rank) printf("inactive: %d %d %d\n", index == MPI_UNDEFINED, flag, status.MPI_TAG == MPI_ANY_TAG);
  for (int i = 0; i < 8; i++) MPI_Request_free(&r[i]);

  MPI_Irecv(&total, 1, MPI_INT, MPI_ANY_SOURCE, 9, world, r);
  MPI_Cancel(r);
  MPI_Wait(r, &status);
  MPI_Test_cancelled(&status, &flag);
  if (!rank) printf("cancelled %d, left %d, freed %d\n", flag, total, r[7] == MPI_REQUEST_NULL);
  MPI_Finalize();
}
