// The macros of <mpi.h>, which are defined before the program is read.

#define MPI_VERSION 3
#define MPI_SUBVERSION 1
#define MPI_STATUS_IGNORE ((MPI_Status*)1)
#define MPI_STATUSES_IGNORE ((MPI_Status*)1)
#define MPI_IN_PLACE ((void*)-1L)
#define MPI_BOTTOM ((void*)0)
#define MPI_UNWEIGHTED ((int*)1)
#define MPI_WEIGHTS_EMPTY ((int*)2)
#define MPI_LONG_LONG_INT MPI_LONG_LONG
#define MPI_CXX_BOOL MPI_C_BOOL
// These are Fortran's, but MPICH takes them from C too.
#define MPI_CHARACTER MPI_CHAR
#define MPI_INTEGER MPI_INT
#define MPI_REAL MPI_FLOAT
#define MPI_DOUBLE_PRECISION MPI_DOUBLE
#define MPI_Address MPI_Get_address
#define MPI_Type_struct MPI_Type_create_struct
#define MPI_Type_hvector MPI_Type_create_hvector
#define MPI_Type_hindexed MPI_Type_create_hindexed
