// MPI's graph topologies, and the collectives among neighbours. No rank is ever reordered.

enum { MPI_GRAPH = 1, MPI_CART, MPI_DIST_GRAPH };

// A graph is one array, which a communicator owns: its length, its kind, two counts, how many
// copies of the lists it has, and then those. MPI_GRAPH has the index and the edges. MPI_DIST_GRAPH
// has the sources and the targets, and then their weights if it has any.
enum { __GRAPH_KIND = 1, __GRAPH_FIRST, __GRAPH_SECOND, __GRAPH_COPIES, __GRAPH_LISTS };

void __copy_ints(int* to, const int* from, int count, int most) {
  for (int i = 0; i < count && i < most; i++)
    to[i] = from[i];
}

// Returns the place for the lists.
int* __new_graph(__Team* c, int kind, int first, int second, int copies) {
  int length = __GRAPH_LISTS + copies * (__counted(first) + __counted(second));
  c->graph = (int*)malloc(length * sizeof(int));
  c->graph[0] = length;
  c->graph[__GRAPH_KIND] = kind;
  c->graph[__GRAPH_FIRST] = first;
  c->graph[__GRAPH_SECOND] = second;
  c->graph[__GRAPH_COPIES] = copies;
  return c->graph + __GRAPH_LISTS;
}

int* __graph(MPI_Comm comm, int kind) {
  int* graph = __comm(comm)->graph;
  if (!graph || graph[__GRAPH_KIND] != kind) __runtime_refuse("graph", 0, 0);
  return graph;
}

int MPI_Topo_test(MPI_Comm comm, int* kind) {
  __enter();
  __Team* c = __comm(comm);
  *kind = MPI_UNDEFINED;
  if (c->graph) *kind = c->graph[__GRAPH_KIND];
  if (c->dimensions >= 0) *kind = MPI_CART;
  return __leave();
}

int MPI_Graph_create(MPI_Comm comm, int nodes, const int* index, const int* edges, int,
                     MPI_Comm* made) {
  __enter();
  if (__counted(nodes) > __comm(comm)->size)
    __runtime_refuse("grid-size", nodes, __comm(comm)->size);
  MPI_Comm_split(comm, __comm(comm)->rank < nodes ? 0 : MPI_UNDEFINED, 0, made);
  if (*made == MPI_COMM_NULL) return __leave();
  int count = index[nodes - 1];
  int* lists = __new_graph(__comm(*made), MPI_GRAPH, nodes, count, 1);
  __copy_ints(lists, index, nodes, nodes);
  __copy_ints(lists + nodes, edges, count, count);
  for (int i = 0; i < count; i++)
    __member(__comm(*made), edges[i]);
  return __leave();
}

int MPI_Graphdims_get(MPI_Comm comm, int* nodes, int* edges) {
  __enter();
  *nodes = __graph(comm, MPI_GRAPH)[__GRAPH_FIRST];
  *edges = __graph(comm, MPI_GRAPH)[__GRAPH_SECOND];
  return __leave();
}

int MPI_Graph_get(MPI_Comm comm, int most_nodes, int most_edges, int* index, int* edges) {
  __enter();
  int* graph = __graph(comm, MPI_GRAPH);
  int nodes = graph[__GRAPH_FIRST];
  __copy_ints(index, graph + __GRAPH_LISTS, nodes, most_nodes);
  __copy_ints(edges, graph + __GRAPH_LISTS + nodes, graph[__GRAPH_SECOND], most_edges);
  return __leave();
}

int* __edges_of(MPI_Comm comm, int rank, int* count) {
  int* graph = __graph(comm, MPI_GRAPH);
  __member(__comm(comm), rank);
  int* index = graph + __GRAPH_LISTS;
  int first = rank ? index[rank - 1] : 0;
  *count = index[rank] - first;
  return index + graph[__GRAPH_FIRST] + first;
}

int MPI_Graph_neighbors_count(MPI_Comm comm, int rank, int* count) {
  __enter();
  __edges_of(comm, rank, count);
  return __leave();
}

int MPI_Graph_neighbors(MPI_Comm comm, int rank, int most, int* neighbours) {
  __enter();
  int count;
  int* edges = __edges_of(comm, rank, &count);
  __copy_ints(neighbours, edges, count, most);
  return __leave();
}

int MPI_Dist_graph_create_adjacent(MPI_Comm comm, int ins, const int* sources,
                                   const int* in_weights, int outs, const int* targets,
                                   const int* out_weights, MPI_Info, int, MPI_Comm* made) {
  __enter();
  MPI_Comm_split(comm, 0, 0, made);
  bool is_weighted = in_weights != MPI_UNWEIGHTED;
  int* lists = __new_graph(__comm(*made), MPI_DIST_GRAPH, ins, outs, is_weighted ? 2 : 1);
  __copy_ints(lists, sources, ins, ins);
  __copy_ints(lists + ins, targets, outs, outs);
  for (int i = 0; i < ins + outs; i++)
    __member(__comm(*made), lists[i]);
  if (is_weighted) {
    __copy_ints(lists + ins + outs, in_weights, ins, ins);
    __copy_ints(lists + 2 * ins + outs, out_weights, outs, outs);
  }
  return __leave();
}

