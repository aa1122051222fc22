// All the non-blocking collectives, under way at once and finished in every way.
#include <mpi.h>
#include <stdio.h>

// This does not commute: it joins decimal digits.
void join(void* in, void* in_out, int* count, MPI_Datatype* type) {
  long *left = (long*)in, *right = (long*)in_out;
  long scale = 10;
  while (scale <= *right) scale *= 10;
  *right += *left * scale;
}

int main(int argc, char** argv) {
  int rank, size, n = 0, flag, index;
  MPI_Comm world = MPI_COMM_WORLD;
  MPI_Request r[20];
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(world, &rank);
  MPI_Comm_size(world, &size);
  int last = size - 1, own = rank + 1, counts[8], places[8], source[8], out[17][8] = {{0}};
  long digit = rank + 1, joined = 0;
  for (int i = 0; i < 8; i++) counts[i] = 1, places[i] = last - i, source[i] = 10 * rank + i;
  MPI_Op op;
  MPI_Op_create(join, 0, &op);
  MPI_Datatype alternate;
  MPI_Type_vector(4, 1, 2, MPI_INT, &alternate);
  MPI_Type_commit(&alternate);
  for (int i = 0; i < 8; i++) out[0][i] = 100 * rank + i;
  out[15][0] = own;

  MPI_Ibcast(out[0], 1, alternate, last, world, &r[n++]);
  MPI_Type_free(&alternate);
  MPI_Ibarrier(world, &r[n++]);
  MPI_Ireduce(&own, out[1], 1, MPI_INT, MPI_PROD, last, world, &r[n++]);
  MPI_Iallreduce(source, out[2], 8, MPI_INT, MPI_SUM, world, &r[n++]);
  MPI_Igather(&own, 1, MPI_INT, out[3], 1, MPI_INT, last, world, &r[n++]);
  MPI_Igatherv(&own, 1, MPI_INT, out[4], counts, places, MPI_INT, 0, world, &r[n++]);
  MPI_Iscatter(source, 1, MPI_INT, out[5], 1, MPI_INT, last, world, &r[n++]);
  MPI_Iscatterv(source, counts, places, MPI_INT, out[6], 1, MPI_INT, 0, world, &r[n++]);
  MPI_Allreduce(&own, out[16], 1, MPI_INT, MPI_MAX, world);
  MPI_Iallgather(&own, 1, MPI_INT, out[7], 1, MPI_INT, world, &r[n++]);
  MPI_Iallgatherv(&own, 1, MPI_INT, out[8], counts, places, MPI_INT, world, &r[n++]);
  MPI_Ialltoall(source, 1, MPI_INT, out[9], 1, MPI_INT, world, &r[n++]);
  MPI_Ialltoallv(source, counts, places, MPI_INT, out[10], counts, places, MPI_INT, world, &r[n++]);
  MPI_Ireduce_scatter(source, out[11], counts, MPI_INT, MPI_SUM, world, &r[n++]);
  MPI_Ireduce_scatter_block(source, out[12], 1, MPI_INT, MPI_MAX, world, &r[n++]);
  MPI_Iscan(&own, out[13], 1, MPI_INT, MPI_SUM, world, &r[n++]);
  MPI_Iexscan(&own, out[14], 1, MPI_INT, MPI_SUM, world, &r[n++]);
  MPI_Iallreduce(MPI_IN_PLACE, out[15], 1, MPI_INT, MPI_SUM, world, &r[n++]);
  MPI_Iallreduce(&digit, &joined, 1, MPI_LONG, op, world, &r[n++]);
  if (rank % 4 == 0) MPI_Waitall(n, r, MPI_STATUSES_IGNORE);
  if (rank % 4 == 1) while (n) MPI_Wait(&r[--n], MPI_STATUS_IGNORE);
  if (rank % 4 == 2) for (flag = 0; !flag;) MPI_Testall(n, r, &flag, MPI_STATUSES_IGNORE);
  if (rank % 4 == 3) for (int i = 0; i < n; i++) MPI_Waitany(n, r, &index, MPI_STATUS_IGNORE);
  if (!rank) out[14][0] = 0;

  // A collective goes on while a rank is blocked in another call.
  MPI_Ibarrier(world, r);
  if (rank == last && rank) MPI_Recv(&flag, 1, MPI_INT, 0, 0, world, MPI_STATUS_IGNORE);
  MPI_Wait(r, MPI_STATUS_IGNORE);
  if (!rank && last) MPI_Send(&own, 1, MPI_INT, last, 0, world);

  int all[8][17][8];
  MPI_Gather(out, 17 * 8, MPI_INT, all, 17 * 8, MPI_INT, 0, world);
  for (int row = 0; !rank && row < 17; row++) {
    for (int from = 0; from < size; from++)
      for (int i = 0; i < size; i++) printf("%d%c", all[from][row][i], i == last ? ';' : ' ');
    printf("\n");
  }
  if (!rank) printf("%ld\n", joined);
  MPI_Finalize();
}
