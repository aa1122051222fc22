int main(int argc, char **argv) {
  allocate(argv);
  fill();
  solve(n, x, y, z);
  show();
}
