// <libgen.h>. Both functions may change the path that they are given.

// Declarations.

// Cuts off the slashes at the end of a path, unless it is the root.
char* __trim_slashes(char* path) {
  for (size_t length = strlen(path); length > 1 && path[length - 1] == '/';)
    path[--length] = 0;
  return path;
}

char* basename(char* path) {
  if (!path || !*path) return (char*)".";
  char* slash = strrchr(__trim_slashes(path), '/');
  return slash && slash[1] ? slash + 1 : path;
}

char* dirname(char* path) {
  char* slash = path ? strrchr(__trim_slashes(path), '/') : NULL;
  if (!slash) return (char*)".";
  slash[1] = 0;
  return __trim_slashes(path);
}
