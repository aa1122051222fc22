// <dirent.h>. A folder is listed in the order of its names.

#define DT_UNKNOWN 0
#define DT_DIR 4
#define DT_REG 8
#define DT_LNK 10

// Declarations.

struct dirent {
  unsigned char d_type;
  char d_name[256];
};

struct DIR {
  char* __path;
  long __next;
  dirent __entry;
};

// Stores the name of an entry. Returns its type, 0 past the last, or -1 if there is no such folder.
int __directory_entry(const char* path, long index, char* name);

DIR* opendir(const char* path) {
  char name[256];
  if (__directory_entry(path, 0, name) < 0) return NULL;
  DIR* directory = (DIR*)calloc(1, sizeof(DIR));
  directory->__path = strdup(path);
  return directory;
}

dirent* readdir(DIR* directory) {
  dirent* entry = &directory->__entry;
  int type = __directory_entry(directory->__path, directory->__next, entry->d_name);
  if (type <= 0) return NULL;
  directory->__next++;
  entry->d_type = type;
  return entry;
}

void rewinddir(DIR* directory) { directory->__next = 0; }

int closedir(DIR* directory) {
  free(directory->__path);
  free(directory);
  return 0;
}
