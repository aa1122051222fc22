// The process: its end, its environment, and the computer that it runs on.

int atexit(void (*handler)());
void* __next_exit_handler();

void (*__before_exit)();

// A handler may add another, which then runs next.
void __run_at_exit() {
  if (__before_exit) __before_exit();
  while (void* handler = __next_exit_handler())
    ((void (*)())handler)();
}

void __exit(int status);

// The handlers run before the stack is gone, since they may still use what is on it.
void exit(int status) {
  __run_at_exit();
  __exit(status);
}

void _exit(int status);
void _Exit(int status);
void abort();
BOTH void __assert_fail(const char* condition);

int system(const char* command) {
  if (!command) return 1;
  if (!strcmp(command, "pause") || !strcmp(command, "PAUSE")) return 0;
  fprintf(stderr, "sh: %s: not found\n", command);
  return 127 << 8;
}

// The environment starts empty. Each entry is a text such as "NAME=value".
struct __variable {
  char* entry;
  __variable* next;
};

__variable* __environment;

// Returns the link to the variable that a name or an entry means, or else the null at the end.
__variable** __find_variable(const char* name) {
  size_t length = strcspn(name, "=");
  __variable** link = &__environment;
  while (*link && (strncmp((*link)->entry, name, length) || (*link)->entry[length] != '='))
    link = &(*link)->next;
  return link;
}

char* getenv(const char* name) {
  __variable* variable = *__find_variable(name);
  return variable ? strchr(variable->entry, '=') + 1 : NULL;
}

int unsetenv(const char* name) {
  __variable** link = __find_variable(name);
  if (*link) *link = (*link)->next;
  return 0;
}

int putenv(char* entry) {
  if (!strchr(entry, '=')) return unsetenv(entry);
  __variable** link = __find_variable(entry);
  if (!*link) *link = (__variable*)calloc(1, sizeof(__variable));
  (*link)->entry = entry;
  return 0;
}

int setenv(const char* name, const char* value, int overwrites) {
  if (!name || !*name || strchr(name, '=')) {
    errno = EINVAL;
    return -1;
  }
  if (!overwrites && getenv(name)) return 0;
  char* entry = (char*)malloc(strlen(name) + strlen(value) + 2);
  sprintf(entry, "%s=%s", name, value);
  return putenv(entry);
}

// This is the rank in MPI, and otherwise 0.
int __process_number();
int __processors();

pid_t getpid() { return 4242 + __process_number(); }

long sysconf(int name) {
  switch (name) {
  case _SC_NPROCESSORS_CONF:
  case _SC_NPROCESSORS_ONLN: return __processors();
  case _SC_CLK_TCK: return 100;
  case _SC_OPEN_MAX: return 1024;
  case _SC_PAGESIZE: return 4096;
  case _SC_LEVEL1_DCACHE_LINESIZE: return 64;
  }
  __unsupported("sysconf");
  return -1;
}
