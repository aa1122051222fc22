int main(int argc, char **argv) {
  allocate(argv);
  fill();
  double start = omp_get_wtime();
  solve(n, x, y, z);
  printf("%.0f ns\n", 1e9 * (omp_get_wtime() - start));
  show();
}