int MPI_Dist_graph_neighbors_count(MPI_Comm comm, int* ins, int* outs, int* is_weighted) {
  __enter();
  int* graph = __graph(comm, MPI_DIST_GRAPH);
  *ins = graph[__GRAPH_FIRST];
  *outs = graph[__GRAPH_SECOND];
  *is_weighted = graph[__GRAPH_COPIES] == 2;
  return __leave();
}

int MPI_Dist_graph_neighbors(MPI_Comm comm, int most_ins, int* sources, int* in_weights,
                             int most_outs, int* targets, int* out_weights) {
  __enter();
  int ins, outs, is_weighted;
  MPI_Dist_graph_neighbors_count(comm, &ins, &outs, &is_weighted);
  int* lists = __comm(comm)->graph + __GRAPH_LISTS;
  __copy_ints(sources, lists, ins, most_ins);
  __copy_ints(targets, lists + ins, outs, most_outs);
  if (is_weighted && in_weights != MPI_UNWEIGHTED)
    __copy_ints(in_weights, lists + ins + outs, ins, most_ins);
  if (is_weighted && out_weights != MPI_UNWEIGHTED)
    __copy_ints(out_weights, lists + 2 * ins + outs, outs, most_outs);
  return __leave();
}

// The ranks that one rank trades with, in the order of the blocks of its buffers.
struct __Neighbours {
  int ins, outs, *sources, *targets;
  int on_grid[2 * __MOST_DIMENSIONS];

  void find(MPI_Comm comm) {
    __Team* c = __comm(comm);
    if (c->dimensions >= 0) {
      for (int d = 0; d < c->dimensions; d++)
        MPI_Cart_shift(comm, d, 1, on_grid + 2 * d, on_grid + 2 * d + 1);
      ins = outs = 2 * c->dimensions;
      sources = targets = on_grid;
    } else if (c->graph && c->graph[__GRAPH_KIND] == MPI_GRAPH) {
      sources = targets = __edges_of(comm, c->rank, &ins);
      outs = ins;
    } else {
      int is_weighted;
      MPI_Dist_graph_neighbors_count(comm, &ins, &outs, &is_weighted);
      sources = c->graph + __GRAPH_LISTS;
      targets = sources + ins;
    }
  }
};

// A buffer's blocks have their own counts and places, or else are all alike and `stride` apart.
struct __Blocks {
  const void* buffer;
  const int *counts, *places;
  int each, stride, type;

  char* at(int i) { return __element(buffer, places ? places[i] : (long)i * stride, type); }

  int count(int i) { return counts ? counts[i] : each; }
};

int __trade_with_neighbours(__Blocks* out, __Blocks* in, MPI_Comm comm) {
  __enter();
  __Team* c = __collective(comm, 0, 0, -1, 0);
  __Neighbours n;
  n.find(comm);
  int* receives = (int*)malloc(n.ins * sizeof(int));
  for (int i = 0; i < n.ins; i++)
    if (n.sources[i] != MPI_PROC_NULL)
      receives[i] = __expect(c, in->at(i), in->count(i), in->type, n.sources[i]);
  for (int k = 0; k < n.outs; k++) {
    // Where both neighbours on a grid are one rank, what is sent upwards arrives from below.
    int i = c->dimensions >= 0 ? k ^ 1 : k;
    if (n.targets[i] != MPI_PROC_NULL) __put(c, out->at(i), out->count(i), out->type, n.targets[i]);
  }
  for (int i = 0; i < n.ins; i++)
    if (n.sources[i] != MPI_PROC_NULL) __await(c, receives[i]);
  free(receives);
  return __leave();
}

int MPI_Neighbor_allgather(__OUT, __IN, MPI_Comm comm) {
  __Blocks sent = {out, NULL, NULL, out_count, 0, out_type};
  __Blocks received = {in, NULL, NULL, in_count, in_count, in_type};
  return __trade_with_neighbours(&sent, &received, comm);
}

int MPI_Neighbor_allgatherv(__OUT, __INS, MPI_Comm comm) {
  __Blocks sent = {out, NULL, NULL, out_count, 0, out_type};
  __Blocks received = {in, in_counts, in_places, 0, 0, in_type};
  return __trade_with_neighbours(&sent, &received, comm);
}

int MPI_Neighbor_alltoall(__OUT, __IN, MPI_Comm comm) {
  __Blocks sent = {out, NULL, NULL, out_count, out_count, out_type};
  __Blocks received = {in, NULL, NULL, in_count, in_count, in_type};
  return __trade_with_neighbours(&sent, &received, comm);
}

int MPI_Neighbor_alltoallv(__OUTS, __INS, MPI_Comm comm) {
  __Blocks sent = {out, out_counts, out_places, 0, 0, out_type};
  __Blocks received = {in, in_counts, in_places, 0, 0, in_type};
  return __trade_with_neighbours(&sent, &received, comm);
}
