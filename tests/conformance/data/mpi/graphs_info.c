// Graphs, collectives among neighbours, info objects, names and error strings.
#include <mpi.h>
#include <stdio.h>

static MPI_Comm world = MPI_COMM_WORLD;

int main(int argc, char** argv) {
  int rank, count, kind, flag, length, got[4] = {-1, -1, -1, -1}, all[16];
  char text[MPI_MAX_ERROR_STRING];
  MPI_Comm graph, copy, ring, grid;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(world, &rank);
  int index[] = {2, 3, 4, 6}, edges[] = {1, 3, 0, 3, 0, 2}, near[2];
  MPI_Graph_create(world, 4, index, edges, 0, &graph);
  MPI_Comm_dup(graph, &copy);
  MPI_Topo_test(copy, &kind);
  MPI_Graph_neighbors_count(copy, 3, &count);
  MPI_Graph_neighbors(copy, 3, 2, near);
  MPI_Neighbor_allgather(&rank, 1, MPI_INT, got, 1, MPI_INT, copy);
  if (!rank) printf("%d: %d of %d %d, got %d %d\n", kind == MPI_GRAPH, count, near[0], near[1], got[0], got[1]);

  int before = (rank + 3) % 4, next = (rank + 1) % 4, weights[2] = {5, 6};
  MPI_Dist_graph_create_adjacent(world, 1, &before, weights, 1, &next, weights + 1, MPI_INFO_NULL, 0, &ring);
  MPI_Dist_graph_neighbors_count(ring, &count, &length, &flag);
  MPI_Dist_graph_neighbors(ring, 1, near, got, 1, near + 1, got + 1);
  MPI_Neighbor_alltoall(&rank, 1, MPI_INT, got + 2, 1, MPI_INT, ring);
  if (!rank) printf("%d %d %d: %d %d, %d %d %d\n", count, length, flag, near[0], near[1], got[0], got[1], got[2]);

  int lengths[] = {2, 2}, periodic[] = {1, 0}, out[4];
  for (int i = 0; i < 4; i++) out[i] = 10 * rank + i, got[i] = -1;
  MPI_Cart_create(world, 2, lengths, periodic, 0, &grid);
  MPI_Neighbor_alltoall(out, 1, MPI_INT, got, 1, MPI_INT, grid);
  MPI_Gather(got, 4, MPI_INT, all, 4, MPI_INT, 0, world);
  for (int i = 0; !rank && i < 16; i++) printf("%d%c", all[i], i < 15 ? ' ' : '\n');
  if (rank) return MPI_Finalize();

  for (int code = 0; code <= MPI_ERR_OTHER; code++) MPI_Error_string(code, text, &length), printf("%s %d\n", text, length);
  MPI_Errhandler handler;
  MPI_Comm_set_errhandler(ring, MPI_ERRORS_RETURN);
  MPI_Comm_get_errhandler(ring, &handler);
  MPI_Comm_get_name(world, text, &length);
  printf("%d %s", handler == MPI_ERRORS_RETURN, text);
  MPI_Comm_set_name(ring, "ring");
  MPI_Comm_get_name(ring, text, &length);
  printf(" %s %d\n", text, length);

  MPI_Info info, other;
  MPI_Info_create(&info);
  MPI_Info_set(info, "a", "1"), MPI_Info_set(info, "b", "2"), MPI_Info_set(info, "b", "three");
  MPI_Info_dup(info, &other);
  MPI_Info_free(&info);
  MPI_Info_delete(other, "a");
  MPI_Info_get_nkeys(other, &count);
  MPI_Info_get_nthkey(other, 0, text);
  MPI_Info_get(other, text, 20, text + 10, &flag);
  printf("%d %s=%s %d\n", count, text, text + 10, flag);

  MPI_Group whole, some;
  int ranges[1][3] = {{3, 0, -2}};
  MPI_Comm_group(world, &whole);
  MPI_Group_range_excl(whole, 1, ranges, &some);
  MPI_Group_size(some, &count);
  MPI_Reduce_local(index, edges, 2, MPI_INT, MPI_PROD);
  printf("%d %d %d\n", count, edges[0], edges[1]);
  return MPI_Finalize();
}
