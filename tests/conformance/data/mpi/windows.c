// Every kind of access to a window, in every kind of epoch.
#include <mpi.h>
#include <stdio.h>

int rank, size;

void show(const char* what, int* values, int count) {
  int all[64];
  MPI_Gather(values, count, MPI_INT, all, count, MPI_INT, 0, MPI_COMM_WORLD);
  if (rank) return;
  printf("%s:", what);
  for (int i = 0; i < count * size; i++) printf(" %d", all[i]);
  printf("\n");
}

int main(int argc, char** argv) {
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &size);
  int next = (rank + 1) % size, before = (rank + size - 1) % size, one = 1, got[2], flag;
  int cells[6] = {0, 0, 0, 0, 0, 0}, pair[2] = {rank + 10, rank + 20};
  MPI_Win win;
  MPI_Datatype alternate;
  MPI_Type_vector(2, 1, 2, MPI_INT, &alternate);
  MPI_Type_commit(&alternate);
  MPI_Win_create(cells, sizeof cells, sizeof(int), MPI_INFO_NULL, MPI_COMM_WORLD, &win);
  MPI_Win_fence(MPI_MODE_NOPRECEDE, win);
  MPI_Put(pair, 2, MPI_INT, next, 0, 1, alternate, win);
  MPI_Put(pair, 2, MPI_INT, MPI_PROC_NULL, 0, 2, MPI_INT, win);
  MPI_Accumulate(pair, 2, MPI_INT, 0, 3, 1, alternate, MPI_SUM, win);
  cells[1] = -rank;
  MPI_Win_fence(0, win);
  MPI_Get(got, 2, MPI_INT, next, 1, 2, MPI_INT, win);
  MPI_Win_fence(MPI_MODE_NOSUCCEED, win);
  show("fence", cells, 6);
  show("got", got, 2);

  MPI_Group world, from, to;
  MPI_Win_get_group(win, &world);
  MPI_Group_incl(world, 1, &before, &from);
  MPI_Group_incl(world, 1, &next, &to);
  for (int round = 0; round < 2; round++) {
    int passed = cells[0] + 100;
    MPI_Win_post(from, 0, win);
    MPI_Win_start(to, 0, win);
    MPI_Put(&passed, 1, MPI_INT, next, 0, 1, MPI_INT, win);
    MPI_Win_complete(win);
    if (round) MPI_Win_wait(win);
    else for (flag = 0; !flag;) MPI_Win_test(win, &flag);
  }
  show("posted", cells, 1);
  MPI_Win_free(&win);

  int *counter, tickets = 0, ticket, winners, old, zero = 0, own = rank + 1;
  MPI_Win_allocate(rank ? 0 : 4 * sizeof(int), sizeof(int), MPI_INFO_NULL, MPI_COMM_WORLD, &counter, &win);
  if (!rank) {
    MPI_Win_lock(MPI_LOCK_EXCLUSIVE, 0, 0, win);
    for (int i = 0; i < 4; i++) counter[i] = 0;
    MPI_Win_unlock(0, win);
  }
  MPI_Barrier(MPI_COMM_WORLD);
  for (int i = 0; i < 3; i++) {
    MPI_Win_lock(MPI_LOCK_EXCLUSIVE, 0, 0, win);
    MPI_Get(&old, 1, MPI_INT, 0, 0, 1, MPI_INT, win);
    MPI_Win_flush(0, win);
    old += own;
    MPI_Put(&old, 1, MPI_INT, 0, 0, 1, MPI_INT, win);
    MPI_Win_unlock(0, win);
  }
  MPI_Barrier(MPI_COMM_WORLD);
  MPI_Win_lock_all(0, win);
  for (int i = 0; i < 3; i++) {
    MPI_Fetch_and_op(&one, &ticket, MPI_INT, 0, 1, MPI_SUM, win);
    MPI_Win_flush_local(0, win);
    tickets += ticket;
  }
  MPI_Compare_and_swap(&own, &zero, &old, MPI_INT, 0, 2, win);
  MPI_Accumulate(&size, 1, MPI_INT, 0, 3, 1, MPI_INT, MPI_REPLACE, win);
  MPI_Win_flush_all(win);
  int won = old == 0, seen[4];
  MPI_Allreduce(&won, &winners, 1, MPI_INT, MPI_SUM, MPI_COMM_WORLD);
  MPI_Allreduce(MPI_IN_PLACE, &tickets, 1, MPI_INT, MPI_SUM, MPI_COMM_WORLD);
  MPI_Get_accumulate(NULL, 0, MPI_INT, seen, 4, MPI_INT, 0, 0, 4, MPI_INT, MPI_NO_OP, win);
  MPI_Win_unlock_all(win);
  seen[2] = seen[2] > 0;
  show("locked", seen, 4);
  MPI_Win_free(&win);
  if (!rank) printf("%d winner, tickets %d, freed %d\n", winners, tickets, win == MPI_WIN_NULL);
  MPI_Finalize();
}
