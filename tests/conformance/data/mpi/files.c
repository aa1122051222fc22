// A file that all ranks write and read: at offsets, through views and in order.
#include <mpi.h>
#include <stdio.h>

void show(MPI_File file, int rank) {
  int all[40], count;
  MPI_Offset size;
  MPI_Status status;
  MPI_File_sync(file), MPI_Barrier(MPI_COMM_WORLD), MPI_File_sync(file);
  MPI_File_set_view(file, 0, MPI_INT, MPI_INT, "native", MPI_INFO_NULL);
  if (!rank) {
    MPI_File_get_size(file, &size);
    MPI_File_read(file, all, 40, MPI_INT, &status);
    MPI_Get_count(&status, MPI_INT, &count);
    printf("%d bytes:", (int)size);
    for (int i = 0; i < count; i++) printf(" %d", all[i]);
    MPI_File_get_position(file, &size);
    printf(", at %d\n", (int)size);
  }
  MPI_Barrier(MPI_COMM_WORLD);
}

int main(int argc, char** argv) {
  int rank, error, length;
  char text[MPI_MAX_ERROR_STRING];
  MPI_File file;
  MPI_Offset place;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  int own[4] = {10 * rank, 10 * rank + 1, 10 * rank + 2, 10 * rank + 3}, back[2];
  int mode = MPI_MODE_CREATE | MPI_MODE_RDWR | MPI_MODE_DELETE_ON_CLOSE;
  MPI_File_open(MPI_COMM_WORLD, "numbers.bin", mode, MPI_INFO_NULL, &file);
  MPI_File_write_at_all(file, (3 - rank) * 2 * sizeof(int), own, 2, MPI_INT, MPI_STATUS_IGNORE);
  show(file, rank);

  int sizes[] = {4, 4}, lengths[] = {2, 2}, starts[] = {rank / 2 * 2, rank % 2 * 2};
  MPI_Datatype tile;
  MPI_Type_create_subarray(2, sizes, lengths, starts, MPI_ORDER_C, MPI_INT, &tile);
  MPI_Type_commit(&tile);
  MPI_File_set_view(file, sizeof(int), MPI_INT, tile, "native", MPI_INFO_NULL);
  MPI_Type_free(&tile);
  MPI_File_write_all(file, own, 1, MPI_INT, MPI_STATUS_IGNORE);
  MPI_File_write_all(file, own + 1, 3, MPI_INT, MPI_STATUS_IGNORE);
  MPI_File_seek(file, -3, MPI_SEEK_CUR);
  MPI_File_read_all(file, back, 2, MPI_INT, MPI_STATUS_IGNORE);
  MPI_File_seek(file, 0, MPI_SEEK_END);
  MPI_File_get_position(file, &place);
  if (!rank) printf("read %d %d, end at %d\n", back[0], back[1], (int)place);
  show(file, rank);

  MPI_File_set_size(file, 0);
  MPI_File_write_ordered(file, own, rank + 1, MPI_INT, MPI_STATUS_IGNORE);
  MPI_File_write_ordered(file, &rank, 1, MPI_INT, MPI_STATUS_IGNORE);
  show(file, rank);

  MPI_File again;
  MPI_Error_class(MPI_File_open(MPI_COMM_SELF, "numbers.bin", mode | MPI_MODE_EXCL, MPI_INFO_NULL, &again), &error);
  if (!rank) printf("%d %d\n", error == MPI_ERR_FILE_EXISTS, again == MPI_FILE_NULL);
  MPI_File_close(&file);
  int classes[] = {MPI_ERR_ACCESS, MPI_ERR_AMODE, MPI_ERR_FILE_EXISTS, MPI_ERR_IO, MPI_ERR_NO_SUCH_FILE, MPI_ERR_READ_ONLY};
  for (int i = 0; !rank && i < 6; i++) MPI_Error_string(classes[i], text, &length), printf("%d %s\n", classes[i], text);
  MPI_Finalize();
}
