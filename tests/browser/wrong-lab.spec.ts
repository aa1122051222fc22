import { expect, output, test } from "./fixtures";

const PROGRAM = `#include <mpi.h>
#include <stdio.h>
int main(int argc, char** argv) {
  int rank, typed = 0, threads = 0;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
#pragma omp parallel reduction(+ : threads)
  threads++;
  if (rank == 0 && scanf("%d", &typed)) printf("%s %d on %d threads\\n", argv[1], typed, threads);
  MPI_Finalize();
}`;

test("a program in the wrong lab opens in the right one, with its arguments and input", async ({
  page,
  open,
}) => {
  await open(`#/threads?${new URLSearchParams({ program: PROGRAM, args: "given", stdin: "42" })}`);
  await page.getByRole("link", { name: "Open it there" }).click();
  await expect(page).toHaveURL(/#\/mpi/);
  await expect(await output(page)).toContainText("given 42 on 4 threads");
});
