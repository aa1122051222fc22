#include <mpi.h>
#define F64 MPI_DOUBLE
#define ALL MPI_COMM_WORLD

int rank, ranks;
Array zeros(void);
